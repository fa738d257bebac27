package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + source

func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) ([]protocol.CommandOrCodeAction, error) {
	only := params.Context.Only
	return answer(ctx, s, params.TextDocument, func(v index.View) ([]protocol.CommandOrCodeAction, error) {
		var actions []*protocol.CodeAction
		if len(only) == 0 || includesKind(only, protocol.CodeActionKindQuickFix) {
			actions = s.quickFixes(v, s.span(v.File, params.Range))
		}
		if includesKind(only, fixAllKind) {
			actions = append(actions, s.fixAll(v)...)
		}
		// Some editors have no menu for source actions, and list them only with the rest.
		askedForAll := len(only) == 0 && params.Context.TriggerKind == protocol.CodeActionTriggerKindInvoked
		if askedForAll || includesKind(only, syncKind) {
			actions = append(actions, s.sync(v)...)
		}
		if len(only) == 0 || includesKind(only, protocol.CodeActionKindRefactorExtract) {
			actions = append(actions, s.extractSection(v, s.span(v.File, params.Range).Start)...)
		}
		return s.forThisClient(actions, uriOf(v.File.Path))
	})
}

// includesKind reports whether a kind is one of some, or lies below one.
func includesKind(kinds []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return slices.ContainsFunc(kinds, func(prefix protocol.CodeActionKind) bool {
		return strings.HasPrefix(string(kind)+".", string(prefix)+".")
	})
}

// forThisClient gives commands to a client that knows no other kind of action, or that applies wide edits itself.
func (s *server) forThisClient(actions []*protocol.CodeAction, file uri.URI) ([]protocol.CommandOrCodeAction, error) {
	converted := []protocol.CommandOrCodeAction{}
	for _, action := range actions {
		var err error
		switch {
		case action.Edit == nil:
		case s.can.EditCommand != "" && reachesBeyond(action.Edit, file):
			err = moveEditToCommand(action, s.can.EditCommand)
		case !s.can.actionLiterals && s.can.applyEdit:
			err = moveEditToCommand(action, applyCommand)
		}
		if err != nil {
			return nil, err
		}
		if s.can.actionLiterals {
			converted = append(converted, action)
		} else if action.Edit == nil {
			converted = append(converted, &action.Command)
		}
	}
	return converted, nil
}

// reachesBeyond reports whether an edit does anything but change the text of one file.
func reachesBeyond(edit *protocol.WorkspaceEdit, file uri.URI) bool {
	for edited := range edit.Changes {
		if edited != file {
			return true
		}
	}
	return slices.ContainsFunc(edit.DocumentChanges, func(change protocol.DocumentChange) bool {
		edited, isText := change.(*protocol.TextDocumentEdit)
		return !isText || edited.TextDocument.URI != file
	})
}

func moveEditToCommand(action *protocol.CodeAction, name string) error {
	argument, err := protocol.Marshal(action.Edit)
	action.Command = protocol.Command{Title: action.Title, Command: name, Arguments: []protocol.LSPAny{argument}}
	action.Edit = nil
	return err
}

func (s *server) quickFixes(v index.View, span text.Span) []*protocol.CodeAction {
	var actions []*protocol.CodeAction
	for _, fix := range s.live.QuickFixes(v, span, s.can.announcesMoves) {
		edit, err := s.workspaceEdit(v.Snapshot, fix.Change)
		if err != nil {
			continue
		}
		action := &protocol.CodeAction{
			Title:       fix.Title,
			Kind:        new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{s.diagnostic(fix.Finding)},
		}
		if s.can.preferredAction {
			action.IsPreferred = &fix.Safe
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

func (s *server) fixAll(v index.View) []*protocol.CodeAction {
	change := s.live.FixFile(v)
	edit, err := s.workspaceEdit(v.Snapshot, change)
	if err != nil || change.IsEmpty() {
		return nil
	}
	return []*protocol.CodeAction{{Title: "Apply all safe od-lsp fixes", Kind: new(fixAllKind), Edit: edit}}
}

func (s *server) extractSection(v index.View, offset int) []*protocol.CodeAction {
	relative, change := s.live.ExtractSection(v, offset)
	edit, err := s.workspaceEdit(v.Snapshot, change)
	if err != nil || change.IsEmpty() {
		return nil
	}
	title := "Move this section to " + relative
	return []*protocol.CodeAction{{Title: title, Kind: new(protocol.CodeActionKindRefactorExtract), Edit: edit}}
}
