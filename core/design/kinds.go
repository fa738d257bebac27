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
	lengthUnit = regexp.MustCompile(`^(px|r?em|r?ex|r?ch|r?cap|r?ic|r?lh|[sld]?v(w|h|i|b|min|max)|cq(w|h|i|b|min|max)|cm|mm|q|in|pt|pc|%)$`)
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
	actual, lower := KindOfValue(value), strings.ToLower(value)
	zero := actual == vocab.Ratio && strings.Trim(value, "+-0.") == ""
	switch {
	case actual == kind, kind == vocab.OtherKind, kind == vocab.Dimension && zero, kind == vocab.Ratio && actual == vocab.Dimension:
		return "", false
	case kind == vocab.FontFamily && !strings.ContainsAny(value, "#(0123456789"):
		return "", false // a font may be called Tomato
	case value == "":
		return "empty", true
	case actual == vocab.Ratio && kind != vocab.Color && kind != vocab.FontFamily:
		return "a number with no unit", true
	case actual != vocab.OtherKind:
		return actual.Describe(), true
	case kind == vocab.Color && !strings.Contains(value, "(") && !slices.Contains(openKeywords, lower):
		return "not a colour", true
	case kind == vocab.Color && numericColor.MatchString(lower):
		return "not a whole colour", true
	case kind == vocab.Shadow && slices.ContainsFunc(css.Split(lower, " "), func(word string) bool { return word == "solid" || word == "dashed" || word == "dotted" }):
		return "a border", true
	case (kind == vocab.Dimension || kind == vocab.Duration) && spacedUnit.MatchString(lower):
		return "a number apart from its unit", true
	case (kind == vocab.Dimension || kind == vocab.Duration) && quantity.MatchString(lower):
		return "a number with an unknown unit", true
	}
	return "", false
}

// openKeywords are colours whose value only a browser knows.
var openKeywords = []string{"currentcolor", "inherit", "initial", "unset", "revert", "revert-layer", "canvas", "canvastext", "linktext",
	"graytext", "accentcolor", "accentcolortext", "buttonface", "buttontext", "buttonborder", "field", "fieldtext", "highlight", "highlighttext", "mark", "marktext"}

// contradicts reports whether two resolved values surely differ. Two spellings of one colour or length agree.
func contradicts(a, b string) bool {
	colorA, isColorA := css.ParseColor(a)
	colorB, isColorB := css.ParseColor(b)
	if isColorA && isColorB {
		const rounding = 1.5 / 255
		return max(math.Abs(colorA.R-colorB.R), math.Abs(colorA.G-colorB.G), math.Abs(colorA.B-colorB.B), math.Abs(colorA.A-colorB.A)/2) > rounding
	}
	sizeA, unitA := baseQuantity(a)
	sizeB, unitB := baseQuantity(b)
	return unitA != "" && unitA == unitB && math.Abs(sizeA-sizeB) > 1e-6
}

// baseQuantity converts s to ms, but not rem to px, as a brand may set its own root size. The unit is empty for anything but a quantity.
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
