package css

import (
	"fmt"
	"math"
	"strings"
)

// Color is sRGB with alpha, each from 0 to 1.
type Color struct{ R, G, B, A float64 }

// ParseColor evaluates a colour that holds no var(), as a browser shows it on an sRGB screen.
func ParseColor(value string) (Color, bool) {
	color, err := colorOf(value)
	return color, err == nil
}

func colorOf(value string) (Color, error) {
	if !strings.Contains(value, "(") {
		return simpleColor(strings.ToLower(strings.TrimSpace(value)))
	}
	only, err := parseOne(value)
	if err != nil {
		return Color{}, err
	}
	color, err := evaluateColor(only)
	if err != nil {
		return Color{}, err
	}
	return color.onScreen(), nil
}

// FromHSB makes a colour from a hue, saturation and brightness, each from 0 to 1.
func FromHSB(hue, saturation, brightness float64) Color {
	v := hwbToSRGB(vector{hue * 360, (1 - saturation) * brightness * 100, (1 - brightness) * 100})
	return Color{v[0], v[1], v[2], 1}
}

// WrapTriplet turns shadcn's bare "H S% L%" into a colour, and leaves any other value as it is.
func WrapTriplet(value string) string {
	wrapped := "hsl(" + value + ")"
	if _, isColor := ParseColor(wrapped); isColor && strings.Count(value, "%") >= 2 {
		return wrapped
	}
	return value
}

func (c Color) exact() exactColor { return exactColor{srgb, vector{c.R, c.G, c.B}, c.A} }

// Over is the colour as it shows on an opaque background.
func (c Color) Over(background Color) Color {
	blend := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return Color{blend(c.R, background.R), blend(c.G, background.G), blend(c.B, background.B), 1}
}

// Contrast is the WCAG ratio of this colour as text on an opaque fill.
func (c Color) Contrast(fill Color) float64 {
	luminance := func(c Color) float64 {
		linear := c.exact().coords.each(srgbCurve.toLinear)
		return 0.2126*linear[0] + 0.7152*linear[1] + 0.0722*linear[2] + 0.05
	}
	a, b := luminance(c.Over(fill)), luminance(fill)
	return max(a, b) / min(a, b)
}

// Bytes is the red, green and blue from 0 to 255.
func (c Color) Bytes() (r, g, b uint8) {
	toByte := func(channel float64) uint8 { return uint8(clamp(channel, 1)*255 + 0.5) }
	return toByte(c.R), toByte(c.G), toByte(c.B)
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
	inHSL, inOklch := c.exact().in(hsl), c.exact().in(oklch)
	if oklch.isGrey(inOklch) {
		inOklch[2] = 0
	}
	return []string{
		c.Hex(),
		fmt.Sprintf("rgb(%d %d %d%s)", r, g, b, alpha),
		fmt.Sprintf("hsl(%.0f %.0f%% %.0f%%%s)", inHSL[0], inHSL[1], inHSL[2], alpha),
		fmt.Sprintf("oklch(%.3f %.3f %.1f%s)", inOklch[0], inOklch[1], inOklch[2], alpha),
	}
}
