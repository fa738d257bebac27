package report

import (
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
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
	p.Printf("### %s\n\n**%s.** %s %s\n", rule.Name, severities, rule.Summary, rule.Why)
	p.example("Reported", rule.Bad, nil)
	p.example("Put right", rule.Good, rule.Bad)
}

// example prints the files that differ from those already shown.
func (p *Printer) example(label string, files, shown diagnostics.Example) {
	for _, name := range slices.Sorted(maps.Keys(shown)) {
		if _, kept := files[name]; !kept {
			p.Printf("\n%s: no `%s`.\n", label, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := files[name]
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			p.Printf("\n%s: `%s` is a symbolic link to `%s`.\n", label, name, target)
		} else if content != shown[name] {
			p.Printf("\n%s, `%s`:\n\n", label, name)
			p.codeBlock(strings.TrimPrefix(path.Ext(name), "."), content)
		}
	}
}

// The most that is shown of one file of an example.
const (
	exampleLines = 12
	exampleWidth = 160
)

func (p *Printer) codeBlock(language, content string) {
	p.Printf("```%s\n", language)
	lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	for _, line := range lines[:min(len(lines), exampleLines)] {
		p.Printf("%s\n", english.Shorten(line, exampleWidth))
	}
	if len(lines) > exampleLines {
		p.WriteString("…\n")
	}
	p.WriteString("```\n")
}
