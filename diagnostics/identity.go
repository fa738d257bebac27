package diagnostics

import (
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// KnownAs lists the texts by which a baseline knows the finding.
func (f *Finding) KnownAs() []string {
	switch {
	case f.Subjects != nil:
		return f.Subjects
	case f.AboutWholeFile():
		return []string{""} // whatever its first line becomes
	}
	return []string{BaselineText(f.Text())}
}

// BaselineText is underlined text as a baseline stores it: on one line, and cut short.
func BaselineText(underlined string) string {
	return js.CutUnits(js.Squeeze(strings.ToValidUTF8(underlined, "")), 80)
}

// Identity is how a baseline knows a finding: by its file, its rule's name, and the underlined text or one subject.
type Identity struct {
	Path, Rule, Text string
}

// Formerly keeps the finding hidden by a baseline that holds it under another rule, text or subject.
func (f *Finding) Formerly(rule, subject string) *Finding {
	f.Former = append(f.Former, Identity{Path: f.File.Path, Rule: rule, Text: subject})
	return f
}

// FormerlyAt is Formerly for a finding that used to underline another place, which may be in another file.
func (f *Finding) FormerlyAt(rule string, at text.Place) *Finding {
	former := Identity{Path: at.File.Path, Rule: rule, Text: at.Text()}
	if at == at.File.FirstLine() {
		former.Text = "" // a finding about the whole file has no text
	}
	f.Former = append(f.Former, former)
	return f
}
