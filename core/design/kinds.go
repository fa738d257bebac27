package design

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/vocab"
)

var (
	quantity     = regexp.MustCompile(`^[+-]?(\d+(?:\.\d+)?|\.\d+)([a-z]*|%)$`)
	spacedUnit   = regexp.MustCompile(`^[\d.]+ (px|r?em|m?s|%)$`)
	numericColor = regexp.MustCompile(`^(rgba?|hsla?)\([\d.,% ]*\)$`)
	easingWord   = regexp.MustCompile(`^(linear|ease(-in)?(-out)?|step-(start|end))$|^(cubic-bezier|steps|linear)\(`)
	// tailwindCall is a function that Tailwind's compiler replaces.
	tailwindCall = regexp.MustCompile(`(^|[\s(,])(--alpha|--spacing|--theme|theme)\(`)
	picture      = regexp.MustCompile(`(gradient|url|image|image-set|paint|cross-fade)\(`)
)

// KindOfValue is what a resolved value plainly is. It is OtherKind whenever there is doubt.
func KindOfValue(value string) vocab.TokenKind {
	value = strings.ToLower(value)
	if quantity.MatchString(value) {
		switch unit := strings.TrimLeft(value, "+-."+digits); {
		case unit == "":
			return vocab.Ratio
		case unit == "s" || unit == "ms":
			return vocab.Duration
		case unit == "%" || css.IsLengthUnit(unit):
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
	isBadColor := kind == vocab.Color && errors.Is(css.CheckColor(value), css.ErrInvalid) && !css.IsWideKeyword(value)
	switch {
	case tailwindCall.MatchString(value):
		return "Tailwind's syntax and not CSS"
	case isBadColor && numericColor.MatchString(value):
		return "not a whole colour"
	case isBadColor && !picture.MatchString(value):
		return "not a colour"
	case (isQuantity || kind == vocab.Ratio) && isBareArithmetic(value):
		return "arithmetic outside calc()"
	case kind == vocab.Shadow && slices.ContainsFunc(css.Split(value, " "), isBorderStyle):
		return "a border"
	case isQuantity && spacedUnit.MatchString(value):
		return "a number apart from its unit"
	case isQuantity && quantity.MatchString(value):
		return "a number with an unknown unit"
	}
	return ""
}

// isBareArithmetic holds for "4px * 2", but not for "16 / 9", which is an aspect ratio.
func isBareArithmetic(value string) bool {
	result, calculates := css.Calculate(value)
	isRatio := KindOfValue(result) == vocab.Ratio && strings.Contains(value, "/")
	return calculates && !isRatio && len(css.Split(value, " */")) > 1
}

var valueChecks = map[vocab.TokenKind]func(string) error{
	vocab.Color: css.CheckColor, vocab.FontFamily: css.CheckFontFamily, vocab.Dimension: css.CheckLength,
	vocab.Ratio: css.CheckLineHeight, vocab.Shadow: css.CheckShadow, vocab.Duration: css.CheckDuration,
	vocab.Easing: css.CheckEasing,
}

// CheckValue judges a resolved value by the grammar of a kind of the schema. It gives nil only for one that is
// surely valid, where Misfit objects only to one that is surely wrong.
func CheckValue(kind vocab.TokenKind, value string) error { return valueChecks[kind](value) }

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
