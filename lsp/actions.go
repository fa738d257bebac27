package lsp

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/workspace"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + "." + source

// workspaceEdit converts a change, or says why this client cannot apply all of it.
func (s *server) workspaceEdit(snapshot *index.Snapshot, change text.Change) (*protocol.WorkspaceEdit, error) {
	if len(change.Moves) > 0 && !s.can.rename || len(change.Creates) > 0 && !s.can.create {
		return nil, errors.New("this needs a file or folder to be renamed or created, which this editor does not let a server do; nothing was changed")
	}
	edit := &protocol.WorkspaceEdit{}
	edits := change.Edits
	for _, file := range change.Creates {
		if workspace.Exists(file.Path) {
			return nil, fmt.Errorf("%s already exists", path.Base(file.Path))
		}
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
		if !strings.EqualFold(move.From, move.To) && workspace.Exists(move.To) {
			return nil, fmt.Errorf("%s already exists", path.Base(move.To))
		}
		edit.DocumentChanges = append(edit.DocumentChanges, &protocol.RenameFile{Kind: "rename", OldURI: uriOf(move.From), NewURI: uriOf(move.To)})
	}
	return edit, nil
}

// invisible reports whether a change only removes a byte order mark that the editor hides, which no text edit can do.
func invisible(change text.Change) bool {
	return len(change.Edits) == 1 && change.Edits[0].File.HiddenBOM && change.Edits[0].Span.End <= len(text.BOM) && change.Edits[0].New == ""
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

// quickFixes offers the fixes of the findings on the lines of a span, those under the cursor first, and then ways to mute them.
func (s *server) quickFixes(v index.View, span text.Span) []protocol.CommandOrCodeAction {
	lines := text.Span{Start: v.File.LineAt(span.Start).Start, End: v.File.LineAt(span.End).End}
	findings := slices.DeleteFunc(s.checker.CheckFile(v.Snapshot, v.File.Path), func(f *diagnostics.Finding) bool { return !f.Span.Meets(lines) })
	if touched := slices.DeleteFunc(slices.Clone(findings), func(f *diagnostics.Finding) bool { return !f.Span.Meets(span) }); len(touched) > 0 {
		findings = touched
	}
	slices.SortStableFunc(findings, func(a, b *diagnostics.Finding) int { return int(a.Severity) - int(b.Severity) })
	var fixes, mutes []protocol.CommandOrCodeAction
	offered := map[string]bool{}
	add := func(actions *[]protocol.CommandOrCodeAction, finding *diagnostics.Finding, fix diagnostics.Fix) {
		change := fix.Change()
		edit, err := s.workspaceEdit(v.Snapshot, change)
		encoded, _ := protocol.Marshal(edit) // a failure shows when it is sent
		if err != nil || offered[string(encoded)] {
			return
		}
		offered[string(encoded)] = true
		action := &protocol.CodeAction{Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{s.diagnostic(finding)}, IsPreferred: &fix.Safe, Edit: edit}
		if invisible(change) {
			action.Edit, action.Command = nil, command(fix.Title, removeMarkCommand, v.File)
		}
		*actions = append(*actions, action)
	}
	for _, finding := range findings {
		for _, fix := range finding.Fixes {
			add(&fixes, finding, fix)
		}
		for _, fix := range diagnostics.MuteFixes(v.Snapshot, finding) {
			add(&mutes, finding, fix)
		}
	}
	return append(fixes, mutes...)
}

func (s *server) fixAll(v index.View) []protocol.CommandOrCodeAction {
	var change text.Change
	for _, rewrite := range s.checker.FixAll(v.Asset, v.Snapshot.Catalog, diagnostics.Selection{Only: v.File.Path}).Rewrites {
		if rewrite.File.HiddenBOM {
			rewrite.Span.Start, rewrite.New = len(text.BOM), strings.TrimPrefix(rewrite.New, text.BOM)
		}
		if rewrite.Text() != rewrite.New {
			change.Edits = append(change.Edits, rewrite.Smallest())
		}
	}
	edit, err := s.workspaceEdit(v.Snapshot, change)
	if err != nil || len(change.Edits) == 0 {
		return nil
	}
	return []protocol.CommandOrCodeAction{&protocol.CodeAction{Title: "Apply all safe od-lsp fixes", Kind: new(fixAllKind), Edit: edit}}
}
