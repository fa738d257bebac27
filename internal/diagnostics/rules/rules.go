// Package rules lists every rule.
package rules

import (
	"slices"

	"od-lsp/internal/diagnostics"
	"od-lsp/internal/diagnostics/designs"
	"od-lsp/internal/diagnostics/documents"
	"od-lsp/internal/diagnostics/plugins"
	"od-lsp/internal/diagnostics/skills"
)

// Group is the rules about one subject.
type Group struct {
	Title string
	Rules []*diagnostics.Rule
}

// Groups lists the rules by subject.
func Groups() []Group {
	return []Group{
		{"Any asset", documents.Rules()}, {"Skills", skills.Rules()}, {"Plugins", plugins.Rules()},
		{"Design systems", designs.Rules()}, {"od-lsp itself", diagnostics.Builtin()},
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

// Names lists the rules' names.
func Names() []string {
	var names []string
	for _, rule := range All() {
		names = append(names, rule.Name)
	}
	return names
}

// Find looks a rule up, and is nil if there is none.
func Find(name string) *diagnostics.Rule {
	if i := slices.Index(Names(), name); i >= 0 {
		return All()[i]
	}
	return nil
}
