package css

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// ingredient is one colour of a mix.
type ingredient struct {
	exactColor
	percent    float64
	hasPercent bool
}

func parseIngredient(parts []part) (ingredient, error) {
	var found ingredient
	if len(parts) == 2 {
		share, err := channels(nil).evaluate(parts[1])
		color := parts[:1]
		if first, notNumber := channels(nil).evaluate(parts[0]); notNumber == nil {
			share, err, color = first, nil, parts[1:]
		}
		if err != nil {
			return found, err
		}
		isCalculated := parts[0].isCall("calc") || parts[1].isCall("calc")
		found.percent, found.hasPercent = clamp(share.value, 100), true
		if share.measure != percentage || found.percent != share.value && !isCalculated {
			return found, ErrInvalid
		}
		parts = color
	}
	if len(parts) != 1 {
		return found, ErrInvalid
	}
	var err error
	found.exactColor, err = evaluateColor(parts[0])
	return found, err
}

// percents fills in those that are left out.
func percents(a, b ingredient) (ofA, ofB float64) {
	switch {
	case a.hasPercent && b.hasPercent:
		return a.percent, b.percent
	case a.hasPercent:
		return a.percent, 100 - a.percent
	case b.hasPercent:
		return 100 - b.percent, b.percent
	}
	return 50, 50
}

// mixMethod is the space in which two colours are mixed, and the way round the circle that their hue takes.
type mixMethod struct {
	space *colorSpace
	arc   string
}

// parseMethod reads what follows the word "in".
func parseMethod(words []part) (mixMethod, error) {
	if len(words) == 0 {
		return mixMethod{}, ErrInvalid
	}
	space := cmp.Or(functionSpaces[words[0].text], predefinedSpaces[words[0].text])
	if space != nil && len(words) == 1 {
		return mixMethod{space, "shorter"}, nil
	}
	if space == nil || space.hue() < 0 || len(words) != 3 || !words[2].isWord("hue") {
		return mixMethod{}, ErrInvalid
	}
	if !slices.Contains([]string{"shorter", "longer", "increasing", "decreasing"}, words[1].text) {
		return mixMethod{}, ErrInvalid
	}
	return mixMethod{space, words[1].text}, nil
}

// mix evaluates the arguments of color-mix().
func mix(arguments [][]part) (exactColor, error) {
	method := mixMethod{oklab, "shorter"}
	if first := arguments[0]; len(first) > 0 && first[0].isWord("in") {
		var err error
		if method, err = parseMethod(first[1:]); err != nil {
			return exactColor{}, err
		}
		arguments = arguments[1:]
	}
	if len(arguments) != 2 {
		return exactColor{}, ErrUnknown // browsers are learning to mix any number
	}
	a, errA := parseIngredient(arguments[0])
	b, errB := parseIngredient(arguments[1])
	if err := cmp.Or(errA, errB); err != nil {
		return exactColor{}, err
	}
	ofA, ofB := percents(a, b)
	total := ofA + ofB
	if total == 0 {
		return exactColor{}, ErrUnknown // browsers differ
	}
	mixed := method.interpolate(a.exactColor, b.exactColor, ofB/total)
	mixed.alpha *= min(1, total/100) // what the percentages leave is transparent
	return mixed, nil
}

// convert brings a colour into the space of the mix. What was missing stays missing, and a grey has no hue.
func (m mixMethod) convert(color exactColor) vector {
	if color.space == m.space {
		return color.coords
	}
	coords := color.in(m.space)
	if m.space.isGrey != nil && m.space.isGrey(coords) {
		coords[m.space.hue()] = math.NaN()
	}
	for i, value := range color.coords {
		if same := strings.IndexByte(m.space.roles, color.space.roles[i]); same >= 0 && math.IsNaN(value) {
			coords[same] = value
		}
	}
	return coords
}

// fillMissing gives a missing coordinate the value that the other colour has.
func fillMissing(a, b float64) (float64, float64) {
	if math.IsNaN(a) {
		return b, b
	}
	if math.IsNaN(b) {
		return a, a
	}
	return a, b
}

// interpolate goes a share of the way from one colour to another, with premultiplied alpha.
func (m mixMethod) interpolate(a, b exactColor, share float64) exactColor {
	alphaA, alphaB := fillMissing(a.alpha, b.alpha)
	mixed := exactColor{space: m.space, alpha: alphaA*(1-share) + alphaB*share}
	weight := share
	if mixed.alpha > 0 {
		weight = alphaB * share / mixed.alpha
	}
	coordsA, coordsB := m.convert(a), m.convert(b)
	for i := range mixed.coords {
		from, to := fillMissing(coordsA[i], coordsB[i])
		if i == m.space.hue() {
			mixed.coords[i] = wrapHue(from + m.turn(from, to)*share)
		} else {
			mixed.coords[i] = from + (to-from)*weight
		}
	}
	return mixed
}

// turn is the angle from one hue to another along the method's arc.
func (m mixMethod) turn(from, to float64) float64 {
	direct := math.Round((to-from)/1e-6) * 1e-6 // so that noise does not decide between two equal arcs
	otherWay := direct - math.Copysign(360, direct)
	switch {
	case m.arc == "longer" && direct == 0:
		return 360
	case m.arc == "shorter" && math.Abs(direct) > 180, m.arc == "longer" && math.Abs(direct) < 180,
		m.arc == "increasing" && direct < 0, m.arc == "decreasing" && direct > 0:
		return otherWay
	}
	return direct
}
