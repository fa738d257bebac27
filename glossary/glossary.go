// Package glossary explains the words of the vocabulary: rules, fields, hosts and the like. It reads no file.
package glossary

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
	"od-lsp/core/vocab"
	"od-lsp/kinds"
)

// RuleList is every rule, in brief.
type RuleList struct {
	Rules []RuleSummary `json:"rules"`
}

// RuleSummary is one rule, in brief.
type RuleSummary struct {
	Name string `json:"name"`
	// Severity is the usual one, and Severities all that its findings can have.
	Severity   string   `json:"severity"`
	Severities []string `json:"severities"`
	Summary    string   `json:"summary"`
}

// Rules lists the rules.
func Rules() RuleList {
	var list RuleList
	for _, rule := range kinds.Rules() {
		summary := RuleSummary{Name: rule.Name, Severity: rule.Severity.String(), Summary: rule.Summary}
		for _, severity := range rule.Severities() {
			summary.Severities = append(summary.Severities, severity.String())
		}
		list.Rules = append(list.Rules, summary)
	}
	return list
}

// Description is what a word means. It may mean several things, as `name` does in several files.
type Description struct {
	// Family is set if the word names a whole family, which Terms then lists.
	Family string `json:"family,omitempty"`
	Terms  []Term `json:"terms"`
}

// Term is one word of the vocabulary.
type Term struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// File is the one that a field belongs to.
	File    string `json:"file,omitempty"`
	Summary string `json:"summary"`
	Facts   []Fact `json:"facts"`
	// Reported is a small workspace that breaks a rule, as content by path, and PutRight the same one corrected.
	Reported map[string]string `json:"reported,omitempty"`
	PutRight map[string]string `json:"putRight,omitempty"`
	// Example is a small asset of a kind, as content by path.
	Example map[string]string `json:"example,omitempty"`
}

// Fact is one thing to know about a term.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// add leaves out a fact that says nothing.
func (t *Term) add(label, text string) {
	if text != "" {
		t.Facts = append(t.Facts, Fact{label, text})
	}
}

// RuleKind is the Kind of a rule.
const RuleKind = "rule"

type family struct {
	kind, plural string
	terms        func() []Term
}

var families = []family{
	{RuleKind, "rules", ruleTerms},
	{"kind", "kinds", kindTerms},
	{"field", "fields", fieldTerms},
	{"variable", "variables", variableTerms},
	{"atom", "atoms", atomTerms},
	{"capability", "capabilities", capabilityTerms},
	{"signal", "signals", signalTerms},
	{"token", "tokens", tokenTerms},
	{"host", "hosts", hostTerms},
}

// FamilyNames lists the words for which Describe gives a whole family.
func FamilyNames() []string {
	var names []string
	for _, f := range families {
		names = append(names, f.plural)
	}
	return names
}

func (f family) all() []Term {
	terms := f.terms()
	for i := range terms {
		terms[i].Kind = f.kind
		terms[i].Facts = jsondoc.OrEmpty(terms[i].Facts)
	}
	return terms
}

// Describe explains a term of one of the families, or lists a family.
// A kind and a colon before the word, as in field:rules, narrow the search.
func Describe(word string) (Description, error) {
	word = strings.TrimSpace(word)
	var candidates []Term
	for _, f := range families {
		if word == f.plural {
			return Description{Family: f.plural, Terms: f.all()}, nil
		}
		if name, isNarrowed := strings.CutPrefix(word, f.kind+":"); isNarrowed {
			return describeAmong(f.all(), name)
		}
		candidates = append(candidates, f.all()...)
	}
	return describeAmong(candidates, word)
}

func describeAmong(candidates []Term, word string) (Description, error) {
	var found []Term
	wanted := spelling(word)
	for _, term := range candidates {
		if spelling(term.Name) == wanted {
			found = append(found, term)
		}
	}
	// A key may be given without its parents. The top-level keys of that name are enough, if there are any, and
	// so is a kind of asset.
	if !slices.ContainsFunc(found, func(term Term) bool { return term.File != "" || term.Example != nil }) {
		for _, term := range candidates {
			if term.File != "" && strings.HasSuffix(spelling(term.Name), "."+wanted) {
				found = append(found, term)
			}
		}
	}
	if len(found) == 0 {
		return Description{}, noSuchTerm(candidates, word)
	}
	return Description{Terms: found}, nil
}

// spelling drops what varies in how people write one term: --accent, accent and var(--accent); a[].b and a.b;
// claude-code and Claude Code; connector:ID and connector:slack; ${NAME}, $NAME and NAME.
func spelling(word string) string {
	if strings.HasPrefix(word, vocab.ConnectorPrefix) {
		return vocab.ConnectorPrefix
	}
	word = strings.TrimSuffix(strings.TrimPrefix(word, "var("), ")")
	word = strings.NewReplacer("[]", "", " ", "-", "$", "", "{", "", "}", "").Replace(word)
	return strings.ToLower(strings.TrimPrefix(word, "--"))
}

func noSuchTerm(candidates []Term, word string) error {
	names := FamilyNames()
	for _, term := range candidates {
		names = append(names, term.Name)
	}
	near := vocab.Renamed[vocab.AtomRef][word]
	if near == "" {
		near, _ = english.Nearest(word, names)
	}
	if near != "" {
		return fmt.Errorf("there is no term %q; did you mean %s?", word, near)
	}
	return fmt.Errorf("there is no term %q; to list them, explain %s", word, english.List(FamilyNames(), "or"))
}
