package index

import (
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/host"
)

// longestGlance is as much as a narrow editor shows of a lens.
const longestGlance = 80

// Glance gives an asset's fate in its targets in one short line. Paths are shown relative to a folder.
func Glance(statuses []Status, from string) string {
	type group struct {
		state State
		words string
		hosts host.List
	}
	var groups []group
	for _, status := range statuses {
		words := status.Describe(from)
		if status.Caveat != "" {
			words += ", " + status.Caveat
		}
		// Hosts word one mistake differently, and the first reason is enough here.
		isAlike := func(g group) bool { return g.words == words || g.state == Dropped && status.State == Dropped }
		if i := slices.IndexFunc(groups, isAlike); i >= 0 {
			groups[i].hosts = append(groups[i].hosts, status.Host)
		} else {
			groups = append(groups, group{status.State, words, host.List{status.Host}})
		}
	}
	slices.SortStableFunc(groups, func(x, y group) int {
		return slices.Index(worstFirst, x.state) - slices.Index(worstFirst, y.state)
	})
	var full, bare []string
	for _, each := range groups {
		fate, _, _ := strings.Cut(each.words, ": ")
		full = append(full, fateIn(each.hosts, each.words))
		bare = append(bare, fateIn(each.hosts, fate))
	}
	line := strings.Join(full, " · ")
	if len(groups) > 1 && utf8.RuneCountInString(line) > longestGlance {
		return strings.Join(bare, " · ") // a finding gives the reason
	}
	return line
}

// fateIn names the hosts. Many are named last, so that a narrow editor cuts off names and not the fate.
func fateIn(hosts host.List, fate string) string {
	brief := hosts.Brief()
	if names := hosts.String(); names != brief {
		return brief + ": " + fate + " (" + names + ")"
	}
	return brief + ": " + fate
}
