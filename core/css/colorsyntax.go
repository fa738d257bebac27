package css

import (
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
	lexer "github.com/tdewolff/parse/v2/css"
)

// exactColor is a colour in its own space, which may lie outside sRGB. A coordinate or alpha that is "none" is NaN.
type exactColor struct {
	space  *colorSpace
	coords vector
	alpha  float64
}

func zeroIfNone(x float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return x
}

// clamp keeps a number between zero and a limit.
func clamp(x, most float64) float64 { return max(0, min(x, most)) }

// in gives the coordinates in another space, with "none" taken as zero.
func (c exactColor) in(space *colorSpace) vector {
	coords := c.coords.each(zeroIfNone)
	if space == c.space {
		return coords
	}
	return space.fromXYZ(c.space.toXYZ(coords))
}

// onScreen clips each channel to sRGB, as a browser does on an ordinary screen.
func (c exactColor) onScreen() Color {
	v := c.in(srgb).each(func(x float64) float64 { return clamp(math.Round(zeroIfNone(x)/noise)*noise, 1) })
	return Color{v[0], v[1], v[2], zeroIfNone(c.alpha)}
}

// pageColors are the keywords whose colour depends on the page or the system.
var pageColors = strings.Fields(`currentcolor canvas canvastext linktext visitedtext activetext graytext accentcolor
	accentcolortext buttonface buttontext buttonborder field fieldtext highlight highlighttext mark marktext
	selecteditem selecteditemtext`)

// otherColorFunctions are in CSS or planned for it, and are not evaluated.
var otherColorFunctions = strings.Fields("light-dark contrast-color device-cmyk color-layers alpha ictcp jzazbz jzczhz")

// simpleColor reads a lower-case name or hex colour.
func simpleColor(word string) (Color, error) {
	if slices.Contains(pageColors, word) {
		return Color{}, ErrUnknown
	}
	if strings.Trim(word, "0123456789abcdef") == "" {
		return Color{}, ErrInvalid // the library would take 700 or "bad" for hex
	}
	parsed, err := csscolorparser.Parse(word)
	if err != nil {
		return Color{}, ErrInvalid
	}
	return Color{parsed.R, parsed.G, parsed.B, parsed.A}, nil
}

func evaluateColor(p part) (exactColor, error) {
	switch {
	case p.kind == lexer.HashToken || p.kind == lexer.IdentToken:
		color, err := simpleColor(p.text)
		return color.exact(), err
	case p.kind != lexer.FunctionToken:
		return exactColor{}, ErrInvalid
	case p.text == "color-mix":
		return mix(splitAtCommas(p.inner))
	case p.text == "rgb" || p.text == "rgba":
		return colorFunction(rgb, p.inner)
	case p.text == "hsla":
		return colorFunction(hsl, p.inner)
	case p.text == "color" || functionSpaces[p.text] != nil:
		return colorFunction(functionSpaces[p.text], p.inner)
	case slices.Contains(otherColorFunctions, p.text):
		return exactColor{}, ErrUnknown
	}
	return exactColor{}, ErrInvalid
}

// colorFunction evaluates the arguments of rgb(), oklch() and their like. With no space, those of color().
func colorFunction(space *colorSpace, arguments []part) (exactColor, error) {
	if groups := splitAtCommas(arguments); len(groups) > 1 {
		return commaColor(space, groups)
	}
	var origin exactColor
	if len(arguments) > 2 && arguments[0].isWord("from") {
		var err error
		if origin, err = evaluateColor(arguments[1]); err != nil {
			return exactColor{}, err
		}
		arguments = arguments[2:]
	}
	if space == nil && len(arguments) > 0 {
		space, arguments = predefinedSpaces[arguments[0].text], arguments[1:]
	}
	hasAlpha := len(arguments) == 5 && arguments[3].isSign("/")
	if space == nil || len(arguments) != 3 && !hasAlpha {
		return exactColor{}, ErrInvalid
	}
	if hasAlpha {
		arguments = []part{arguments[0], arguments[1], arguments[2], arguments[4]}
	}
	return readChannels(space, arguments, origin)
}

// commaColor evaluates the older syntax, which only rgb() and hsl() have, and which is stricter about units.
func commaColor(space *colorSpace, groups [][]part) (exactColor, error) {
	if space != rgb && space != hsl || len(groups) < 3 || len(groups) > 4 {
		return exactColor{}, ErrInvalid
	}
	var arguments []part
	var measures []measure
	for _, group := range groups {
		if len(group) != 1 {
			return exactColor{}, ErrInvalid
		}
		value, err := channels(nil).evaluate(group[0])
		if err != nil {
			return exactColor{}, err
		}
		arguments, measures = append(arguments, group[0]), append(measures, value.measure)
	}
	wanted := percentage
	if space == rgb {
		wanted = measures[0]
	}
	if measures[1] != wanted || measures[2] != wanted {
		return exactColor{}, ErrInvalid
	}
	color, err := readChannels(space, arguments, exactColor{})
	if space == hsl {
		color.coords[1] = min(color.coords[1], 100)
	}
	return color, err
}

// readChannels reads three coordinates and perhaps an alpha. The origin is that of a relative colour, or zero.
func readChannels(space *colorSpace, arguments []part, origin exactColor) (exactColor, error) {
	color := exactColor{space: space, alpha: 1}
	var words channels
	if origin.space != nil {
		color.alpha = zeroIfNone(origin.alpha)
		words = channels{"alpha": color.alpha}
		for i, value := range origin.in(space) {
			words[space.channels[i:i+1]] = value
		}
	}
	for i, argument := range arguments {
		target, full := &color.alpha, 1.0
		if i < len(color.coords) {
			target, full = &color.coords[i], space.full[i]
		}
		value, err := words.channel(argument, full, i == space.hue())
		if err != nil {
			return exactColor{}, err
		}
		*target = value
	}
	color.limit(origin.space != nil)
	return color, nil
}

// channel reads one coordinate, of which 100% is full.
func (c channels) channel(argument part, full float64, isHue bool) (float64, error) {
	if argument.isWord("none") {
		return math.NaN(), nil
	}
	value, err := c.evaluate(argument)
	switch {
	case err != nil:
		return 0, err
	case isHue && (value.measure == number || value.measure == angle):
		return wrapHue(value.value), nil
	case value.measure == number:
		return value.value, nil
	case !isHue && value.measure == percentage:
		return value.value / 100 * full, nil
	}
	return 0, ErrInvalid
}

// limit clamps the coordinates that a browser clamps as it parses them.
func (c *exactColor) limit(isRelative bool) {
	c.alpha = clamp(c.alpha, 1)
	switch c.space {
	case rgb:
		if !isRelative {
			c.coords = c.coords.each(func(x float64) float64 { return clamp(x, 255) })
		}
	case hsl, hwb:
		if !isRelative {
			c.coords[1], c.coords[2] = max(c.coords[1], 0), max(c.coords[2], 0)
		}
		if !isRelative && c.space == hsl {
			c.coords[2] = min(c.coords[2], 100)
		}
	case lab, oklab:
		c.coords[0] = clamp(c.coords[0], c.space.full[0])
	case lch, oklch:
		c.coords[0], c.coords[1] = clamp(c.coords[0], c.space.full[0]), max(c.coords[1], 0)
	}
}
