package diagnostics

import (
	"fmt"
	"slices"

	"od-lsp/core/artifact"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Submission is how a rule differs for an asset that is checked as a contribution to Open Design.
type Submission uint8

// The ways in which a rule can differ.
const (
	Unaffected Submission = iota
	// SubmittedOnly rules run for no other asset.
	SubmittedOnly
	// FailsCI makes the rule's usual severity an error, since a guard fails on what it finds.
	FailsCI
)

func (r *Rule) runsOn(asset *index.Asset) bool {
	return r.Submission != SubmittedOnly || asset.Submitted()
}

func (r *Rule) usualSeverity(asset *index.Asset) vocab.Severity {
	if r.Submission == FailsCI && asset.Submitted() {
		return vocab.Error
	}
	return r.Severity
}

// isSkipped reports whether a rule did not run, so that a mute of it may be needed when it does.
func (c *Checker) isSkipped(name string, asset *index.Asset) bool {
	return slices.ContainsFunc(c.rules, func(rule *Rule) bool { return rule.Name == name && !rule.runsOn(asset) })
}

// Enforced makes a finding an error if the asset is submitted, since Open Design's CI then fails on it.
func (p *Pass) Enforced(f *Finding) *Finding {
	if p.Submitted() {
		return f.As(vocab.Error)
	}
	return f
}

// ReportLint gives one finding for what a rule of the artifact linter objects to in a page, as the linter does.
func (p *Pass) ReportLint(page *text.File, rule *artifact.Rule, fault, remedy string) {
	const mostRelated = 50
	offenders := artifact.NewPage(page).Offenders(rule)
	if len(offenders) == 0 {
		return
	}
	count := ""
	if len(offenders) > 1 {
		count = fmt.Sprintf(" in %d places", len(offenders))
	}
	finding := p.Report(page.Place(offenders[0]), `Open Design's artifact linter ("od lint") reports %s%s, with the `+
		"priority %s; %s",
		fault, count, rule.Priority, remedy).As(vocab.Info)
	// The linter has one finding for the page, so a baseline must not depend on which place comes first.
	finding.Subjects = []string{rule.ID}
	if rule == artifact.AccentOveruse {
		finding.MarkEach()
	}
	for _, span := range offenders[1:min(len(offenders), mostRelated)] {
		finding.See(page.Place(span), "also here").MutedAt(page.Place(span))
	}
}

// MutedAt lets a mute above another place in the file cover the finding too.
func (f *Finding) MutedAt(at text.Place) *Finding {
	f.mutedAt = append(f.mutedAt, at)
	return f
}

// cause is where other rules may already report what a finding is about.
type cause struct {
	lines text.Span
	rules []string
	// subject, if set, must be among those of a finding that lists any.
	subject string
}

// SupersededBy says that one of some rules may report the same mistake on the same line. If so, that finding is shown
// in place of this one, and is at least as severe: it knows the cause and the fix.
func (f *Finding) SupersededBy(rules ...string) *Finding {
	return f.SupersededWithinBy(f.Place, rules...)
}

// SupersededWithinBy is SupersededBy for the lines of another place in the file.
func (f *Finding) SupersededWithinBy(at text.Place, rules ...string) *Finding {
	lines := text.Span{Start: at.File.LineAt(at.Span.Start).Start, End: at.File.LineAt(at.Span.End).End}
	f.cause = &cause{lines: lines, rules: rules}
	return f
}

// SupersededAnywhereBy is SupersededBy for the whole file.
func (f *Finding) SupersededAnywhereBy(rules ...string) *Finding {
	f.cause = &cause{lines: f.File.Whole().Span, rules: rules}
	return f
}

// SupersededOnSubjectBy is SupersededAnywhereBy for a finding about one subject, such as a key that is missing.
func (f *Finding) SupersededOnSubjectBy(subject string, rules ...string) *Finding {
	f.SupersededAnywhereBy(rules...).cause.subject = subject
	return f
}

// explains reports whether a finding is the cause that another one names.
func (f *Finding) explains(other *Finding) bool {
	if f.File != other.File || !other.cause.lines.Meets(f.Span) || !slices.Contains(other.cause.rules, f.Rule.Name) {
		return false
	}
	bothList := f.Subjects != nil && other.cause.subject != ""
	return !bothList || slices.Contains(f.Subjects, other.cause.subject)
}

// raiseCauses drops each finding whose cause is reported, and gives that finding its severity. It comes after
// the mutes and the config, so that silencing an everyday rule does not hide that CI fails.
func raiseCauses(findings []*Finding) []*Finding {
	for i, finding := range findings {
		if finding == nil || finding.cause == nil {
			continue
		}
		j := slices.IndexFunc(findings, func(other *Finding) bool { return other != nil && other.explains(finding) })
		if j < 0 {
			continue
		}
		findings[i] = nil
		if finding.Severity < findings[j].Severity {
			raised := *findings[j]
			raised.Severity = finding.Severity
			raised.Message += submissionNote(finding.Severity)
			findings[j] = &raised
		}
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool { return f == nil })
}

func submissionNote(severity vocab.Severity) string {
	if severity == vocab.Error {
		return " (Open Design's CI fails a pull request for this)"
	}
	return " (Open Design's contribution guide asks for this too)"
}
