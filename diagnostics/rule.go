// Package diagnostics defines rules and runs them over assets, applying the
// config and mutes. The rules themselves are in its sub-packages. Nothing here
// can reach the disk.
package diagnostics

import (
	"fmt"
	"maps"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Rule is one kind of mistake.
type Rule struct {
	// Name is the code in editors, the key in the config and the id in SARIF. It never changes.
	Name string
	// Severity is the usual one. A finding may have one of Also, where its consequence differs.
	Severity     vocab.Severity
	Also         []vocab.Severity
	Summary, Why string
	// Bad triggers the rule, and Good is the same thing put right.
	Bad, Good Example
	// Check sees one asset. CheckNames also sees what the others are called.
	Check      func(*Pass)
	CheckNames func(*Pass, *index.Catalog)
}

// Example is a small workspace: content by path. Content that starts with "-> " is a symbolic link.
type Example map[string]string

// And adds a file.
func (e Example) And(path, content string) Example {
	more := maps.Clone(e)
	more[path] = content
	return more
}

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
}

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

// MayChange declares what the finding's safe fixes may reword or remove. Without it, that is the underlined text.
// A fix that loses any other word or value is offered only as a suggestion.
func (f *Finding) MayChange(places ...text.Place) *Finding {
	f.changeable = places
	return f
}

// KeepsWords declares that the finding's safe fixes change only punctuation and layout.
func (f *Finding) KeepsWords() *Finding { return f.MayChange() }

// AboutWholeFile reports whether the finding is on the first line only for want of a better place.
func (f *Finding) AboutWholeFile() bool { return f.Place == f.File.FirstLine() }

// Related is another place that helps to understand a finding.
type Related struct {
	text.Place
	Message string
}

// Fix is one way to resolve a finding.
type Fix struct {
	Title string
	// Safe says that it needs no guess about what the author meant. It is only the rule's claim until the
	// finding has been through Checker.Prove.
	Safe bool
	// Change is worked out only when it is wanted.
	Change func() text.Change
}

// Pass is one rule's run over one asset.
type Pass struct {
	*index.Asset
	rule     *Rule
	findings []*Finding
}

// maxPerRule is where a rule is stopped. It leaves room for findings that are muted.
const maxPerRule = 2 * MaxPerFile

// enough unwinds a rule that has reported all that could be shown. A finding can
// cost a search of its file, so without this every loop would need a bound of its own.
type enough struct{}

// Report records a finding. A message names the thing, what the host will do with it, and the way out.
func (p *Pass) Report(at text.Place, format string, args ...any) *Finding {
	if len(p.findings) == maxPerRule {
		panic(enough{})
	}
	finding := &Finding{
		Rule:       p.rule,
		Severity:   p.rule.Severity,
		Place:      at,
		Message:    english.Printable(fmt.Sprintf(format, args...)),
		changeable: []text.Place{at},
	}
	p.findings = append(p.findings, finding)
	return finding
}

// ReportProblem records a parser's problem with its remedy, followed by what it costs.
func (p *Pass) ReportProblem(file *text.File, problem text.Problem, consequence string) *Finding {
	if consequence != "" {
		consequence = ". " + consequence
	}
	finding := p.Report(file.Place(problem.Span), "%s%s", problem.Message, consequence)
	finding.MayChange(file.Place(problem.Removes))
	if problem.Former.Len() > 0 {
		finding.FormerlyAt(p.rule.Name, file.Place(problem.Former))
	}
	return finding.Offer(!problem.Guess, problem.Remedy, problem.Edits...)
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

// Fix offers edits that need no guess.
func (f *Finding) Fix(title string, edits ...text.Edit) *Finding {
	return f.Offer(true, title, edits...)
}

// Suggest offers edits that assume what the author meant.
func (f *Finding) Suggest(title string, edits ...text.Edit) *Finding {
	return f.Offer(false, title, edits...)
}

// Offer adds a fix. With no edits it adds nothing.
func (f *Finding) Offer(safe bool, title string, edits ...text.Edit) *Finding {
	if len(edits) == 0 {
		return f
	}
	return f.OfferChange(safe, title, func() text.Change { return text.Change{Edits: edits} })
}

// OfferChange adds a fix that is costly to work out, or that creates or moves files.
func (f *Finding) OfferChange(safe bool, title string, change func() text.Change) *Finding {
	f.Fixes = append(f.Fixes, Fix{english.Printable(title), safe, change})
	return f
}

// Possible turns an edit that may not be possible into a list of one or none.
func Possible(edit text.Edit, ok bool) []text.Edit {
	if !ok {
		return nil
	}
	return []text.Edit{edit}
}

// DidYouMean finds the name that a word is a slip for, and the words to end a message with.
func DidYouMean(kind vocab.Ref, word string, names []string) (near, question string) {
	if near = vocab.Renamed[kind][word]; near == "" {
		near, _ = english.Nearest(word, names)
	}
	if near == "" {
		return "", ""
	}
	return near, "; did you mean " + english.Quote(near) + "?"
}

// SuggestName offers to put a name in place of another, if there is one.
func (f *Finding) SuggestName(at text.Place, near string) *Finding {
	if near == "" {
		return f
	}
	return f.Suggest("Change to "+english.Quote(near), at.Replace(near))
}
