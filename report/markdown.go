package report

import "strings"

func code(s string) string { return "`" + s + "`" }

func (p *Printer) section(title string) { p.Printf("\n## %s\n", title) }

func (p *Printer) paragraph(text string) { p.Printf("\n%s\n", text) }

func (p *Printer) tableHead(titles ...string) {
	p.WriteString("\n")
	p.tableRow(titles...)
	p.Printf("%s|\n", strings.Repeat("|---", len(titles)))
}

func (p *Printer) tableRow(cells ...string) {
	for _, cell := range cells {
		p.Printf("| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	p.WriteString("|\n")
}
