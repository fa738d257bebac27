package lsp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/engine"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + source

// workspaceEdit converts a change, or says why this client cannot apply all of it.
func (s *server) workspaceEdit(snapshot *index.Snapshot, change text.Change) (*protocol.WorkspaceEdit, error) {
	if len(change.Moves) > 0 && !s.can.rename || len(change.Creates) > 0 && !s.can.create {
		return nil, errors.New("this needs a file or folder to be renamed or created, which this editor does not let a server do; nothing was changed")
	}
	if err := engine.CheckRoom(change); err != nil {
		return nil, err
	}
	edit := &protocol.WorkspaceEdit{}
	edits := change.Edits
	for _, file := range change.Creates {
		edit.DocumentChanges = append(edit.DocumentChanges, &protocol.CreateFile{Kind: "create", URI: uriOf(file.Path)})
		edits = append(slices.Clip(edits), (&text.File{Path: file.Path}).Insert(0, file.Text))
	}
	for _, group := range text.EditsByFile(edits) {
		key := group[0].File.Path
		converted := each(group, s.textEdit)
		if !s.can.versionedEdits && len(change.Creates)+len(change.Moves) == 0 {
			if edit.Changes == nil {
				edit.Changes = map[uri.URI][]protocol.TextEdit{}
			}
			edit.Changes[uriOf(key)] = converted
			continue
		}
		document := protocol.OptionalVersionedTextDocumentIdentifier{TextDocumentIdentifier: protocol.TextDocumentIdentifier{URI: uriOf(key)}}
		if buffer, open := snapshot.Open[key]; open {
			document.Version = &buffer.Version
		}
		edit.DocumentChanges = append(edit.DocumentChanges, &protocol.TextDocumentEdit{TextDocument: document,
			Edits: each(converted, func(e protocol.TextEdit) protocol.TextDocumentEditElement { return &e })})
	}
	for _, move := range change.Moves {
		edit.DocumentChanges = append(edit.DocumentChanges, &protocol.RenameFile{Kind: "rename", OldURI: uriOf(move.From), NewURI: uriOf(move.To)})
	}
	return edit, nil
}

func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	only := params.Context.Only
	wants := func(kind protocol.CodeActionKind) bool {
		return slices.ContainsFunc(only, func(prefix protocol.CodeActionKind) bool {
			return strings.HasPrefix(string(kind)+".", string(prefix)+".")
		})
	}
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.CommandOrCodeAction, error) {
		actions := []protocol.CommandOrCodeAction{}
		if len(only) == 0 || wants(protocol.CodeActionKindQuickFix) {
			actions = append(actions, s.quickFixes(v, s.span(v.File, params.Range))...)
		}
		if wants(fixAllKind) {
			actions = append(actions, s.fixAll(v)...)
		}
		return actions, nil
	})
}

func (s *server) quickFixes(v index.View, span text.Span) []protocol.CommandOrCodeAction {
	var actions []protocol.CommandOrCodeAction
	for _, fix := range s.live.QuickFixes(v, span) {
		edit, err := s.workspaceEdit(v.Snapshot, fix.Change)
		if err != nil {
			continue
		}
		action := &protocol.CodeAction{
			Title:       fix.Title,
			Kind:        new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{s.diagnostic(fix.Finding)},
			IsPreferred: &fix.Safe,
		}
		if fix.OnlyRemovesHiddenMark() {
			action.Command = command(fix.Title, removeMarkCommand, v.File)
		} else {
			action.Edit = edit
		}
		actions = append(actions, action)
	}
	return actions
}

func (s *server) fixAll(v index.View) []protocol.CommandOrCodeAction {
	edits := s.live.FixFile(v)
	edit, err := s.workspaceEdit(v.Snapshot, text.Change{Edits: edits})
	if err != nil || len(edits) == 0 {
		return nil
	}
	action := &protocol.CodeAction{Title: "Apply all safe od-lsp fixes", Kind: new(fixAllKind), Edit: edit}
	return []protocol.CommandOrCodeAction{action}
}
