package pages

import (
	"od-lsp/completion"
	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Complete offers the page's variables inside var(), and the schema's tokens too if it has none of those.
func (m model) Complete(v index.View, offset int) []completion.Item {
	if !m.has(v.File) {
		return nil
	}
	return completion.InPage(v.File, offset, func() []completion.Item {
		s := m.stylesOf(v.File)
		declared := s.declarations()
		var items []completion.Item
		for _, name := range s.names() {
			value := declared[name].resolved
			item := completion.Item{Label: name, Kind: completion.Token, Detail: english.Shorten(value, 32)}
			item.Doc = explainVariable(name, declared[name])
			if color, isColor := css.ParseColor(value); isColor {
				item.Kind, item.Hex, item.Detail = completion.Color, color.Hex(), color.Hex()
			}
			items = append(items, item)
		}
		if s.awaitsBrand() {
			for _, token := range vocab.Tokens {
				doc := explainVariable(token.Name, declaration{})
				items = append(items, completion.Item{Label: token.Name, Kind: completion.Token, Doc: doc})
			}
		}
		return items
	})
}

// Hover explains the variable that the cursor is on, where it is used or declared.
func (m model) Hover(v index.View, offset int) (markdown string, span text.Span) {
	if !m.has(v.File) {
		return "", text.Span{}
	}
	s := m.stylesOf(v.File)
	for _, use := range s.page.Uses {
		if use.Span.Touches(offset) {
			return explainVariable(use.Name, s.declarations()[use.Name]), use.Span
		}
	}
	for _, variable := range s.page.Variables {
		if variable.NameSpan.Touches(offset) {
			return explainVariable(variable.Name, resolve(s.page.Resolve(), variable)), variable.NameSpan
		}
	}
	return "", text.Span{}
}

// explainVariable takes an empty declaration for a variable that has none.
func explainVariable(name string, d declaration) string {
	kind, meaning := "not one of Open Design's standard tokens", ""
	if token := vocab.FindToken(name); token != nil {
		kind, meaning = "one of Open Design's standard tokens", token.Doc
	}
	title := "**" + explain.Code(name) + "** · " + kind
	if d.Variable == nil {
		return explain.Join(title, meaning, "od-lsp found no declaration of it in the style sheets of this page that "+
			"it can read.")
	}
	value := "Value: " + explain.Code(d.Value)
	if d.resolved != d.Value {
		value += " → " + explain.Code(d.resolved)
	}
	switch {
	case d.Rule == nil:
		value += ", in a style attribute"
	case !d.Global() && d.Rule.Parent != nil:
		value += ", only under " + explain.Code(js.Squeeze(d.Rule.Parent.Selector))
	case !d.Global():
		value += ", only under " + explain.Code(js.Squeeze(d.Rule.Selector))
	}
	return explain.Join(title, meaning, value)
}
