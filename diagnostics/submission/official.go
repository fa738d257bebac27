package submission

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const (
	officialExample = "plugins/" + vocab.OfficialFolder + "/examples/menu"
	published       = `"publishedAt": "2026-03-02"`
)

// onOfficial runs a check for a plugin that Open Design would ship.
func onOfficial(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return on(func(p *diagnostics.Pass) {
		if p.OfficialTier() != "" && p.Plugin != nil && p.Plugin.Sidecar.Valid() {
			check(p)
		}
	})
}

var officialMetadata = &diagnostics.Rule{
	Name:       "official-metadata",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A bundled plugin has no date, or a line break in its description.",
	Why: "Tests of everything under `plugins/_official` want a `publishedAt` that parses as a date, " +
		"and descriptions that are not wrapped by hand. A blank line between paragraphs is allowed.",
	Bad:  pluginAt(officialExample),
	Good: pluginAt(officialExample, published),
	Check: onOfficial(func(p *diagnostics.Pass) {
		root := p.Plugin.Sidecar.Root
		date := root.Get("publishedAt")
		if date == nil {
			report(p, "publishedAt", p.Plugin.NamePlace(), "a bundled plugin needs publishedAt, %s", ciFails)
		} else if date.Is(tree.String) && !vocab.Date.Accepts(date) {
			p.Report(date.Place, "publishedAt is not %s, %s", vocab.Date.Describe, ciFails)
		}
		descriptions := []*tree.Node{root.Get("description")}
		for _, locale := range root.Get("description_i18n").Live() {
			descriptions = append(descriptions, locale.Value)
		}
		for _, description := range descriptions {
			if joined := joinLines(description.String()); joined != description.String() {
				p.Report(description.Place, "this description has a lone line break, %s", ciFails).OnceFor("break").
					Suggest("Join the lines", description.Replace(tree.NewString(joined).JSON("")).Smallest())
			}
		}
	}),
}

// joinLines puts a space for each line break that has no other beside it.
func joinLines(description string) string {
	joined := []byte(description)
	for i := range joined {
		inBlankLine := strings.HasSuffix(description[:i], "\n") || strings.HasPrefix(description[i+1:], "\n")
		if joined[i] == '\n' && !inBlankLine {
			joined[i] = ' '
		}
	}
	return string(joined)
}

var missingFromRoster = &diagnostics.Rule{
	Name:       "missing-from-roster",
	Severity:   vocab.Warning,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A new bundled atom or scenario must be added to a test.",
	Why: "A roster test lists the folders of each of the two tiers, and fails on any other. " +
		"od-lsp does not read it.",
	Bad:  pluginAt("plugins/"+vocab.OfficialFolder+"/scenarios/menu", published),
	Good: pluginAt(officialExample, published),
	Check: onOfficial(func(p *diagnostics.Pass) {
		tier, folder := p.OfficialTier(), path.Base(p.Folder)
		if slices.Contains([]string{"atoms", "scenarios"}, tier) && !vocab.IsBundledPlugin(folder) {
			p.Report(p.Plugin.NamePlace(), "Open Design's CI fails unless apps/daemon/tests/"+
				"plugins-bundled-%s-roster.test.ts lists the new folder %s", tier, english.Quote(folder))
		}
	}),
}
