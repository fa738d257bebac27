// Package diagnostics defines rules and runs them over assets, applying the
// config and mutes. The rules themselves are in its sub-packages. Nothing here
// can reach the disk.
package diagnostics

import (
	"fmt"
	"maps"

	"od-lsp/core/english"
	"od-lsp/core/index"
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
	// Submission is what changes when the asset is checked as a contribution to Open Design.
	Submission Submission
	// Bad triggers the rule, and Good is the same thing put right.
	Bad, Good Example
	// Check sees one asset. CheckNames also sees what the others are called.
	Check      func(*Pass)
	CheckNames func(*Pass, *index.Catalog)
}

// Example is a small workspace: content by path. Content that starts with "-> " is a symbolic link.
type Example map[string]string

// LargeContent stands, in an example, for a file that is too large to show or to keep in the program.
const LargeContent = "(2 MiB of data)\n"

// And adds a file.
func (e Example) And(path, content string) Example {
	more := maps.Clone(e)
	more[path] = content
	return more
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
		Severity:   p.rule.usualSeverity(p.Asset),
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
