package lsp

import (
	"context"
	"encoding/json"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/core/index"
	"od-lsp/engine"
	"od-lsp/report"
)

// inspectionExpired tells the client that the answer to an inspectCommand may no longer hold. It comes once for each
// answer, so only a client that still shows the report, and asks again, hears more. Its "$/" lets others ignore it.
const inspectionExpired = "$/" + source + "/inspectionExpired"

func (s *server) inspect(ctx context.Context, target uri.URI) (protocol.LSPAny, error) {
	key := s.documentKey(target)
	snapshot, err := s.snapshot(ctx, key)
	if err != nil {
		return nil, err
	}
	s.tasks.Go(func() { s.announceExpiry(inspectionExpired, target, snapshot) })
	inspection, found := engine.InspectAt(snapshot, key, "")
	if !found {
		return json.Marshal("This file is not part of a skill, plugin or design system.\n")
	}
	var printer report.Printer
	printer.Inspect(inspection)
	return json.Marshal(printer.String())
}

func (s *server) announceExpiry(method string, target uri.URI, inspected *index.Snapshot) {
	changes := s.live.Subscribe()
	defer changes.Close()
	for s.live.Snapshot() == inspected {
		select {
		case <-changes.Changed():
		case <-s.life.Done():
			return
		}
	}
	s.sent(s.conn.Notify(s.life, method, &protocol.TextDocumentIdentifier{URI: target}))
}
