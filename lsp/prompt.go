package lsp

import (
	"context"
	"encoding/json"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"od-lsp/engine"
	"od-lsp/report"
)

// promptCommand takes a file's URI, and returns the parts that its host sends to the model, with their text.
const promptCommand = source + ".prompt"

// promptExpired is inspectionExpired for a promptCommand.
const promptExpired = "$/" + source + "/promptExpired"

func (s *server) prompt(ctx context.Context, target uri.URI) (protocol.LSPAny, error) {
	key := s.documentKey(target)
	snapshot, err := s.snapshot(ctx, key)
	if err != nil {
		return nil, err
	}
	s.tasks.Go(func() { s.announceExpiry(promptExpired, target, snapshot) })
	sent, err := engine.PromptAt(snapshot, key)
	if err != nil {
		return json.Marshal(err.Error() + ".\n")
	}
	var printer report.Printer
	printer.Prompt(sent)
	printer.WriteString("\n")
	printer.PromptText(sent)
	return json.Marshal(printer.String())
}
