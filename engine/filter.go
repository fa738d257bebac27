package engine

import (
	"fmt"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
)

// Filter narrows what is reported and what is fixed. The zero value keeps everything.
type Filter struct {
	rules       []string
	minSeverity vocab.Severity
}

// SeverityNames lists the severities that a finding can have, the gravest first.
func SeverityNames() []string { return vocab.Names(vocab.Severities[:vocab.Hint]) }

// NewFilter keeps the findings of some rules that are at least as grave as a severity. Either may be empty.
func NewFilter(ruleNames []string, minSeverity string) (Filter, error) {
	for _, name := range ruleNames {
		if kinds.FindRule(name) == nil {
			return Filter{}, noSuchRule(name)
		}
	}
	rank := slices.Index(SeverityNames(), minSeverity)
	if minSeverity != "" && rank < 0 {
		return Filter{}, fmt.Errorf("the minimum severity must be %s", english.List(SeverityNames(), "or"))
	}
	return Filter{rules: ruleNames, minSeverity: vocab.Severity(rank + 1)}, nil
}

func noSuchRule(name string) error {
	if near, found := english.Nearest(name, vocab.Names(kinds.RuleSummaries())); found {
		return fmt.Errorf("there is no rule %q; did you mean %s?", name, near)
	}
	return fmt.Errorf(`there is no rule %q; run "od-lsp explain rules" to list the rules`, name)
}

func (f Filter) keeps(finding *diagnostics.Finding) bool {
	isSelected := len(f.rules) == 0 || slices.Contains(f.rules, finding.Rule.Name)
	return isSelected && (f.minSeverity == 0 || finding.Severity <= f.minSeverity)
}

func (f Filter) apply(findings []*diagnostics.Finding) []*diagnostics.Finding {
	var kept []*diagnostics.Finding
	for _, finding := range findings {
		if f.keeps(finding) {
			kept = append(kept, finding)
		}
	}
	return kept
}
