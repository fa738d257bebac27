package report

import (
	"strings"

	"od-lsp/engine"
)

func (p *Printer) skill(view *engine.SkillView) {
	p.heading(view.Heading)
	rows := [][]string{{"", "OPEN DESIGN", "DEEPSEEK HARNESS"}}
	for _, row := range view.Rows {
		rows = append(rows, []string{row.Key, dash(row.OpenDesign), dash(row.Harness)})
	}
	p.table("  ", rows)
	if len(view.SideFiles) > 0 {
		p.printf("\n  Side files that Open Design announces: %s\n", strings.Join(view.SideFiles, ", "))
	}
}
