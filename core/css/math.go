package css

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"od-lsp/core/js"
)

// measure is what a quantity measures.
type measure uint8

const (
	number measure = iota
	percentage
	length
	angle
	duration
)

// quantity is a number with its unit. Angles are in degrees and durations in milliseconds.
type quantity struct {
	// value is NaN for a length whose units do not add up without a page, such as 1rem - 2px.
	value   float64
	unit    string
	measure measure
}

var (
	lengthUnit = regexp.MustCompile(`^(px|r?em|r?ex|r?ch|r?cap|r?ic|r?lh|` +
		`[sld]?v(w|h|i|b|min|max)|cq(w|h|i|b|min|max)|cm|mm|q|in|pt|pc)$`)
	otherUnits = map[string]quantity{
		"": {1, "", number}, "%": {1, "%", percentage}, "ms": {1, "ms", duration}, "s": {1000, "ms", duration},
		"deg": {1, "deg", angle}, "grad": {0.9, "deg", angle}, "rad": {180 / math.Pi, "deg", angle},
		"turn": {360, "deg", angle},
	}
	// otherMath lists the mathematical functions that are not evaluated.
	otherMath = strings.Fields("round mod rem sin cos tan asin acos atan atan2 pow sqrt hypot log exp abs sign " +
		"progress random sibling-index sibling-count calc-size -webkit-calc")
	constants = map[string]float64{
		"pi": math.Pi, "e": math.E, "infinity": math.MaxFloat32, "-infinity": -math.MaxFloat32,
	}
)

// IsLengthUnit reports whether a browser knows a lower-case unit of length.
func IsLengthUnit(unit string) bool { return lengthUnit.MatchString(unit) }

// Calculate works out arithmetic such as "4px * 2". If its units differ, the result is the same in a calc().
func Calculate(expression string) (string, bool) {
	parts, err := parseParts(expression)
	if err != nil {
		return "", false
	}
	result, err := channels(nil).sum(parts)
	if err != nil {
		return "", false
	}
	if math.IsNaN(result.value) {
		return "calc(" + expression + ")", true
	}
	const precision = 1e5
	return js.FormatNumber(math.Round(result.value*precision)/precision) + result.unit, true
}

// channels holds the words that stand for numbers in a relative colour, such as l, c and h.
type channels map[string]float64

// evaluate reads a number with any unit, or a calculation.
func (c channels) evaluate(p part) (quantity, error) {
	switch {
	case p.kind == lexer.NumberToken || p.kind == lexer.PercentageToken || p.kind == lexer.DimensionToken:
		return literal(p.text)
	case p.kind == lexer.IdentToken:
		if value, found := c[p.text]; found {
			return quantity{value: value}, nil
		}
	case p.isCall("calc"):
		return c.sum(p.inner)
	case p.isCall("min") || p.isCall("max") || p.isCall("clamp"):
		return c.compare(p)
	case p.kind == lexer.FunctionToken && slices.Contains(otherMath, p.text):
		return quantity{}, ErrUnknown
	}
	return quantity{}, ErrInvalid
}

func literal(token string) (quantity, error) {
	digits := strings.TrimRight(token, "abcdefghijklmnopqrstuvwxyz%")
	unit := token[len(digits):]
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return quantity{}, ErrInvalid
	}
	if base, found := otherUnits[unit]; found {
		base.value *= value
		return base, nil
	}
	if !IsLengthUnit(unit) {
		return quantity{}, ErrInvalid
	}
	return quantity{value, unit, length}, nil
}

// sum splits at the last + or -, so that the terms are taken from left to right.
func (c channels) sum(parts []part) (quantity, error) {
	for i := len(parts) - 2; i > 0; i-- {
		if !parts[i].isSign("+-") || !parts[i].afterSpace || !parts[i+1].afterSpace {
			continue
		}
		left, err := c.sum(parts[:i])
		if err != nil {
			return left, err
		}
		right, err := c.product(parts[i+1:])
		if err != nil {
			return right, err
		}
		if parts[i].text == "-" {
			right.value = -right.value
		}
		return combine(left, right, left.value+right.value)
	}
	return c.product(parts)
}

// combine gives the result of adding or comparing two quantities its unit.
func combine(a, b quantity, value float64) (quantity, error) {
	isSize := func(q quantity) bool { return q.measure == length || q.measure == percentage }
	switch {
	case a.unit == b.unit:
		return quantity{value, a.unit, a.measure}, nil
	case isSize(a) && isSize(b):
		return quantity{math.NaN(), "px", length}, nil
	}
	return quantity{}, ErrInvalid
}

func (c channels) product(parts []part) (quantity, error) {
	if len(parts) == 1 {
		return c.operand(parts[0])
	}
	last := len(parts) - 1
	if len(parts) < 3 || !parts[last-1].isSign("*/") {
		return quantity{}, ErrInvalid
	}
	left, err := c.product(parts[:last-1])
	if err != nil {
		return left, err
	}
	right, err := c.operand(parts[last])
	if err != nil {
		return right, err
	}
	divides := parts[last-1].text == "/"
	switch {
	case divides && right.measure == number && right.value != 0:
		return quantity{left.value / right.value, left.unit, left.measure}, nil
	case !divides && right.measure == number:
		return quantity{left.value * right.value, left.unit, left.measure}, nil
	case !divides && left.measure == number:
		return quantity{left.value * right.value, right.unit, right.measure}, nil
	}
	return quantity{}, ErrUnknown // newer browsers can multiply and divide units
}

func (c channels) operand(p part) (quantity, error) {
	if p.kind == lexer.LeftParenthesisToken {
		return c.sum(p.inner)
	}
	if value, found := constants[p.text]; found && p.kind == lexer.IdentToken {
		return quantity{value: value}, nil
	}
	if p.isWord("none") || p.isWord("nan") { // clamp() takes none for a bound
		return quantity{}, ErrUnknown
	}
	return c.evaluate(p)
}

// compare evaluates min(), max() and clamp().
func (c channels) compare(call part) (quantity, error) {
	arguments := splitAtCommas(call.inner)
	if call.text == "clamp" && len(arguments) != 3 {
		return quantity{}, ErrInvalid
	}
	// From the last to the first, clamp(a, b, c) is max(a, min(b, c)).
	var result quantity
	for i, argument := range slices.Backward(arguments) {
		next, err := c.sum(argument)
		switch {
		case err != nil:
		case i == len(arguments)-1:
			result = next
		case call.text == "min" || call.text == "clamp" && i == 1:
			result, err = combine(result, next, min(result.value, next.value))
		default:
			result, err = combine(result, next, max(result.value, next.value))
		}
		if err != nil {
			return quantity{}, err
		}
	}
	return result, nil
}
