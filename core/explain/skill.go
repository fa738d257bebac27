package explain

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
)

// Limits sets the length of a key's text against the limit of each target that has one.
func Limits(asset *index.Asset, key string) []string {
	var lines []string
	for _, verdict := range asset.Verdicts {
		for _, limit := range verdict.Limits {
			if limit.Key == key {
				lines = append(lines, describeLimit(verdict, limit))
			}
		}
	}
	return lines
}

func describeLimit(verdict index.Verdict, limit host.Limit) string {
	line := fmt.Sprintf("%s: %d of %d characters", verdict.Host.Title(), limit.Length, limit.Max)
	i := slices.IndexFunc(verdict.Faults, index.AtKey(limit.Key, host.TooLong))
	switch {
	case i < 0:
		return line
	case verdict.Faults[i].Drops:
		return line + "; it drops the skill"
	}
	return line + "; it " + Literal(verdict.Faults[i].Words)
}

// Verdicts says what each host does with a skill, the targets first. Open Design is there only as a target.
func Verdicts(catalog *index.Catalog, asset *index.Asset) []string {
	targets := asset.Verdicts.Hosts()
	others := host.All.Where(func(h *host.Host) bool { return !targets.Has(h) && !h.HasOwnFormat })
	var lines []string
	for _, each := range slices.Concat(targets, others) {
		verdict := asset.VerdictOf(each)
		parts := []string{catalog.StatusIn(asset, verdict).Describe(asset.Project())}
		if verdict.Dropped() == "" {
			parts = append(parts, verdict.Notes()...)
		}
		name := each.Title()
		if targets.Has(each) {
			name = "**" + name + "**"
		}
		lines = append(lines, name+": "+Literal(strings.Join(parts, "; ")))
	}
	return lines
}
