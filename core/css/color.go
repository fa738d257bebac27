package css

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"od-lsp/core/js"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/mazznoer/csscolorparser"
)

// Color is sRGB with alpha, each from 0 to 1.
type Color struct{ R, G, B, A float64 }

// ParseColor evaluates a colour that holds no var().
func ParseColor(value string) (Color, bool) {
	value = strings.ToLower(strings.TrimSpace(value))
	if arguments, isMix := strings.CutPrefix(value, "color-mix("); isMix && strings.HasSuffix(value, ")") && len(value) <= maxValue {
		return mix(Split(arguments[:len(arguments)-1], ","))
	}
	if strings.Trim(value, "0123456789abcdef") == "" {
		return Color{}, false // the library would take 700 or "bad" for hex
	}
	parsed, err := csscolorparser.Parse(value)
	parsed = parsed.Clamp()
	return Color{parsed.R, parsed.G, parsed.B, parsed.A}, err == nil && !math.IsNaN(parsed.R+parsed.G+parsed.B+parsed.A)
}

// WrapTriplet turns shadcn's bare "H S% L%" into a colour, and leaves any other value as it is.
func WrapTriplet(value string) string {
	if _, isColor := ParseColor("hsl(" + value + ")"); isColor && strings.Count(value, "%") >= 2 {
		return "hsl(" + value + ")"
	}
	return value
}

// Split divides a value at any of the separators outside brackets, and drops empty parts.
func Split(value, separators string) []string {
	var parts []string
	start, depth := 0, 0
	for i := 0; i <= len(value); i++ {
		switch {
		case i == len(value) || depth == 0 && strings.IndexByte(separators, value[i]) >= 0:
			if part := js.Trim(value[start:i]); part != "" {
				parts = append(parts, part)
			}
			start = i + 1
		case value[i] == '(' || value[i] == '[':
			depth++
		case value[i] == ')' || value[i] == ']':
			depth = max(0, depth-1)
		}
	}
	return parts
}

// space converts to and from a colour space. Its hue, if it has one, is the third coordinate.
type space struct {
	to    func(colorful.Color) (x, y, z float64)
	from  func(x, y, z float64) colorful.Color
	polar bool
}

var spaces = map[string]space{
	"srgb":        {func(c colorful.Color) (r, g, b float64) { return c.R, c.G, c.B }, func(r, g, b float64) colorful.Color { return colorful.Color{R: r, G: g, B: b} }, false},
	"srgb-linear": {colorful.Color.LinearRgb, colorful.LinearRgb, false},
	"xyz":         {colorful.Color.Xyz, colorful.Xyz, false},
	"lab":         {colorful.Color.Lab, colorful.Lab, false},
	"oklab":       {colorful.Color.OkLab, colorful.OkLab, false},
	"oklch":       {colorful.Color.OkLch, colorful.OkLch, true},
	"hsl": {
		func(c colorful.Color) (l, s, h float64) { h, s, l = c.Hsl(); return l, s, h },
		func(l, s, h float64) colorful.Color { return colorful.Hsl(h, s, l) }, true},
}

// mix evaluates the arguments of color-mix(), with premultiplied alpha.
func mix(arguments []string) (Color, bool) {
	if len(arguments) != 3 {
		return Color{}, false
	}
	in, known := spaces[strings.TrimSuffix(strings.TrimPrefix(js.Squeeze(arguments[0]), "in "), " shorter hue")]
	a, shareA, okA := ingredient(arguments[1])
	b, shareB, okB := ingredient(arguments[2])
	switch {
	case shareA < 0 && shareB < 0:
		shareA, shareB = 50, 50
	case shareA < 0:
		shareA = 100 - shareB
	case shareB < 0:
		shareB = 100 - shareA
	}
	total := shareA + shareB
	if !known || !okA || !okB || total == 0 {
		return Color{}, false
	}
	t := shareB / total
	alpha := a.A*(1-t) + b.A*t
	if alpha == 0 {
		return Color{}, true
	}
	weight := b.A * t / alpha
	x1, y1, z1 := in.to(colorful.Color{R: a.R, G: a.G, B: a.B})
	x2, y2, z2 := in.to(colorful.Color{R: b.R, G: b.G, B: b.B})
	z := z1 + (z2-z1)*weight
	if in.polar {
		const grey = 1e-3
		z = mixHue(z1, z2, t, y1 < grey, y2 < grey)
	}
	mixed := in.from(x1+(x2-x1)*weight, y1+(y2-y1)*weight, z).Clamped()
	return Color{mixed.R, mixed.G, mixed.B, alpha * min(1, total/100)}, true
}

// mixHue takes the shorter arc. A grey has no hue of its own.
func mixHue(a, b, t float64, aIsGrey, bIsGrey bool) float64 {
	switch {
	case aIsGrey:
		return b
	case bIsGrey:
		return a
	}
	return math.Mod(a+math.Remainder(b-a, 360)*t+360, 360)
}

// ingredient reads a colour and its percentage, which is negative when absent.
func ingredient(argument string) (color Color, share float64, ok bool) {
	share = -1
	colors := 0
	for _, part := range Split(argument, " \t\n") {
		if number, isShare := strings.CutSuffix(part, "%"); isShare {
			parsed, err := strconv.ParseFloat(number, 64)
			if share = parsed; err != nil || !(share >= 0 && share <= 100) {
				return color, 0, false
			}
		} else {
			color, ok = ParseColor(part)
			colors++
		}
	}
	return color, share, ok && colors == 1
}

// Over is the colour as it shows on an opaque background.
func (c Color) Over(background Color) Color {
	blend := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return Color{blend(c.R, background.R), blend(c.G, background.G), blend(c.B, background.B), 1}
}

// Contrast is the WCAG ratio of this colour as text on an opaque fill.
func (c Color) Contrast(fill Color) float64 {
	luminance := func(c Color) float64 {
		r, g, b := colorful.Color{R: c.R, G: c.G, B: c.B}.LinearRgb()
		return 0.2126*r + 0.7152*g + 0.0722*b + 0.05
	}
	a, b := luminance(c.Over(fill)), luminance(fill)
	return max(a, b) / min(a, b)
}

// Bytes is the red, green and blue from 0 to 255.
func (c Color) Bytes() (r, g, b uint8) {
	return colorful.Color{R: c.R, G: c.G, B: c.B}.Clamped().RGB255()
}

// Hex spells the colour, with alpha only if it is not opaque.
func (c Color) Hex() string {
	r, g, b := c.Bytes()
	if c.A < 1 {
		return fmt.Sprintf("#%02x%02x%02x%02x", r, g, b, int(math.Round(c.A*255)))
	}
	return fmt.Sprintf("#%02x%02x%02x", r, g, b)
}

// Spellings lists the ways in which a colour picker may write the colour.
func (c Color) Spellings() []string {
	r, g, b := c.Bytes()
	alpha := ""
	if c.A < 1 {
		alpha = fmt.Sprintf(" / %.2g", c.A)
	}
	opaque := colorful.Color{R: c.R, G: c.G, B: c.B}
	hue, saturation, lightness := opaque.Hsl()
	l, chroma, angle := opaque.OkLch()
	return []string{c.Hex(), fmt.Sprintf("rgb(%d %d %d%s)", r, g, b, alpha),
		fmt.Sprintf("hsl(%.0f %.0f%% %.0f%%%s)", hue, saturation*100, lightness*100, alpha), fmt.Sprintf("oklch(%.3f %.3f %.1f%s)", l, chroma, angle, alpha)}
}
