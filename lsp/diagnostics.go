package lsp

import (
	"context"
	"crypto/sha256"
	"fmt"

	"go.lsp.dev/protocol"

	"od-lsp/core/index"
	"od-lsp/diagnostics"
)

func (s *server) diagnostic(finding *diagnostics.Finding) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range:    s.rangeOf(finding.Place),
		Severity: protocol.DiagnosticSeverity(finding.Severity),
		Code:     protocol.String(finding.Rule.Name),
		Source:   protocol.NewOptional(source),
		Message:  protocol.String(finding.Message),
	}
	if s.can.relatedPlaces {
		converted.RelatedInformation = each(finding.Related, s.relatedInformation)
	}
	return converted
}

func (s *server) relatedInformation(related diagnostics.Related) protocol.DiagnosticRelatedInformation {
	return protocol.DiagnosticRelatedInformation{Location: s.location(related.Place), Message: related.Message}
}

func (s *server) Diagnostic(
	ctx context.Context, params *protocol.DocumentDiagnosticParams,
) (protocol.DocumentDiagnosticReport, error) {
	key := s.documentKey(params.TextDocument.URI)
	snapshot, err := s.snapshotToPull(ctx, key)
	if err != nil {
		return nil, err
	}
	items := s.diagnosticsIn(snapshot, key)
	answer := sentList{encode(items), snapshot.Open[key]}
	s.publisher.pulled(snapshot, key, answer)

	id := answer.resultID()
	if orZero(params.PreviousResultID) == id {
		unchanged := &protocol.RelatedUnchangedDocumentDiagnosticReport{}
		unchanged.Kind, unchanged.ResultID = string(protocol.DocumentDiagnosticReportKindUnchanged), id
		return unchanged, nil
	}
	full := &protocol.RelatedFullDocumentDiagnosticReport{}
	full.Kind, full.ResultID, full.Items = string(protocol.DocumentDiagnosticReportKindFull), &id, items
	return full, nil
}

// snapshotToPull does not wait for the first scan if the file is open: the client will be told to ask again.
func (s *server) snapshotToPull(ctx context.Context, key string) (*index.Snapshot, error) {
	known := momentOf(ctx).Snapshot
	if _, open := known.Open[key]; open && s.can.pull && !s.live.Settled() {
		return known, nil
	}
	return s.snapshot(ctx, key)
}

// resultID holds the version too: an editor moves its marks as the user types, and needs them put right afterwards.
func (l sentList) resultID() string {
	digest := sha256.Sum256([]byte(l.encoded))
	return fmt.Sprintf("%d-%x", l.buffer.Version, digest[:8])
}
