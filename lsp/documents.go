package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/text"
)

// documentKey is keyOf for a document, which keeps the spelling that its file had on disk when it was opened.
func (s *server) documentKey(location uri.URI) string {
	key := keyOf(location)
	if spelt, isOpen := s.spellings.Load(key); isOpen {
		return spelt.(string)
	}
	return key
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	if key := keyOf(params.TextDocument.URI); key != "" {
		spelt := s.live.Spelling(key)
		s.spellings.Store(key, spelt)
		s.live.Open(spelt, strings.Clone(params.TextDocument.Text), params.TextDocument.Version)
	}
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	key := s.documentKey(params.TextDocument.URI)
	buffer, open := s.live.Snapshot().Open[key]
	if !open || repeatsAChange(params, buffer.Version) {
		return nil
	}
	file := buffer.File
	for _, change := range params.ContentChanges {
		file = s.afterChange(file, change)
	}
	s.live.Edit(file, params.TextDocument.Version)
	return nil
}

// repeatsAChange is true when VS Code's client sends a change again, after a reopen whose text already has it.
func repeatsAChange(params *protocol.DidChangeTextDocumentParams, known int32) bool {
	isPartial := func(change protocol.TextDocumentContentChangeEvent) bool {
		_, partial := change.(*protocol.TextDocumentContentChangePartial)
		return partial
	}
	version := params.TextDocument.Version
	return version > 0 && version <= known && slices.ContainsFunc(params.ContentChanges, isPartial)
}

func (s *server) afterChange(file *text.File, change protocol.TextDocumentContentChangeEvent) *text.File {
	var edit text.Edit
	switch change := change.(type) {
	case *protocol.TextDocumentContentChangePartial:
		edit.Span, edit.New = s.span(file, change.Range), change.Text
	case *protocol.TextDocumentContentChangeWholeDocument:
		visible := text.Span{Start: s.offset(file, protocol.Position{}), End: len(file.Text)}
		edit.Span, edit.New = visible, change.Text
	}
	return &text.File{Path: file.Path, Text: text.Apply(file.Text, []text.Edit{edit}), HiddenBOM: file.HiddenBOM}
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if key := s.documentKey(params.TextDocument.URI); key != "" {
		s.live.Save(key)
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if key := s.documentKey(params.TextDocument.URI); key != "" {
		s.live.Close(key)
		s.spellings.Delete(keyOf(params.TextDocument.URI))
	}
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	var changed, modified []string
	for _, event := range params.Changes {
		if event.Type == protocol.FileChangeTypeChanged {
			modified = append(modified, keyOf(event.URI))
		} else {
			changed = append(changed, keyOf(event.URI))
		}
	}
	s.live.Changed(changed...)
	s.live.Modified(modified...)
	return nil
}
