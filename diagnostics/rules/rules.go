// Package rules lists every rule.
package rules

import (
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/diagnostics/designs"
	"od-lsp/diagnostics/documents"
	"od-lsp/diagnostics/manifests"
	"od-lsp/diagnostics/plugins"
	"od-lsp/diagnostics/skills"
	"od-lsp/diagnostics/submission"
)

// Group is the rules about one subject.
type Group struct {
	Title string
	Rules []*diagnostics.Rule
}

// Groups lists the rules by subject.
func Groups() []Group {
	return []Group{
		{"Any asset", documents.Rules()},
		{"Skills", append(skills.Rules(), documents.PromptRules()...)},
		{"The coding agents' manifests", manifests.Rules()},
		{"Plugins", plugins.Rules()},
		{"Design systems", designs.Rules()},
		{"Submitting to Open Design", submission.Rules()},
		{"Example pages", submission.PageRules()},
		{"od-lsp itself", diagnostics.Builtin()},
	}
}

// All lists the rules.
func All() []*diagnostics.Rule {
	var all []*diagnostics.Rule
	for _, group := range Groups() {
		all = append(all, group.Rules...)
	}
	return all
}

// Summaries lists each rule's name and summary.
func Summaries() []vocab.Value {
	var summaries []vocab.Value
	for _, rule := range All() {
		summaries = append(summaries, vocab.Value{Name: rule.Name, Doc: rule.Summary})
	}
	return summaries
}

// Find looks a rule up, and is nil if there is none.
func Find(name string) *diagnostics.Rule {
	for _, rule := range All() {
		if rule.Name == name {
			return rule
		}
	}
	return nil
}
