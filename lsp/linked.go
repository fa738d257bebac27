package lsp

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"

	"go.lsp.dev/protocol"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/diagnostics"
)

// diagnosticsIn is what the editor shows in a file. Links let one file be open under several paths, and its findings
// are then listed under one of them. The others get a note, so that they do not look clean.
func (s *server) diagnosticsIn(snapshot *index.Snapshot, key string) []protocol.Diagnostic {
	findings := s.live.MarksIn(snapshot, key)
	main := mainPath(snapshot, key)
	if main == key {
		return each(findings, s.diagnostic)
	}
	listed := s.live.MarksIn(snapshot, main)
	own := slices.DeleteFunc(slices.Clone(findings), func(finding *diagnostics.Finding) bool {
		return slices.ContainsFunc(listed, func(other *diagnostics.Finding) bool {
			return other.Rule == finding.Rule && other.Span == finding.Span
		})
	})
	shown := each(own, s.diagnostic)
	if len(own) < len(findings) {
		shown = append(shown, s.listedElsewhere(snapshot, key, main))
	}
	return shown
}

// mainPath chooses among the open paths that lead to one file and hold the same text. It takes the one that has been
// edited most, since the author is likely to be working there.
func mainPath(snapshot *index.Snapshot, key string) string {
	own, isOpen := snapshot.Open[key]
	if !isOpen {
		return key
	}
	main := ""
	for _, other := range slices.Sorted(maps.Keys(snapshot.Open)) {
		buffer := snapshot.Open[other]
		isSame := other == key || buffer.File.Text == own.File.Text && isSameFile(key, other)
		if isSame && (main == "" || buffer.Version > snapshot.Open[main].Version) {
			main = other
		}
	}
	return main
}

func isSameFile(one, other string) bool {
	first, firstErr := os.Stat(one)
	second, secondErr := os.Stat(other)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (s *server) listedElsewhere(snapshot *index.Snapshot, key, main string) protocol.Diagnostic {
	from := path.Dir(key)
	if asset, _ := snapshot.Find(key); asset != nil {
		from = asset.Project()
	}
	const format = "This file is also open as %s, because a link joins the two paths. Its findings are listed there."
	note := protocol.Diagnostic{
		Range:    s.rangeOf(snapshot.Open[key].File.FirstLine()),
		Severity: protocol.DiagnosticSeverityInformation,
		Source:   protocol.NewOptional(source),
		Message:  protocol.String(fmt.Sprintf(format, pathkey.Shown(from, main))),
	}
	if s.can.relatedPlaces {
		there := diagnostics.Related{Place: snapshot.Open[main].File.FirstLine(), Message: "The same file"}
		note.RelatedInformation = append(note.RelatedInformation, s.relatedInformation(there))
	}
	return note
}
