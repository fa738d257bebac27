package ide

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// looseToken finds a token's name where it is no reference: in a comment, in prose or in a derived file.
func looseToken(v index.View, offset int) (symbol, index.Ref, bool) {
	if v.Asset.Design == nil || v.Asset.Design.Tokens == nil {
		return symbol{}, index.Ref{}, false
	}
	line := v.File.Slice(v.File.LineAt(offset))
	for _, variable := range v.Asset.Design.Tokens.Variables {
		if !strings.Contains(line, variable.Name) {
			continue
		}
		for _, mention := range tokenEdits(v.Asset, v.File, variable.Name, variable.Name) {
			if mention.Span.Touches(offset) {
				ref := index.Ref{Kind: vocab.TokenRef, Name: variable.Name, Place: mention.Place}
				return symbolOf(v.Snapshot, v.Asset, ref), ref, true
			}
		}
	}
	return symbol{}, index.Ref{}, false
}

// whyNoName leaves the rename to the editor, except where that would ask for a name and then change nothing.
func whyNoName(v index.View, offset int) error {
	switch {
	case v.Asset.Design == nil:
		return ErrNoName
	case path.Base(v.File.Path) == vocab.TailwindFile:
		return fmt.Errorf("%s is derived from %s, so only a token's name can be renamed in it",
			vocab.TailwindFile, vocab.TokensFile)
	case isInComment(v.File, offset):
		return fmt.Errorf("in a comment, only the name of a token that %s declares can be renamed", vocab.TokensFile)
	}
	return ErrNoName
}

func isInComment(file *text.File, offset int) bool {
	var page markup.Page
	switch path.Ext(file.Path) {
	case ".css":
		page.Styles = []text.Span{file.Whole().Span}
	case ".html":
		page = markup.Scan(file.Text)
	}
	for _, style := range page.Styles {
		if style.Touches(offset) {
			before := file.Text[style.Start:offset]
			return strings.LastIndex(before, "/*") > strings.LastIndex(before, "*/")
		}
	}
	return slices.ContainsFunc(page.Comments, func(comment text.Span) bool {
		return comment.Start < offset && offset < comment.End
	})
}
