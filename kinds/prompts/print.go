package prompts

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/layout"
)

// PrintHosts writes the heading, a line for each target, and one for all the other hosts.
func PrintHosts(p *layout.Page, heading index.Heading, targets []Target, hosts []HostView) {
	heading.Verdict = strings.Join(layout.Wrap(english.Printable(describeTargets(targets)), layout.Width), "\n")
	heading.PrintHeading(p)
	var rows [][2]string
	var others []HostView
	for _, each := range hosts {
		if each.Role == "" {
			others = append(others, each)
			continue
		}
		sentences := append([]string{each.Verdict}, each.Notes...)
		rows = append(rows, [2]string{each.Host.Title(), strings.Join(sentences, ". The host ")})
	}
	if len(others) > 0 {
		rows = append(rows, [2]string{"Other hosts", describeOthers(others)})
	}
	p.WrappedTable("", rows)
}

// describeOthers groups the hosts that are no targets by what they do with the file.
func describeOthers(others []HostView) string {
	var using, losing, waiting host.List
	for _, each := range others {
		switch each.State {
		case index.NotInstalled:
			waiting = append(waiting, each.Host)
		case index.Loads, index.SwitchedOn:
			using = append(using, each.Host)
		default:
			losing = append(losing, each.Host)
		}
	}
	var sentences []string
	if len(using) > 0 {
		sentences = append(sentences, using.Do("load")+" it too.")
	}
	if len(losing) > 0 {
		sentences = append(sentences, losing.String()+" would not use it.")
	}
	if len(waiting) > 0 {
		sentences = append(sentences, waiting.Brief()+" would load it once installed.")
	}
	return strings.Join(sentences, " ")
}

// describeTargets says for which hosts the file is checked, and why.
func describeTargets(targets []Target) string {
	var sentences []string
	for len(targets) > 0 {
		first := targets[0]
		var hosts host.List
		for len(targets) > 0 && targets[0].Why == first.Why && targets[0].Certain == first.Certain {
			hosts = append(hosts, host.ByID(targets[0].Host))
			targets = targets[1:]
		}
		whom := hosts.Brief()
		if !first.Certain {
			whom += ", which may read it"
		}
		sentences = append(sentences, "Checked for "+whom+", because "+first.Why+".")
	}
	return strings.Join(sentences, " ")
}

// ValueRows shows what the targets get. It gives a value in full only where they differ.
func ValueRows(hosts []HostView) [][2]string {
	const agreedWidth = 70
	var rows [][2]string
	isOther := func(each HostView) bool { return each.Role == "" }
	for _, value := range CompareValues(slices.DeleteFunc(slices.Clone(hosts), isOther)) {
		if len(value.Variants) == 1 {
			agreed := cmp.Or(value.Variants[0].Value, "(empty)")
			if value.Label != calledBy {
				agreed = layout.Cut(agreed, agreedWidth)
			}
			rows = append(rows, [2]string{value.Label, agreed})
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
