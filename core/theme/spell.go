package theme

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// This file writes a design token's value as CSS. Its shape says what it is, so a $type need not be inherited.

var aliasInValue = regexp.MustCompile(`\{[^{}]+\}`)

// spellToken also takes account of what some tools write beside a value.
func (t *tokenTree) spellToken(token *entry) result {
	spelt := t.spell(token.value)
	alpha := token.definition.Get("alpha")
	if modifier := token.definition.Get("$extensions", "studio.tokens", "modify"); modifier != nil {
		if modifier.Get("type").String() != "alpha" {
			return result{fault: errors.New("it depends on a colour modifier that only Tokens Studio can apply")}
		}
		alpha = modifier.Get("value")
	}
	if alpha == nil || spelt.fault != nil {
		return spelt
	}
	return result{value: withAlpha(spelt.value, t.spell(alpha).value)}
}

func (t *tokenTree) spell(value *tree.Node) result {
	if value == nil {
		return result{}
	}
	if known, found := t.spelt[value]; found {
		return known
	}
	t.spelt[value] = result{fault: errRing}
	s := &speller{tokenTree: t}
	spelt := result{value: s.value(value)}
	if len(spelt.value) > maxValue {
		s.fault = errTooLong
	}
	if s.fault != nil {
		spelt = result{fault: s.fault}
	}
	t.spelt[value] = spelt
	return spelt
}

// speller writes one value, and keeps the first fault of its parts.
type speller struct {
	*tokenTree
	fault error
}

func (s *speller) keep(spelt result) string {
	s.fault = cmp.Or(s.fault, spelt.fault)
	return spelt.value
}

func (s *speller) part(value *tree.Node) string { return s.keep(s.spell(value)) }

func (s *speller) referent(found target) string {
	if found = found.token(); found.fault != nil {
		return s.keep(result{fault: found.fault})
	}
	if found.entry != nil {
		return s.keep(s.spellToken(found.entry))
	}
	return s.part(found.value)
}

func (s *speller) value(value *tree.Node) string {
	switch {
	case value.Is(tree.Number):
		return js.FormatNumber(value.Num)
	case value.Is(tree.List):
		return s.list(value.Items)
	case value.Is(tree.String):
		return aliasInValue.ReplaceAllStringFunc(value.Str, func(alias string) string {
			spelt := s.referent(s.findAlias(alias))
			if alias != value.Str && isArithmetic(spelt) {
				return "(" + spelt + ")"
			}
			return spelt
		})
	case value.Get("$ref") != nil:
		return s.referent(s.find(value))
	case value.Get("colorSpace") != nil:
		return s.color(value)
	case value.Get("unit") != nil:
		return s.part(value.Get("value")) + s.part(value.Get("unit"))
	case value.Get("blur") != nil:
		return s.shadow(value)
	case value.Get("timingFunction") != nil: // a transition, of which a token can take the duration
		return s.part(value.Get("duration"))
	}
	return s.keep(result{fault: errOtherKind})
}

func isArithmetic(value string) bool { return calculated(value) != value }

// list writes a curve, layers of shadow, or a font stack.
func (s *speller) list(items []*tree.Node) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, s.part(item))
	}
	switch {
	case len(items) == 4 && s.follow(items[0]).value.Is(tree.Number):
		return "cubic-bezier(" + strings.Join(parts, ", ") + ")"
	case len(items) == 2 && items[0].Is(tree.String) && css.CheckLength(parts[0]) == nil:
		s.fault = nil
		return parts[0] // Tailwind's size with its line height
	}
	for i, item := range items {
		if item.Is(tree.String) && strings.Contains(parts[i], " ") && plainFamily().MatchString(parts[i]) {
			parts[i] = `"` + parts[i] + `"`
		}
	}
	return strings.Join(parts, ", ")
}

// color prefers hex, which Open Design's swatches need, unless that would change the colour.
func (s *speller) color(value *tree.Node) string {
	var parts []string
	for _, component := range s.follow(value.Get("components")).value.Elements() {
		parts = append(parts, s.part(component))
	}
	space, hex := s.part(value.Get("colorSpace")), s.part(value.Get("hex"))
	if len(parts) != 3 {
		return hex
	}
	arguments := strings.Join(parts, " ")
	if alpha := s.part(value.Get("alpha")); alpha != "" && alpha != "1" {
		arguments += " / " + alpha
	}
	written := "color(" + space + " " + arguments + ")"
	if slices.Contains([]string{"hsl", "hwb", "lab", "lch", "oklab", "oklch"}, space) {
		written = space + "(" + arguments + ")"
	}
	exact, isColor := css.ParseColor(written)
	given, hasHex := css.ParseColor(hex)
	const rounding = 2.0 / 255
	apart := max(math.Abs(exact.R-given.R), math.Abs(exact.G-given.G), math.Abs(exact.B-given.B))
	switch {
	case hasHex && (!isColor || exact.A == 1 && apart <= rounding):
		return hex
	case isColor && slices.Contains([]string{"srgb", "hsl", "hwb"}, space):
		return exact.Hex()
	}
	return written
}

func (s *speller) shadow(value *tree.Node) string {
	var parts []string
	if value.Get("inset").IsTrue() || value.Get("type").String() == "innerShadow" {
		parts = append(parts, "inset")
	}
	for _, keys := range [][2]string{{"offsetX", "x"}, {"offsetY", "y"}, {"blur", "blur"}, {"spread", "spread"}} {
		length := s.part(cmp.Or(value.Get(keys[0]), value.Get(keys[1])))
		parts = append(parts, withUnit(calculated(cmp.Or(length, "0")), "px", math.SmallestNonzeroFloat64))
	}
	color := s.part(value.Get("color"))
	if alpha := s.part(value.Get("alpha")); alpha != "" {
		color = withAlpha(color, alpha)
	}
	return strings.Join(append(parts, color), " ")
}
