package css

import (
	"fmt"
	"math"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/mazznoer/csscolorparser"
)

// Color is sRGB with alpha, each from 0 to 1.
type Color struct{ R, G, B, A float64 }

// ParseColor evaluates a colour that holds no var().
func ParseColor(value string) (Color, bool) {
	value = strings.ToLower(strings.TrimSpace(value))
	arguments, isMix := strings.CutPrefix(value, "color-mix(")
	if isMix && strings.HasSuffix(value, ")") && len(value) <= maxValue {
		return mix(Split(strings.TrimSuffix(arguments, ")"), ","))
	}
	if strings.Trim(value, "0123456789abcdef") == "" {
		return Color{}, false // the library would take 700 or "bad" for hex
	}
	parsed, err := csscolorparser.Parse(value)
	parsed = parsed.Clamp()
	isNumeric := !math.IsNaN(parsed.R + parsed.G + parsed.B + parsed.A)
	return Color{parsed.R, parsed.G, parsed.B, parsed.A}, err == nil && isNumeric
}

// FromHSB makes a colour from a hue, saturation and brightness, each from 0 to 1.
func FromHSB(hue, saturation, brightness float64) Color {
	c := colorful.Hsv(math.Mod(hue*360, 360), saturation, brightness)
	return Color{c.R, c.G, c.B, 1}
}

// WrapTriplet turns shadcn's bare "H S% L%" into a colour, and leaves any other value as it is.
func WrapTriplet(value string) string {
	wrapped := "hsl(" + value + ")"
	if _, isColor := ParseColor(wrapped); isColor && strings.Count(value, "%") >= 2 {
		return wrapped
	}
	return value
}

func (c Color) opaque() colorful.Color { return colorful.Color{R: c.R, G: c.G, B: c.B} }

// Over is the colour as it shows on an opaque background.
func (c Color) Over(background Color) Color {
	blend := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return Color{blend(c.R, background.R), blend(c.G, background.G), blend(c.B, background.B), 1}
}

// Contrast is the WCAG ratio of this colour as text on an opaque fill.
func (c Color) Contrast(fill Color) float64 {
	luminance := func(c Color) float64 {
		r, g, b := c.opaque().LinearRgb()
		return 0.2126*r + 0.7152*g + 0.0722*b + 0.05
	}
	a, b := luminance(c.Over(fill)), luminance(fill)
	return max(a, b) / min(a, b)
}

// Bytes is the red, green and blue from 0 to 255.
func (c Color) Bytes() (r, g, b uint8) {
	return c.opaque().Clamped().RGB255()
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
	hue, saturation, lightness := c.opaque().Hsl()
	okLightness, chroma, okHue := c.opaque().OkLch()
	return []string{
		c.Hex(),
		fmt.Sprintf("rgb(%d %d %d%s)", r, g, b, alpha),
		fmt.Sprintf("hsl(%.0f %.0f%% %.0f%%%s)", hue, saturation*100, lightness*100, alpha),
		fmt.Sprintf("oklch(%.3f %.3f %.1f%s)", okLightness, chroma, okHue, alpha),
	}
}
