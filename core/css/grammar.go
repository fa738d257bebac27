package css

import (
	"errors"
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// Each function here judges a value that holds no var(). It gives nil, ErrInvalid or ErrUnknown.

// IsWideKeyword reports whether a value is one, such as "inherit", that every property takes.
func IsWideKeyword(value string) bool {
	return slices.Contains([]string{"initial", "inherit", "unset", "revert", "revert-layer"}, strings.ToLower(value))
}

// CheckColor judges a colour.
func CheckColor(value string) error {
	_, err := colorOf(value)
	return err
}

// CheckLength judges a length or a percentage.
func CheckLength(value string) error { return checkQuantity(value, length, percentage) }

// CheckLineHeight judges a number, a length or a percentage.
func CheckLineHeight(value string) error { return checkQuantity(value, number, length, percentage) }

// CheckDuration judges a time.
func CheckDuration(value string) error { return checkQuantity(value, duration) }

func checkQuantity(value string, allowed ...measure) error {
	only, err := parseOne(value)
	if err != nil {
		return err
	}
	return only.checkMeasure(allowed...)
}

func (p part) checkMeasure(allowed ...measure) error {
	value, err := channels(nil).evaluate(p)
	isBareZero := p.kind == lexer.NumberToken && value.value == 0 && slices.Contains(allowed, length)
	if err == nil && !isBareZero && !slices.Contains(allowed, value.measure) {
		return ErrInvalid
	}
	return err
}

var easingWords = strings.Fields("linear ease ease-in ease-out ease-in-out step-start step-end")

// CheckEasing judges a timing function.
func CheckEasing(value string) error {
	only, err := parseOne(value)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(easingWords, only.isWord):
		return nil
	case only.isCall("steps") || only.isCall("linear"):
		return ErrUnknown
	case !only.isCall("cubic-bezier"):
		return ErrInvalid
	}
	points := splitAtCommas(only.inner)
	if len(points) != 4 {
		return ErrInvalid
	}
	for i, point := range points {
		if len(point) != 1 {
			return ErrInvalid
		}
		coordinate, err := channels(nil).evaluate(point[0])
		if err != nil {
			return err
		}
		isTime := i%2 == 0
		if coordinate.measure != number || isTime && coordinate.value != clamp(coordinate.value, 1) {
			return ErrInvalid
		}
	}
	return nil
}

// CheckShadow judges a value of box-shadow.
func CheckShadow(value string) error {
	parts, err := parseParts(value)
	if err != nil || len(parts) == 1 && parts[0].isWord("none") {
		return err
	}
	for _, layer := range splitAtCommas(parts) {
		if err := checkShadowLayer(layer); err != nil {
			return err
		}
	}
	return nil
}

// checkShadowLayer wants two to four lengths in a row, and at most one colour and one "inset" around them.
func checkShadowLayer(layer []part) error {
	var lengths []int
	colors, insets := 0, 0
	for i, each := range layer {
		_, notColor := evaluateColor(each)
		notLength := each.checkMeasure(length)
		switch {
		case each.isWord("inset"):
			insets++
		case notColor == nil || each.isWord("currentcolor"):
			colors++
		case notLength == nil:
			lengths = append(lengths, i)
		case errors.Is(notColor, ErrUnknown) || errors.Is(notLength, ErrUnknown):
			return ErrUnknown
		default:
			return ErrInvalid
		}
	}
	count := len(lengths)
	if count < 2 || count > 4 || lengths[count-1]-lengths[0] >= count || colors > 1 || insets > 1 {
		return ErrInvalid
	}
	if count > 2 {
		if blur, err := literal(layer[lengths[2]].text); err == nil && blur.value < 0 {
			return ErrInvalid
		}
	}
	return nil
}

// CheckFontFamily judges a font stack: each family is one string, or plain words.
func CheckFontFamily(value string) error {
	parts, err := parseParts(value)
	if err != nil {
		return err
	}
	isNotWord := func(p part) bool { return p.kind != lexer.IdentToken }
	for _, family := range splitAtCommas(parts) {
		if len(family) == 1 && family[0].kind == lexer.StringToken {
			continue
		}
		isReserved := len(family) == 1 && (IsWideKeyword(family[0].text) || family[0].text == "default")
		if len(family) == 0 || isReserved || slices.ContainsFunc(family, isNotWord) {
			return ErrInvalid
		}
	}
	return nil
}
