package kinds

import (
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/diagnostics/documents"
	"od-lsp/diagnostics/submission"
	"od-lsp/kinds/bodies"
	"od-lsp/kinds/prompts"
)

// RuleGroup is the rules about one subject.
type RuleGroup struct {
	Title string
	Rules []*diagnostics.Rule
}

// RuleGroups lists the rules by subject.
func RuleGroups() []RuleGroup {
	groups := []RuleGroup{
		{"Any asset", documents.Rules()},
		{"Skills, subagents and commands", append(prompts.Rules(), bodies.Rules()...)},
	}
	for _, each := range All {
		if len(each.Rules) > 0 {
			groups = append(groups, RuleGroup{each.Title, each.Rules})
		}
	}
	return append(groups,
		RuleGroup{"Submitting to Open Design", submission.Rules()},
		RuleGroup{"Example pages", submission.PageRules()},
		RuleGroup{"od-lsp itself", diagnostics.Builtin()},
	)
}

// Rules lists the rules.
func Rules() []*diagnostics.Rule {
	var all []*diagnostics.Rule
	for _, group := range RuleGroups() {
		all = append(all, group.Rules...)
	}
	return all
}

// RuleSummaries lists each rule's name and summary.
func RuleSummaries() []vocab.Value {
	var summaries []vocab.Value
	for _, rule := range Rules() {
		summaries = append(summaries, vocab.Value{Name: rule.Name, Doc: rule.Summary})
	}
	return summaries
}

// FindRule looks a rule up, and is nil if there is none.
func FindRule(name string) *diagnostics.Rule {
	for _, rule := range Rules() {
		if rule.Name == name {
			return rule
		}
	}
	return nil
}
