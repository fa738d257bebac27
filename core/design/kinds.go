package design

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/vocab"
)

var (
	quantity     = regexp.MustCompile(`^[+-]?(\d*\.?\d+)([a-z]*|%)$`)
	spacedUnit   = regexp.MustCompile(`^[\d.]+ (px|r?em|m?s|%)$`)
	numericColor = regexp.MustCompile(`^(rgba?|hsla?)\([\d.,% ]*\)$`)
	easingWord   = regexp.MustCompile(`^(linear|ease(-in)?(-out)?|step-(start|end))$|^(cubic-bezier|steps|linear)\(`)
	// lengthUnit leaves out only what no browser knows.
	lengthUnit = regexp.MustCompile(`^(px|r?em|r?ex|r?ch|r?cap|r?ic|r?lh|` +
		`[sld]?v(w|h|i|b|min|max)|cq(w|h|i|b|min|max)|cm|mm|q|in|pt|pc|%)$`)
)

// KindOfValue is what a resolved value plainly is. It is OtherKind whenever there is doubt.
func KindOfValue(value string) vocab.TokenKind {
	value = strings.ToLower(value)
	if parts := quantity.FindStringSubmatch(value); parts != nil {
		switch unit := parts[2]; {
		case unit == "":
			return vocab.Ratio
		case unit == "s" || unit == "ms":
			return vocab.Duration
		case lengthUnit.MatchString(unit):
			return vocab.Dimension
		}
	}
	if _, isColor := css.ParseColor(value); isColor {
		return vocab.Color
	}
	if easingWord.MatchString(value) && len(css.Split(value, " ,")) == 1 {
		return vocab.Easing
	}
	return vocab.OtherKind
}

// Misfit says what a resolved value is, if it surely cannot serve as a token of the kind.
func Misfit(kind vocab.TokenKind, value string) (string, bool) {
	actual := KindOfValue(value)
	takesNumber := kind != vocab.Color && kind != vocab.FontFamily
	switch {
	case fits(kind, actual, value):
		return "", false
	case value == "":
		return "empty", true
	case actual == vocab.Ratio && takesNumber:
		return "a number with no unit", true
	case actual != vocab.OtherKind:
		return actual.Describe(), true
	}
	slip := slipIn(kind, strings.ToLower(value))
	return slip, slip != ""
}

// fits reports whether a value of one kind can serve as a token of another.
func fits(kind, actual vocab.TokenKind, value string) bool {
	if actual == kind {
		return true
	}
	switch kind {
	case vocab.OtherKind:
		return true
	case vocab.Dimension:
		return actual == vocab.Ratio && strings.Trim(value, "+-0.") == "" // zero needs no unit
	case vocab.Ratio:
		return actual == vocab.Dimension // a line height may be a length
	case vocab.FontFamily:
		return !strings.ContainsAny(value, "#(0123456789") // a font may be called Tomato
	default:
		return false
	}
}

// slipIn names a common mistake in a lower-case value that is plainly of no kind, or is empty.
func slipIn(kind vocab.TokenKind, value string) string {
	isQuantity := kind == vocab.Dimension || kind == vocab.Duration
	isBorderStyle := func(word string) bool { return word == "solid" || word == "dashed" || word == "dotted" }
	switch {
	case kind == vocab.Color && !strings.Contains(value, "(") && !slices.Contains(openKeywords, value):
		return "not a colour"
	case kind == vocab.Color && numericColor.MatchString(value):
		return "not a whole colour"
	case kind == vocab.Shadow && slices.ContainsFunc(css.Split(value, " "), isBorderStyle):
		return "a border"
	case isQuantity && spacedUnit.MatchString(value):
		return "a number apart from its unit"
	case isQuantity && quantity.MatchString(value):
		return "a number with an unknown unit"
	}
	return ""
}

// openKeywords are colours whose value only a browser knows.
var openKeywords = strings.Fields(`currentcolor inherit initial unset revert revert-layer canvas canvastext linktext
	graytext accentcolor accentcolortext buttonface buttontext buttonborder field fieldtext highlight highlighttext
	mark marktext`)

// contradicts reports whether two resolved values surely differ. Two spellings of one colour or length agree.
func contradicts(a, b string) bool {
	colorA, isColorA := css.ParseColor(a)
	colorB, isColorB := css.ParseColor(b)
	if isColorA && isColorB {
		const rounding = 1.5 / 255
		return distance(colorA, colorB) > rounding
	}
	sizeA, unitA := baseQuantity(a)
	sizeB, unitB := baseQuantity(b)
	return unitA != "" && unitA == unitB && math.Abs(sizeA-sizeB) > 1e-6
}

// distance is the largest difference of a channel. Alpha counts half, as it is written with fewer digits.
func distance(a, b css.Color) float64 {
	return max(math.Abs(a.R-b.R), math.Abs(a.G-b.G), math.Abs(a.B-b.B), math.Abs(a.A-b.A)/2)
}

// baseQuantity converts s to ms, but not rem to px, as a brand may set its own root size.
// The unit is empty for anything but a quantity.
func baseQuantity(value string) (size float64, unit string) {
	parts := quantity.FindStringSubmatch(strings.ToLower(value))
	if parts == nil {
		return 0, ""
	}
	size, _ = strconv.ParseFloat(strings.TrimSuffix(parts[0], parts[2]), 64) // the pattern allows only a number
	if parts[2] == "s" {
		return size * 1000, "ms"
	}
	return size, parts[2]
}
