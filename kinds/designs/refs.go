package designs

import (
	"od-lsp/core/css"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
)

// Refs gives none, since no rule reads a token as a reference.
func (model) Refs() []index.Ref { return nil }

// Mentions finds each declaration, use and mention of a token.
func (m model) Mentions(add func(index.Ref)) {
	d := m.asset.Design
	inSheet := func(sheet *css.Sheet) {
		for _, v := range sheet.Variables {
			add(index.Ref{Kind: vocab.TokenRef, Name: v.Name, Place: sheet.File.Place(v.NameSpan), Declares: true})
		}
		for _, use := range sheet.Uses {
			add(index.Ref{Kind: vocab.TokenRef, Name: use.Name, Place: sheet.File.Place(use.Span)})
		}
	}
	if d.Tokens != nil {
		inSheet(d.Tokens.Sheet)
	}
	for _, page := range d.Pages() {
		inSheet(page.Sheet)
	}
	if d.Prose != nil {
		for _, mention := range d.Prose.Mentions {
			at := d.Prose.File.Place(mention.Span)
			add(index.Ref{Kind: vocab.TokenRef, Name: mention.Name, Place: at, Mention: true})
		}
	}
}
