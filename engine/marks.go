package engine

import (
	"od-lsp/core/index"
	"od-lsp/diagnostics"
)

// MarksIn is CheckFile as an editor shows it. In an open file, a finding about several places is there once for each.
// A list of problems in closed files keeps it as one.
func (l *Live) MarksIn(snapshot *index.Snapshot, key string) []*diagnostics.Finding {
	findings := l.CheckFile(snapshot, key)
	if _, isOpen := snapshot.Open[key]; !isOpen {
		return findings
	}
	var marks []*diagnostics.Finding
	for _, finding := range findings {
		marks = append(marks, finding.Marks()...)
	}
	return marks
}
