package report

import (
	"strings"

	"od-lsp/diagnostics"
	"od-lsp/glossary"
)

// Rules prints one line for each rule.
func (p *Printer) Rules(list glossary.RuleList) {
	var rows [][]string
	for _, rule := range list.Rules {
		rows = append(rows, []string{rule.Name, strings.Join(rule.Severities, "/"), rule.Summary})
	}
	p.Table("", rows)
}

// Explain prints a rule's section of the reference.
func (p *Printer) Explain(rule *diagnostics.Rule) {
	severities := rule.DescribeSeverities()
	severities = strings.ToUpper(severities[:1]) + severities[1:]
	p.Printf("### %s\n**%s.** %s %s\n", rule.Name, severities, rule.Summary, rule.Why)
	if len(rule.Bad) == 0 {
		return
	}
	p.WriteString("```text\n")
	p.example("Incorrect", differences(rule.Bad, rule.Good))
	p.example("Correct", differences(rule.Good, rule.Bad))
	p.WriteString("```\n")
}
