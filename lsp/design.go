package lsp

import (
	"context"
	"encoding/json"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/engine"
)

// previewExpired is to a previewCommand what inspectionExpired is to an inspectCommand.
const previewExpired = "$/" + source + "/previewExpired"

// syncKind is the action that does what `od-lsp sync` does. An editor can run it on every save.
const syncKind = protocol.CodeActionKindSource + ".sync." + source

type previewResult struct {
	ID string `json:"id"`
	// Tokens is the file whose lines the page cites.
	Tokens uri.URI `json:"tokens"`
	HTML   string  `json:"html"`
}

func (s *server) preview(ctx context.Context, target uri.URI) (protocol.LSPAny, error) {
	key := keyOf(target)
	snapshot, err := s.snapshot(ctx, key)
	if err != nil {
		return nil, err
	}
	// Even after a failure, so that an open panel recovers when its files come back.
	s.tasks.Go(func() { s.announceExpiry(previewExpired, target, snapshot) })
	page, err := engine.PreviewAt(snapshot, key)
	if err != nil {
		return nil, invalid(err.Error())
	}
	return json.Marshal(previewResult{ID: page.ID, Tokens: uriOf(page.Tokens), HTML: page.HTML})
}

func (s *server) sync(v index.View) []*protocol.CodeAction {
	change := s.live.Sync(v)
	edit, err := s.workspaceEdit(v.Snapshot, change)
	if err != nil || change.IsEmpty() {
		return nil
	}
	return []*protocol.CodeAction{{Title: "Sync components.html and the generated files with tokens.css",
		Kind: new(syncKind), Edit: edit}}
}
