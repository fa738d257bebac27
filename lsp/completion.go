package lsp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"od-lsp/completion"
	"od-lsp/core/index"
	"od-lsp/ide"
)

var itemKinds = map[completion.Kind]protocol.CompletionItemKind{
	completion.Word: protocol.CompletionItemKindEnumMember, completion.Key: protocol.CompletionItemKindProperty,
	completion.Name: protocol.CompletionItemKindReference, completion.Operator: protocol.CompletionItemKindOperator,
	completion.Token: protocol.CompletionItemKindVariable, completion.Color: protocol.CompletionItemKindColor,
	completion.File: protocol.CompletionItemKindFile, completion.Folder: protocol.CompletionItemKindFolder,
	completion.Snippet: protocol.CompletionItemKindSnippet,
}

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (protocol.CompletionResult, error) {
		items := completion.Complete(v, s.offset(v.File, params.Position))
		list := &protocol.CompletionList{Items: make([]protocol.CompletionItem, 0, len(items))}
		for i, item := range items {
			converted := protocol.CompletionItem{Label: item.Label, Kind: itemKinds[item.Kind], Documentation: markup(item.Doc, s.can.markdownItems),
				SortText: protocol.NewOptional(fmt.Sprintf("%04d", i)), InsertTextFormat: protocol.InsertTextFormatPlainText}
			if item.Detail != "" {
				converted.Detail.Set(item.Detail)
			}
			converted.FilterText.Set(cmp.Or(item.Filter, item.Label)) // without one, Neovim 0.11 does not filter
			// Editors indent the later lines of a snippet by themselves, and not those of plain text.
			inserted := item.Text()
			if s.can.snippets && (strings.Contains(inserted, "\n") || item.HasStops()) {
				inserted, converted.InsertTextFormat = item.Template, protocol.InsertTextFormatSnippet
			} else if strings.Contains(inserted, "\n") {
				inserted, converted.InsertTextMode = item.Edit(v.File).New, protocol.InsertTextModeAsIs
			}
			converted.TextEdit = &protocol.TextEdit{Range: s.rangeOf(v.File.Place(item.Replace)), NewText: inserted}
			converted.AdditionalTextEdits = each(item.Also, s.textEdit)
			list.Items = append(list.Items, converted)
		}
		return list, nil
	})
}

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	return answer(ctx, s, params.TextDocument, func(v index.View) (*protocol.Hover, error) {
		markdown, span := ide.Hover(v, s.offset(v.File, params.Position))
		if markdown == "" {
			return nil, nil
		}
		return &protocol.Hover{Contents: markup(markdown, s.can.markdownHover), Range: new(s.rangeOf(v.File.Place(span)))}, nil
	})
}
