package diagnostics

import (
	"slices"

	"od-lsp/core/vocab"
)

// Severities lists each severity that the rule's findings can have unless the config sets one, gravest first.
func (r *Rule) Severities() []vocab.Severity {
	all := append([]vocab.Severity{r.Severity}, r.Also...)
	slices.Sort(all)
	return slices.Compact(all)
}
