package lsp

import (
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"od-lsp/core/text"
)

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	if key := keyOf(params.TextDocument.URI); key != "" {
		s.live.Open(key, strings.Clone(params.TextDocument.Text), params.TextDocument.Version)
	}
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	key := keyOf(params.TextDocument.URI)
	buffer, open := s.live.Snapshot().Open[key]
	// VS Code's client can send a change after the close, or again after a reopen whose text already has it.
	isPartial := func(change protocol.TextDocumentContentChangeEvent) bool {
		_, partial := change.(*protocol.TextDocumentContentChangePartial)
		return partial
	}
	if version := params.TextDocument.Version; !open || version > 0 && version <= buffer.Version && slices.ContainsFunc(params.ContentChanges, isPartial) {
		return nil
	}
	file := buffer.File
	for _, change := range params.ContentChanges {
		var edit text.Edit
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangePartial:
			edit.Span, edit.New = s.span(file, change.Range), change.Text
		case *protocol.TextDocumentContentChangeWholeDocument:
			edit.Span, edit.New = text.Span{Start: s.offset(file, protocol.Position{}), End: len(file.Text)}, change.Text
		}
		file = &text.File{Path: key, Text: text.Apply(file.Text, []text.Edit{edit}), HiddenBOM: file.HiddenBOM}
	}
	s.live.Edit(file, params.TextDocument.Version)
	return nil
}

func (s *server) DidSave(_ context.Context, params *protocol.DidSaveTextDocumentParams) error {
	if key := keyOf(params.TextDocument.URI); key != "" {
		s.live.Save(key)
	}
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	if key := keyOf(params.TextDocument.URI); key != "" {
		s.live.Close(key)
	}
	return nil
}

func (s *server) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	s.live.Changed(each(params.Changes, func(event protocol.FileEvent) string { return keyOf(event.URI) })...)
	return nil
}
