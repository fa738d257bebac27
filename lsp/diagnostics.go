package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"od-lsp/diagnostics"
)

func (s *server) diagnostic(f *diagnostics.Finding) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: s.rangeOf(f.Place), Severity: protocol.DiagnosticSeverity(f.Severity), Code: protocol.String(f.Rule.Name),
		Source: protocol.NewOptional(source), Message: protocol.String(f.Message),
		RelatedInformation: each(f.Related, func(r diagnostics.Related) protocol.DiagnosticRelatedInformation {
			return protocol.DiagnosticRelatedInformation{Location: s.location(r.Place), Message: r.Message}
		}),
	}
}

func (s *server) Diagnostic(ctx context.Context, params *protocol.DocumentDiagnosticParams) (protocol.DocumentDiagnosticReport, error) {
	key, snapshot := keyOf(params.TextDocument.URI), momentOf(ctx).Snapshot
	// During the first scan an open file gets what is known at once, and the client is told to ask again.
	if _, open := snapshot.Open[key]; !open || !s.can.pull || s.live.Settled() {
		var err error
		if snapshot, err = s.snapshot(ctx, key); err != nil {
			return nil, err
		}
	}
	items := each(s.live.CheckFile(snapshot, key), s.diagnostic)
	s.publisher.pulled(snapshot, key, items)
	return &protocol.RelatedFullDocumentDiagnosticReport{FullDocumentDiagnosticReport: protocol.FullDocumentDiagnosticReport{
		Kind: string(protocol.DocumentDiagnosticReportKindFull), Items: items}}, nil
}
