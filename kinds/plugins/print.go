package plugins

import (
	"cmp"
	"fmt"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/layout"
)

// Print writes the view for a person.
func (view *PluginView) Print(p *layout.Page) {
	view.PrintHeading(p)
	if !view.Loads {
		return
	}
	p.Printf("  Pipeline (%s): %s\n", english.Printable(view.TaskKind), english.Printable(view.Outline))
	if view.Pipeline != nil {
		printStages(p, view.Pipeline.Stages)
	}
	printInputs(p, view.Inputs)
	printSurfaces(p, view.Surfaces)
	p.WriteString("\n")
	skill, card := "none", "no card"
	if view.Skill != nil {
		skill = *view.Skill
	}
	if view.Card != nil {
		card = string(*view.Card)
	}
	p.Table("  ", [][]string{
		{"Skill that the agent gets", skill},
		{"The gallery shows", card},
		{"Capabilities", strings.Join(view.CapabilitiesRequired, ", ")},
		{"Must be granted if the source is untrusted", cmp.Or(strings.Join(view.RestrictedGrants, ", "), "nothing")},
		{"Digest", view.Digest},
	})
}

func printStages(p *layout.Page, stages []Stage) {
	var rows [][]string
	for i, stage := range stages {
		loop := ""
		if stage.Repeat && stage.Until != nil {
			loop = "repeats until " + *stage.Until + "; " + stage.Outlook
		}
		atoms := strings.Join(stage.Atoms, ", ")
		rows = append(rows, []string{fmt.Sprint(i+1, "."), stage.ID, string(stage.Origin), atoms, loop})
	}
	p.Table("    ", rows)
}

func printInputs(p *layout.Page, inputs []Input) {
	var rows [][]string
	for _, input := range inputs {
		need, fallback := "optional", "no default"
		if input.Required {
			need = "required"
		}
		if input.Default != nil {
			fallback = "default " + english.Shorten(input.Default.JSON(""), 60)
		}
		rows = append(rows, []string{input.Name, input.Type, need, fallback})
	}
	printSection(p, "Inputs", rows)
}

func printSurfaces(p *layout.Page, surfaces []Surface) {
	var rows [][]string
	for _, surface := range surfaces {
		when := "asked before all stages"
		if !surface.Shown {
			when = "never asked, because no stage " + english.Quote(*surface.Stage) + " runs"
		} else if surface.Stage != nil {
			when = "asked in stage " + english.Quote(*surface.Stage)
		}
		rows = append(rows, []string{surface.ID, surface.Kind, "answer kept for the " + surface.Persist, when})
	}
	printSection(p, "Surfaces", rows)
}

func printSection(p *layout.Page, title string, rows [][]string) {
	if len(rows) > 0 {
		p.Printf("\n  %s:\n", title)
		p.Table("    ", rows)
	}
}
