package report

import (
	"maps"
	"slices"
	"strings"

	"od-lsp/glossary"
	"od-lsp/kinds"
)

// Description prints a family one term to a line, and anything else in full.
func (p *Printer) Description(description glossary.Description) {
	if description.Family != "" {
		p.family(description.Terms)
		return
	}
	for i, term := range description.Terms {
		if i > 0 {
			p.WriteString("\n")
		}
		p.Term(term)
	}
}

func (p *Printer) family(terms []glossary.Term) {
	var rows [][]string
	for _, term := range terms {
		row := []string{term.Name, term.Summary}
		if term.File != "" {
			row = append([]string{term.File}, row...)
		}
		rows = append(rows, row)
	}
	p.Table("", rows)
}

// Term prints all that is known of one term.
func (p *Printer) Term(term glossary.Term) {
	if term.Kind == glossary.RuleKind {
		p.Explain(kinds.FindRule(term.Name))
		return
	}
	kind := term.Kind
	if term.File != "" {
		kind += " of " + term.File
	}
	p.Printf("%s  %s\n", p.Paint(bold, term.Name), p.Paint(dim, kind))
	p.wrapped(term.Summary)
	var rows [][]string
	for _, fact := range term.Facts {
		rows = append(rows, []string{strings.ToUpper(fact.Label[:1]) + fact.Label[1:], fact.Text})
	}
	if len(rows) > 0 {
		p.WriteString("\n")
		p.Table("  ", rows)
	}
	for _, name := range slices.Sorted(maps.Keys(term.Example)) {
		p.Printf("\n%s\n%s", p.Paint(bold, "Example: "+name), term.Example[name])
	}
}
