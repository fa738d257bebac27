package report

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/engine"
)

// Inspect shows a person what the hosts make of an asset.
func (p *Printer) Inspect(inspection engine.Inspection) {
	switch {
	case inspection.Skill != nil:
		p.skill(inspection.Skill)
	case inspection.Plugin != nil:
		p.plugin(inspection.Plugin)
	default:
		p.design(inspection.Design)
	}
}

// InspectJSON prints the same on one line, for a program.
func (p *Printer) InspectJSON(inspection engine.Inspection) {
	switch {
	case inspection.Skill != nil:
		p.JSON(inspection.Skill)
	case inspection.Plugin != nil:
		p.JSON(inspection.Plugin)
	default:
		p.JSON(inspection.Design)
	}
}

func (p *Printer) heading(h engine.Heading) {
	title := english.Printable(strings.ReplaceAll(string(h.Kind), "-", " ") + " " + h.Name)
	p.printf("%s  %s\n%s\n\n", p.paint(bold, title), p.paint(dim, english.Printable(h.Path)), h.Verdict)
}
