package engine

import (
	"fmt"

	"od-lsp/core/english"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/diagnostics/rules"
)

// RuleList is every rule, in brief.
type RuleList struct {
	Rules []RuleSummary `json:"rules"`
}

// RuleSummary is one rule, in brief.
type RuleSummary struct {
	Name     string `json:"name"`
	Severity string `json:"severity"`
	Summary  string `json:"summary"`
}

// Rules lists the rules.
func Rules() RuleList {
	var list RuleList
	for _, rule := range rules.All() {
		list.Rules = append(list.Rules, RuleSummary{rule.Name, rule.Severity.String(), rule.Summary})
	}
	return list
}

// Describe looks a rule up by its name.
func Describe(name string) (*diagnostics.Rule, error) {
	if rule := rules.Find(name); rule != nil {
		return rule, nil
	}
	if near, found := english.Nearest(name, vocab.Names(rules.Summaries())); found {
		return nil, fmt.Errorf("there is no rule %q; did you mean %s?", name, near)
	}
	return nil, fmt.Errorf("there is no rule %q; od-lsp rules lists them", name)
}
