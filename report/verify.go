package report

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/verify"
)

// Verified prints where a daemon and the model differ, and what was compared.
func (p *Printer) Verified(verified verify.Result) {
	for _, remark := range verified.Notes {
		p.remark(p.Paint(blue, "note"), remark)
	}
	for _, remark := range verified.Differences {
		p.remark(p.Paint(red, "difference"), remark)
	}
	if len(verified.Notes)+len(verified.Differences) > 0 {
		p.WriteString("\n")
	}
	outcome := "they agree"
	if verified.IsPartial() {
		outcome += " on these. The notes above say what was not compared"
	}
	if len(verified.Differences) > 0 {
		outcome = english.Count(len(verified.Differences), "difference")
	}
	daemon := english.Printable("Open Design " + english.Shorten(verified.Version, 40) + " at " + verified.URL)
	p.Printf("Compared %s with %s: %s.\n", comparedInWords(verified.Compared), daemon, outcome)
}

func (p *Printer) remark(label string, remark verify.Remark) {
	parts := []string{label, english.Printable(remark.Message)}
	if remark.Subject != "" {
		parts = []string{label, english.Printable(remark.Subject), parts[1]}
	}
	if remark.Path != "" {
		p.Printf("%s: ", p.Paint(bold, english.Printable(remark.Path)))
	}
	p.Printf("%s %s\n", strings.Join(parts, ": "), p.Paint(dim, "["+remark.Code+"]"))
}

func comparedInWords(compared verify.Compared) string {
	var parts []string
	add := func(count int, noun string) {
		if count > 0 {
			parts = append(parts, english.Count(count, noun))
		}
	}
	add(compared.Skills, "skill")
	add(compared.Templates, "design template")
	add(compared.DesignSystems, "design system")
	add(compared.Craft, "craft section")
	add(compared.Plugins, "plugin")
	return english.List(parts, "and")
}
