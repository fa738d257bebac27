package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.lsp.dev/protocol"

	"od-lsp/completion"
	"od-lsp/core/index"
	"od-lsp/core/text"
)

// triggerCharacters are those after which a list may open by itself. Editors ask by themselves inside a word.
var triggerCharacters = []string{`"`, "'", "(", "{", "-", ":", " ", "/", ".", "$"}

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	complete := completion.Complete
	if params.Context.TriggerKind > protocol.CompletionTriggerKindInvoked {
		complete = completion.Suggest
	}
	return answer(ctx, s, params.TextDocument, func(v index.View) (protocol.CompletionResult, error) {
		items := complete(v, s.offset(v.File, params.Position))
		if s.can.resolvesDocumentation && ctx.Err() == nil {
			s.offered.Store(&items)
		}
		list := &protocol.CompletionList{Items: make([]protocol.CompletionItem, 0, len(items))}
		for rank, item := range items {
			list.Items = append(list.Items, s.completionItem(v.File, item, rank))
			list.IsIncomplete = list.IsIncomplete || item.Fleeting
		}
		if s.can.sharesRange {
			shareRange(list)
		}
		return list, nil
	})
}

// CompletionResolve adds an item's documentation. One from an older list, which the editor has closed, gets none.
func (s *server) CompletionResolve(_ context.Context, item *protocol.CompletionItem) (*protocol.CompletionItem, error) {
	offered := orZero(s.offered.Load())
	sortText, _ := item.SortText.Get()
	rank, err := strconv.Atoi(sortText)
	if err == nil && rank >= 0 && rank < len(offered) && offered[rank].Label == item.Label {
		item.Documentation = markup(offered[rank].Documentation(), s.can.markdownItems)
	}
	return item, nil
}

// shareRange gives the first item's range once for all the items that have it, where it is a third of their size.
func shareRange(list *protocol.CompletionList) {
	if len(list.Items) == 0 {
		return
	}
	shared := list.Items[0].TextEdit.(*protocol.TextEdit).Range
	list.ItemDefaults = &protocol.CompletionItemDefaults{EditRange: &shared}
	for i := range list.Items {
		item := &list.Items[i]
		if edit := item.TextEdit.(*protocol.TextEdit); edit.Range == shared {
			item.TextEdit, item.TextEditText = nil, protocol.NewOptional(edit.NewText)
		}
	}
}

func (s *server) completionItem(file *text.File, item completion.Item, rank int) protocol.CompletionItem {
	converted := protocol.CompletionItem{
		Label:               item.Label,
		Kind:                s.itemKind(item.Kind),
		SortText:            protocol.NewOptional(fmt.Sprintf("%04d", rank)),
		AdditionalTextEdits: each(item.Also, s.textEdit),
	}
	converted.FilterText.Set(cmp.Or(item.Filter, item.Label)) // without one, Neovim 0.11 does not filter
	if !s.can.resolvesDocumentation {
		converted.Documentation = markup(item.Documentation(), s.can.markdownItems)
	}
	s.setDetail(&converted, item)
	s.setText(&converted, file, item)

	// Without snippets the cursor ends up after the brackets that it should be between.
	cursorIsPlaced := s.can.snippets || !item.HasStops()
	if item.LeadsOn && cursorIsPlaced && s.can.SuggestCommand != "" {
		converted.Command = protocol.Command{Title: "Suggest", Command: s.can.SuggestCommand}
	}
	return converted
}

func (s *server) setDetail(converted *protocol.CompletionItem, item completion.Item) {
	if item.Detail == "" {
		return
	}
	converted.Detail.Set(item.Detail)
	if s.can.labelDetails {
		converted.LabelDetails = &protocol.CompletionItemLabelDetails{Description: &item.Detail}
		converted.Detail.Set(cmp.Or(item.Hex, item.Detail)) // VS Code draws a swatch of a detail that is a colour
	}
}

// setText sends more than a word as a snippet if it can. Editors indent the later lines of a snippet by themselves,
// and Neovim 0.11 cuts plain text at its first space.
func (s *server) setText(converted *protocol.CompletionItem, file *text.File, item completion.Item) {
	edit := &protocol.TextEdit{Range: s.rangeOf(file.Place(item.Replace)), NewText: item.Edit(file).New}
	converted.TextEdit, converted.InsertTextFormat = edit, protocol.InsertTextFormatPlainText
	switch {
	case s.can.snippets && (strings.ContainsAny(edit.NewText, " \n") || item.HasStops()):
		edit.NewText, converted.InsertTextFormat = item.Template, protocol.InsertTextFormatSnippet
	case s.can.textAsIs && strings.Contains(edit.NewText, "\n"):
		converted.InsertTextMode = protocol.InsertTextModeAsIs
	}
}

func (s *server) itemKind(kind completion.Kind) protocol.CompletionItemKind {
	// The kinds after Reference are later additions to the protocol, for the clients that list them.
	ifListed := func(later, original protocol.CompletionItemKind) protocol.CompletionItemKind {
		if slices.Contains(s.can.itemKinds, later) {
			return later
		}
		return original
	}
	switch kind {
	case completion.Key:
		return protocol.CompletionItemKindProperty
	case completion.Name:
		return protocol.CompletionItemKindReference
	case completion.Operator:
		return ifListed(protocol.CompletionItemKindOperator, protocol.CompletionItemKindKeyword)
	case completion.Token:
		return protocol.CompletionItemKindVariable
	case completion.Color:
		return protocol.CompletionItemKindColor
	case completion.File:
		return protocol.CompletionItemKindFile
	case completion.Folder:
		return ifListed(protocol.CompletionItemKindFolder, protocol.CompletionItemKindFile)
	case completion.Snippet:
		return protocol.CompletionItemKindSnippet
	default:
		return ifListed(protocol.CompletionItemKindEnumMember, protocol.CompletionItemKindValue)
	}
}
