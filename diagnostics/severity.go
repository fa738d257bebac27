package diagnostics

import (
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/vocab"
)

// Severities lists each severity that the rule's findings can have unless the config sets one, gravest first.
func (r *Rule) Severities() []vocab.Severity {
	all := append([]vocab.Severity{r.Severity}, r.Also...)
	if r.Submission == FailsCI {
		all = append(all, vocab.Error)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// DescribeSeverities puts them into words, with what a submission changes.
func (r *Rule) DescribeSeverities() string {
	var names []string
	for _, severity := range r.Severities() {
		if severity == r.Severity || slices.Contains(r.Also, severity) {
			names = append(names, severity.String())
		}
	}
	words := english.List(names, "or")
	switch {
	case r.Submission == SubmittedOnly:
		return words + ", only with --submit"
	case r.Submission == FailsCI && !slices.Contains(r.Also, vocab.Error):
		return words + "; error with --submit"
	}
	return words
}
