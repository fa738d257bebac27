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
	p.WriteString("\n")
	skill, card := "none", "no card"
	if view.Skill != nil {
		skill = *view.Skill
	}
	if view.Card != nil {
		card = string(*view.Card)
	}
	p.Table("  ", [][]string{
		{"Skill that reaches the agent", skill},
		{"The gallery shows", card},
		{"Capabilities", strings.Join(view.CapabilitiesRequired, ", ")},
		{"A restricted install must grant", cmp.Or(strings.Join(view.RestrictedGrants, ", "), "nothing")},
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
