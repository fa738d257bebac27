package ide

import (
	"cmp"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

// SemanticTypes are the standard token types that Semantics uses, by index.
var SemanticTypes = []string{"variable", "number", "keyword", "operator", "parameter"}

// Semantic is a coloured span inside a string.
type Semantic struct {
	Span text.Span
	Type int
}

// Semantics colours the inside of until expressions and placeholders, in order.
func Semantics(v index.View) []Semantic {
	if v.Asset.Plugin == nil {
		return nil
	}
	var found []Semantic
	add := func(span text.Span, typeName string) {
		if i := slices.Index(SemanticTypes, typeName); i >= 0 {
			found = append(found, Semantic{span, i})
		}
	}
	for _, stage := range v.Asset.Plugin.Stages {
		source := stage.Node.Get("until")
		if source.Is(tree.String) && source.File == v.File {
			for _, token := range tokensOf(source) {
				add(token.Span, semanticTypeOf(token))
			}
		}
	}
	for _, ref := range v.Asset.Refs {
		isPlaceholder := ref.Kind == vocab.InputRef && !ref.Declares && vocab.InputName.Fits(ref.Name)
		if isPlaceholder && ref.File == v.File {
			add(ref.Span, "parameter")
		}
	}
	slices.SortFunc(found, func(a, b Semantic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// semanticTypeOf is empty for a token that gets no colour.
func semanticTypeOf(token until.Token) string {
	_, isNumber := js.Number(token.Text)
	switch {
	case vocab.FindSignal(token.Text) != nil:
		return "variable"
	case isNumber:
		return "number"
	case token.Kind == until.Literal:
		return "keyword"
	case token.Kind == until.Comparison || token.Kind == until.Join:
		return "operator"
	}
	return ""
}
