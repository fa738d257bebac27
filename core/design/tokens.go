package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"od-lsp/core/css"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Tokens is a parsed tokens.css.
type Tokens struct {
	*css.Sheet
	Scope *css.Scope
	// Block is what the guards take for the token block.
	Block Block
	// first holds each name's first declaration, under any selector.
	first map[string]*css.Variable
	// byLine is what the derived-file guard takes for the tokens. The map is shared.
	byLine func() map[string]Declaration
}

// ParseTokens reads a style sheet.
func ParseTokens(file *text.File) *Tokens {
	sheet := &css.Sheet{File: file}
	sheet.Read(text.Span{Start: file.Start(), End: len(file.Text)})
	return &Tokens{
		Sheet:  sheet,
		Scope:  sheet.Resolve(),
		Block:  readBlock(file.Text),
		first:  firstDeclarations(sheet),
		byLine: sync.OnceValue(func() map[string]Declaration { return readLines(file.Text) }),
	}
}

func firstDeclarations(sheet *css.Sheet) map[string]*css.Variable {
	first := make(map[string]*css.Variable, len(sheet.Variables))
	for _, v := range slices.Backward(sheet.Variables) {
		first[v.Name] = v
	}
	return first
}

// Find is the declaration that a name stands for: the one in force, else the first under any selector.
func (t *Tokens) Find(name string) *css.Variable {
	if t == nil {
		return nil
	}
	return cmp.Or(t.Scope.Variable(name), t.first[name])
}

// Main is the rule that an author would call the token block, or nil.
func (t *Tokens) Main() *css.Rule {
	var main *css.Rule
	for _, rule := range t.Roots {
		if rule.Global && (main == nil || rule.Body.Start == t.Block.Body.Start) {
			main = rule
		}
	}
	return main
}

// Themes lists the first few other rules that declare variables.
func (t *Tokens) Themes() []*css.Rule {
	const most = 16
	var themes []*css.Rule
	for _, v := range t.Variables {
		if v.Rule != nil && !v.Global() && len(themes) < most && !slices.Contains(themes, v.Rule) {
			themes = append(themes, v.Rule)
		}
	}
	return themes
}

// HasValue reports whether any declaration of a token, under any theme, agrees with a value.
func (t *Tokens) HasValue(name, value string) bool {
	return slices.ContainsFunc(t.Variables, func(v *css.Variable) bool {
		if v.Name != name {
			return false
		}
		own, resolves := t.Scope.Substitute(v)
		return resolves && !contradicts(value, own)
	})
}

// Missing lists the schema tokens that are not in force on the page.
func (t *Tokens) Missing() []vocab.Token {
	var missing []vocab.Token
	for _, token := range vocab.Tokens {
		if t.Scope.Variable(token.Name) == nil {
			missing = append(missing, token)
		}
	}
	return missing
}

// Coverage counts a layer's tokens, or with nil the whole schema's.
func (t *Tokens) Coverage(layer *vocab.Layer) (declared, total int) {
	for _, token := range vocab.Tokens {
		if layer != nil && token.Layer != layer {
			continue
		}
		total++
		if t.Scope.Variable(token.Name) != nil {
			declared++
		}
	}
	return declared, total
}

// Color evaluates a token.
func (t *Tokens) Color(name string) (css.Color, bool) {
	value, _ := t.Scope.Value(name)
	return css.ParseColor(value)
}

// Contrast is the ratio of a text colour on its fill. It is unknown if the fill lets the page show through.
func (t *Tokens) Contrast(pair vocab.TextPair) (float64, bool) {
	ink, hasInk := t.Color(pair.Text)
	fill, hasFill := t.Color(pair.Fill)
	// A translucent fill is judged as it looks on the page.
	if page, known := t.Color(Slots[backgroundSlot].Token); known && page.A == 1 && fill.A < 1 {
		fill = fill.Over(page)
	}
	// Rounded down, so that a ratio shown as 4.50 is one that passes.
	return math.Floor(ink.Contrast(fill)*100) / 100, hasInk && hasFill && fill.A == 1
}

// ContrastNote gives a text colour's contrast in words, or is empty for any other token.
func (t *Tokens) ContrastNote(name string) string {
	for _, pair := range vocab.TextPairs {
		if pair.Text != name {
			continue
		}
		ratio, known := t.Contrast(pair)
		if !known {
			continue
		}
		note := fmt.Sprintf("%.2f:1 on %s", ratio, pair.Fill)
		if ratio < vocab.MinContrast {
			note += fmt.Sprintf(", below %g:1", vocab.MinContrast)
		}
		return note
	}
	return ""
}
