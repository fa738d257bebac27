package lsp

import (
	"errors"
	"path"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

var errNoFileOperations = errors.New("this needs a file or folder to be renamed or created, " +
	"which this editor does not let a server do; nothing was changed")

var errOnlyOnDisk = errors.New("this needs a symbolic link to be remade or a file to be deleted, " +
	`which cannot be done from this editor; run "od-lsp rename" in a terminal`)

// workspaceEdit converts a change, or says why this client cannot apply all of it.
func (s *server) workspaceEdit(snapshot *index.Snapshot, change text.Change) (*protocol.WorkspaceEdit, error) {
	moves, creates := len(change.Moves) > 0, len(change.Creates) > 0
	if moves && !s.can.rename || creates && !s.can.create {
		return nil, errNoFileOperations
	}
	if len(change.Links) > 0 && (!moves || !s.can.reportsMoves) || len(change.Deletes)+len(change.Copies) > 0 {
		return nil, errOnlyOnDisk
	}
	if moves || creates || s.can.versionedEdits {
		return s.documentChanges(snapshot, change), nil
	}
	edit := &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{}}
	for _, group := range text.EditsByFile(change.Edits) {
		edit.Changes[uriOf(group[0].File.Path)] = each(group, s.textEdit)
	}
	return edit, nil
}

// documentChanges creates files first and moves them last, so that each edit finds its file.
func (s *server) documentChanges(snapshot *index.Snapshot, change text.Change) *protocol.WorkspaceEdit {
	var steps []protocol.DocumentChange
	edits := slices.Clone(change.Edits)
	for _, file := range change.Creates {
		steps = append(steps, &protocol.CreateFile{Kind: "create", URI: uriOf(file.Path)})
		empty := &text.File{Path: file.Path}
		edits = append(edits, empty.Insert(0, file.Text))
	}
	for _, group := range text.EditsByFile(edits) {
		steps = append(steps, s.documentEdit(snapshot, group))
	}
	for _, move := range change.Moves {
		for _, step := range s.stepsOf(move) {
			from, to := uriOf(step.From), uriOf(step.To)
			steps = append(steps, &protocol.RenameFile{Kind: "rename", OldURI: from, NewURI: to})
		}
	}
	return &protocol.WorkspaceEdit{DocumentChanges: steps}
}

// documentEdit converts the edits of one file.
func (s *server) documentEdit(snapshot *index.Snapshot, edits []text.Edit) *protocol.TextDocumentEdit {
	key := edits[0].File.Path
	converted := &protocol.TextDocumentEdit{}
	converted.TextDocument.URI = uriOf(key)
	if buffer, open := snapshot.Open[key]; open {
		converted.TextDocument.Version = &buffer.Version
	}
	for _, edit := range edits {
		converted.Edits = append(converted.Edits, new(s.textEdit(edit)))
	}
	return converted
}

// stepsOf takes a change of case by way of another name, for a client that would see its target as taken.
func (s *server) stepsOf(move text.Move) []text.Move {
	if !s.can.RecaseInTwoSteps || !strings.EqualFold(move.From, move.To) {
		return []text.Move{move}
	}
	between := path.Join(path.Dir(move.To), "renaming-to-"+path.Base(move.To))
	return []text.Move{{From: move.From, To: between}, {From: between, To: move.To}}
}
