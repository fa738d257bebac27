package skills

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/layout"
)

// Print writes the view for a person.
func (view *SkillView) Print(p *layout.Page) {
	heading := view.Heading
	heading.Verdict = strings.Join(layout.Wrap(english.Printable(describeTargets(view.Targets)), layout.Width), "\n")
	heading.PrintHeading(p)

	var rows [][2]string
	for _, each := range view.Hosts {
		label := each.Host.Title()
		if each.Role != "" {
			label += " *"
		}
		rows = append(rows, [2]string{label, strings.Join(append([]string{each.Verdict}, each.Notes...), "; ")})
	}
	p.WrappedTable("", rows)
	p.WrappedTable("\n", append(valueRows(view.Values), keyRows(view.Keys)...))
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

// describeTargets says which hosts are starred, and why.
func describeTargets(targets []Target) string {
	var sentences []string
	for len(targets) > 0 {
		first := targets[0]
		var hosts host.List
		for len(targets) > 0 && targets[0].Why == first.Why && targets[0].Certain == first.Certain {
			hosts = append(hosts, host.ByID(targets[0].Host))
			targets = targets[1:]
		}
		lead := "For "
		if !first.Certain {
			lead = "Possibly for "
		}
		sentences = append(sentences, lead+hosts.Brief()+" (*): "+first.Why+".")
	}
	return strings.Join(sentences, " ")
}

// valueRows gives a value in full only where the hosts differ.
func valueRows(values []SkillValue) [][2]string {
	const agreedWidth = 70
	var rows [][2]string
	for _, value := range values {
		if len(value.Variants) == 1 {
			rows = append(rows, [2]string{value.Label, layout.Cut(cmp.Or(value.Variants[0].Value, "(empty)"), agreedWidth)})
			continue
		}
		label := value.Label
		for _, variant := range value.Variants {
			var hosts host.List
			for _, id := range variant.Hosts {
				hosts = append(hosts, host.ByID(id))
			}
			rows = append(rows, [2]string{label, hosts.String() + ": " + cmp.Or(variant.Value, "(empty)")})
			label = ""
		}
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
