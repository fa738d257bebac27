package skills

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"od-lsp/core/layout"
	"od-lsp/kinds/prompts"
)

// Print writes the view for a person.
func (view *SkillView) Print(p *layout.Page) {
	prompts.PrintHosts(p, view.Heading, view.Targets, view.Hosts)
	p.WrappedTable("\n", append(prompts.ValueRows(view.Hosts), writtenRows(view.Keys)...))
	p.WrappedTable("\n  In Open Design's registry\n", keyRows(view.Registry))
	if len(view.SideFiles) > 0 {
		p.WrappedTable("\n", [][2]string{{"Side files that Open Design announces", strings.Join(view.SideFiles, ", ")}})
	}
	p.WrappedTable("\n  In Open Design's artifact linter\n", lintRows(view.ArtifactLint))
}

func lintRows(lint ArtifactLint) [][2]string {
	var rows [][2]string
	for _, page := range slices.Sorted(maps.Keys(lint)) {
		rows = append(rows, [2]string{page, cmp.Or(strings.Join(lint[page], ", "), "no findings")})
	}
	return rows
}

func keyRows(keys []SkillKey) [][2]string {
	var rows [][2]string
	for _, key := range keys {
		rows = append(rows, [2]string{key.Key, key.Effect})
	}
	return rows
}

func writtenRows(keys []SkillKey) [][2]string {
	var rows [][2]string
	for _, key := range keys {
		value := key.Value
		if key.IsIgnored {
			value += " (none of its hosts reads this key)"
		}
		rows = append(rows, [2]string{key.Key, value})
	}
	return rows
}
