package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/engine"
)

// pageWidth is the most columns that a skill's view takes.
const pageWidth = 100

func (p *Printer) skill(view *engine.SkillView) {
	heading := view.Heading
	heading.Verdict = strings.Join(wrap(english.Printable(describeTargets(view.Targets)), pageWidth), "\n")
	p.heading(heading)

	var rows [][2]string
	for _, each := range view.Hosts {
		label := each.Host.Title()
		if each.Role != "" {
			label += " *"
		}
		rows = append(rows, [2]string{label, strings.Join(append([]string{each.Verdict}, each.Notes...), "; ")})
	}
	p.wrappedTable("", rows)
	p.wrappedTable("\n", append(valueRows(view.Values), keyRows(view.Keys)...))
	p.wrappedTable("\n  In Open Design's registry\n", keyRows(view.Registry))
	if len(view.SideFiles) > 0 {
		p.wrappedTable("\n", [][2]string{{"Side files that Open Design announces", strings.Join(view.SideFiles, ", ")}})
	}
	p.wrappedTable("\n  In Open Design's artifact linter\n", lintRows(view.ArtifactLint))
}

func lintRows(lint engine.ArtifactLint) [][2]string {
	var rows [][2]string
	for _, page := range slices.Sorted(maps.Keys(lint)) {
		rows = append(rows, [2]string{page, cmp.Or(strings.Join(lint[page], ", "), "no findings")})
	}
	return rows
}

// describeTargets says which hosts are starred, and why.
func describeTargets(targets []engine.Target) string {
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
func valueRows(values []engine.SkillValue) [][2]string {
	const agreedWidth = 70
	var rows [][2]string
	for _, value := range values {
		if len(value.Variants) == 1 {
			rows = append(rows, [2]string{value.Label, cut(cmp.Or(value.Variants[0].Value, "(empty)"), agreedWidth)})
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

func keyRows(keys []engine.SkillKey) [][2]string {
	var rows [][2]string
	for _, key := range keys {
		rows = append(rows, [2]string{key.Key, key.Effect})
	}
	return rows
}

// wrappedTable prints labels and texts within pageWidth, after a lead. It prints nothing for no rows.
func (p *Printer) wrappedTable(lead string, rows [][2]string) {
	const indent, gap, widestLabel = "  ", 2, 40
	if len(rows) == 0 {
		return
	}
	p.WriteString(lead)
	labelWidth := 0
	for i := range rows {
		rows[i][0] = cut(english.Printable(rows[i][0]), widestLabel)
		labelWidth = max(labelWidth, columns(rows[i][0])+gap)
	}
	for _, row := range rows {
		label := row[0]
		for _, line := range wrap(english.Printable(row[1]), pageWidth-len(indent)-labelWidth) {
			p.printf("%s%s%s\n", indent, pad(label, labelWidth), line)
			label = ""
		}
	}
}

// fitting is how many bytes of a text fit in some columns.
func fitting(s string, width int) int {
	for i, r := range s {
		width -= columns(string(r))
		if width < 0 {
			return i
		}
	}
	return len(s)
}

func cut(s string, width int) string {
	if fitting(s, width) == len(s) {
		return s
	}
	return s[:fitting(s, width-1)] + "…"
}

// wrap breaks text at blanks, or anywhere in a word that is too long for a line.
func wrap(s string, width int) []string {
	var lines []string
	for {
		end := fitting(s, width)
		if end == len(s) {
			return append(lines, s)
		}
		if blank := strings.LastIndexByte(s[:end+1], ' '); blank > end/2 {
			end = blank
		}
		lines = append(lines, s[:end])
		s = strings.TrimLeft(s[end:], " ")
	}
}
