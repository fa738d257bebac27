package css

import (
	"math"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"od-lsp/core/js"
)

// space converts to and from a colour space.
type space struct {
	to   func(colorful.Color) (x, y, z float64)
	from func(x, y, z float64) colorful.Color
	// polar says that the coordinates are a lightness, a chroma and a hue.
	polar bool
}

var spaces = map[string]space{
	"srgb": {
		to:   func(c colorful.Color) (r, g, b float64) { return c.R, c.G, c.B },
		from: func(r, g, b float64) colorful.Color { return colorful.Color{R: r, G: g, B: b} },
	},
	"srgb-linear": {to: colorful.Color.LinearRgb, from: colorful.LinearRgb},
	"xyz":         {to: colorful.Color.Xyz, from: colorful.Xyz},
	"lab":         {to: colorful.Color.Lab, from: colorful.Lab},
	"oklab":       {to: colorful.Color.OkLab, from: colorful.OkLab},
	"oklch":       {to: colorful.Color.OkLch, from: colorful.OkLch, polar: true},
	"hsl": {
		to: func(c colorful.Color) (l, s, h float64) {
			h, s, l = c.Hsl()
			return l, s, h
		},
		from:  func(l, s, h float64) colorful.Color { return colorful.Hsl(h, s, l) },
		polar: true,
	},
}

// ingredient is one colour of a mix.
type ingredient struct {
	Color
	percent    float64
	hasPercent bool
}

func parseIngredient(argument string) (ingredient, bool) {
	var found ingredient
	var colors []string
	for _, part := range Split(argument, " \t\n") {
		number, isPercent := strings.CutSuffix(part, "%")
		if !isPercent {
			colors = append(colors, part)
			continue
		}
		percent, err := strconv.ParseFloat(number, 64)
		inRange := percent >= 0 && percent <= 100
		if err != nil || !inRange {
			return ingredient{}, false
		}
		found.percent, found.hasPercent = percent, true
	}
	if len(colors) != 1 {
		return ingredient{}, false
	}
	color, isColor := ParseColor(colors[0])
	found.Color = color
	return found, isColor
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

// mix evaluates the arguments of color-mix().
func mix(arguments []string) (Color, bool) {
	if len(arguments) != 3 {
		return Color{}, false
	}
	method := strings.TrimPrefix(js.Squeeze(arguments[0]), "in ")
	in, isKnown := spaces[strings.TrimSuffix(method, " shorter hue")]
	a, isColorA := parseIngredient(arguments[1])
	b, isColorB := parseIngredient(arguments[2])
	ofA, ofB := percents(a, b)
	total := ofA + ofB
	if !isKnown || !isColorA || !isColorB || total == 0 {
		return Color{}, false
	}
	mixed := in.interpolate(a.Color, b.Color, ofB/total)
	mixed.A *= min(1, total/100) // what the percentages leave is transparent
	return mixed, true
}

// interpolate goes a share of the way from one colour to another, with premultiplied alpha.
func (in space) interpolate(a, b Color, share float64) Color {
	alpha := a.A*(1-share) + b.A*share
	if alpha == 0 {
		return Color{}
	}
	weight := b.A * share / alpha
	between := func(from, to float64) float64 { return from + (to-from)*weight }
	x1, y1, z1 := in.to(a.opaque())
	x2, y2, z2 := in.to(b.opaque())
	z := between(z1, z2)
	if in.polar {
		const grey = 1e-3
		z = mixHue(z1, z2, share, y1 < grey, y2 < grey)
	}
	mixed := in.from(between(x1, x2), between(y1, y2), z).Clamped()
	return Color{mixed.R, mixed.G, mixed.B, alpha}
}

// mixHue takes the shorter arc. A grey has no hue of its own.
func mixHue(a, b, share float64, aIsGrey, bIsGrey bool) float64 {
	switch {
	case aIsGrey:
		return b
	case bIsGrey:
		return a
	}
	return math.Mod(a+math.Remainder(b-a, 360)*share+360, 360)
}
