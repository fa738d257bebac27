package theme

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/vocab"
)

// values is the variables of one colour scheme, indexed by their names. A variable is identified by its label.
type values struct {
	isDark  bool
	byLabel map[string]variable
	// byKey and byInnerKey list labels by their key, and by their key without its namespace.
	byKey, byInnerKey map[string][]string
	// resolved remembers each variable with its var() calls replaced, so that aliases cost linear time.
	resolved map[string]result
}

// result is a value, or why there is none.
type result struct {
	value string
	fault error
}

// maxValue bounds a value, since a chain of aliases can double it at each step.
const maxValue = 4096

// Each fault ends a sentence, after "because".
var (
	errTooLong    = fmt.Errorf("its value is longer than %d characters", maxValue)
	errUndeclared = errors.New("which is not declared")
	// errOtherKind is no fault of the theme's: daisyUI's --border is a width, and not a colour.
	errOtherKind = errors.New("it is a value of another kind")
)

func index(from scheme) values {
	found := values{
		isDark: from.isDark, byLabel: map[string]variable{}, resolved: map[string]result{},
		byKey: map[string][]string{}, byInnerKey: map[string][]string{},
	}
	var labels, keys []string
	listed := map[string]bool{}
	for _, v := range from.variables {
		found.byLabel[v.label] = v
		if !v.onlyForAliases && !listed[v.label] {
			listed[v.label] = true
			labels, keys = append(labels, v.label), append(keys, key(v.label))
		}
	}
	for _, font := range loadedFonts(from.variables) {
		found.byLabel[font.label] = font
	}
	isNamespace := namespaces(keys)
	for i, whole := range keys {
		found.byKey[whole] = append(found.byKey[whole], labels[i])
		if first, inner, _ := strings.Cut(whole, "-"); isNamespace[first] {
			inner = cmp.Or(inner, "text") // as in CSS, a plain "color" is that of text
			found.byInnerKey[inner] = append(found.byInnerKey[inner], labels[i])
		}
	}
	return found
}

// resolve gives a variable's value with every var() replaced.
func (v values) resolve(label string) result {
	if known, found := v.resolved[label]; found {
		return known
	}
	declared, found := v.byLabel[label]
	switch {
	case !found:
		return result{fault: fmt.Errorf("it depends on %s, %w", label, errUndeclared)}
	case declared.fault != nil:
		return result{fault: declared.fault}
	case css.IsWideKeyword(declared.value):
		return result{fault: fmt.Errorf("%s is %q, which is no value of its own", label, declared.value)}
	}
	v.resolved[label] = result{fault: fmt.Errorf("%s refers back to itself", label)}
	v.resolved[label] = v.substitute(expandTailwind(declared.value))
	return v.resolved[label]
}

func (v values) substitute(value string) result {
	var fault error
	value = css.ReplaceCalls(value, "var", func(arguments string) string {
		name, fallback, hasFallback := strings.Cut(arguments, ",")
		target := v.resolve(js.Trim(name))
		if target.fault == nil {
			return cmp.Or(target.value, " ")
		}
		if hasFallback {
			return cmp.Or(js.Trim(fallback), " ")
		}
		fault = target.fault
		return ""
	})
	switch {
	case len(value) > maxValue:
		return result{fault: errTooLong}
	case fault != nil && strings.Contains(value, "var("):
		return result{fault: fault}
	}
	return result{value: js.Squeeze(css.PickScheme(value, v.isDark))}
}

// as gives a variable's value as valid CSS for a token of a kind, or says why it cannot be.
func (v values) as(kind vocab.TokenKind, label string) (string, error) {
	resolved := v.resolve(label)
	if resolved.fault != nil {
		return "", resolved.fault
	}
	value := normalize(kind, resolved.value)
	err := design.CheckValue(kind, value)
	_, misfits := design.Misfit(kind, value)
	_, isColor := css.ParseColor(value)
	switch {
	case err == nil && !misfits && css.SelfContained(value) && isColor == (kind == vocab.Color):
		return value, nil
	case errors.Is(err, css.ErrUnknown):
		return "", fmt.Errorf("od-lsp cannot work out %s", english.Quote(value))
	case isOtherKind(kind, resolved.value):
		return "", errOtherKind
	}
	return "", fmt.Errorf("%s is not %s in CSS", english.Quote(resolved.value), kind.Describe())
}

// isOtherKind reports whether a value is sound, but as something else than a token needs.
func isOtherKind(kind vocab.TokenKind, value string) bool {
	for _, other := range []vocab.TokenKind{vocab.Color, vocab.Ratio, vocab.Duration, vocab.Shadow} {
		isUnitless := other == vocab.Ratio && kind == vocab.Dimension
		if other != kind && !isUnitless && design.CheckValue(other, normalize(other, value)) == nil {
			return true
		}
	}
	isStack := strings.ContainsAny(value, `,"'`) && css.CheckFontFamily(value) == nil
	return isStack && kind != vocab.FontFamily
}

func (v values) color(label string) (css.Color, bool) {
	value, _ := v.as(vocab.Color, label)
	return css.ParseColor(value)
}

var rgbTriplet = regexp.MustCompile(`^\d{1,3}(,? +|,)\d{1,3}(,? +|,)\d{1,3}$`)

// normalize writes as CSS what themes and design tools write in ways of their own.
func normalize(kind vocab.TokenKind, value string) string {
	switch kind {
	case vocab.Color:
		if rgbTriplet.MatchString(value) {
			return "rgb(" + value + ")"
		}
		return expandRGBA(css.WrapTriplet(value))
	case vocab.Shadow:
		return expandRGBA(value)
	case vocab.FontFamily:
		return quoteFamilies(value)
	case vocab.Dimension:
		return withUnit(calculated(value), "px", 1) // a smaller number is a ratio
	case vocab.Duration:
		return withUnit(calculated(value), "ms", 1)
	case vocab.Ratio:
		return withUnit(calculated(value), "px", 5) // no line is five times as high as its text
	}
	return value
}

// calculated works out arithmetic that stands outside calc(), as Tokens Studio allows.
func calculated(value string) string {
	if result, calculates := css.Calculate(value); calculates && len(css.Split(value, " */")) > 1 {
		return result
	}
	return value
}

// withUnit gives a unit to a bare number, as design tools export it, unless the number is smaller than least.
func withUnit(value, unit string, least float64) string {
	if number, err := strconv.ParseFloat(value, 64); err == nil && math.Abs(number) >= least {
		return value + unit
	}
	return value
}

// expandRGBA rewrites rgba(#1a2b3c, 0.6), which Sass and Tokens Studio allow.
func expandRGBA(value string) string {
	return css.ReplaceCalls(value, "rgba", func(arguments string) string {
		parts := css.Split(arguments, ",")
		if len(parts) != 2 {
			return ""
		}
		color, isColor := css.ParseColor(parts[0])
		if !isColor {
			return ""
		}
		r, g, b := color.Bytes()
		return fmt.Sprintf("rgb(%d %d %d / %s)", r, g, b, parts[1])
	})
}

// withAlpha makes a colour translucent. The alpha is a number or a percentage.
func withAlpha(color, alpha string) string {
	if !strings.HasSuffix(alpha, "%") {
		alpha = calculated(alpha + " * 100%")
	}
	return "color-mix(in oklab, " + color + " " + alpha + ", transparent)"
}
