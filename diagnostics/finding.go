package diagnostics

import (
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Finding is one mistake in one place.
type Finding struct {
	Rule     *Rule
	Severity vocab.Severity
	text.Place
	Message string
	Related []Related
	// Subjects are the things that it lists, if any. A baseline knows them one by one.
	Subjects []string
	// Former is what an earlier release's baseline may hold in its place.
	Former []Identity
	// Fixes are alternatives, the best first.
	Fixes []Fix

	// changeable is the text that a safe fix may reword or remove.
	changeable []text.Place
	// remedy ties together the findings that are shown as one.
	remedy string
	// cause is where another rule may report the same mistake.
	cause *cause
	// marksEach says that an editor underlines the related places too.
	marksEach bool
	// mutedAt are more places above which a mute covers the finding.
	mutedAt []text.Place
}

// AboutWholeFile reports whether the finding is on the first line only for want of a better place.
func (f *Finding) AboutWholeFile() bool { return f.Place == f.File.FirstLine() }

// Related is another place that helps to understand a finding.
type Related struct {
	text.Place
	Message string
}

// As gives the finding another severity.
func (f *Finding) As(severity vocab.Severity) *Finding {
	f.Severity = severity
	return f
}

// ErrorIf makes the finding an error if the host refuses the asset for it, and a warning if not.
func (f *Finding) ErrorIf(refused bool) *Finding {
	if refused {
		return f.As(vocab.Error)
	}
	return f.As(vocab.Warning)
}

// See points at another place.
func (f *Finding) See(at text.Place, message string) *Finding {
	f.Related = append(f.Related, Related{at, english.Printable(message)})
	return f
}
