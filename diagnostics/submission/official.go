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
			report(p, "publishedAt", p.Plugin.NamePlace(), "a plugin that ships with Open Design needs a "+
				`"publishedAt" date, %s`, ciFails)
		} else if date.Is(tree.String) && !vocab.Date.Accepts(date) {
			p.Report(date.Place, `"publishedAt" is not %s, %s`, vocab.Date.Describe, ciFails)
		}
		descriptions := []*tree.Node{root.Get("description")}
		for _, locale := range root.Get("description_i18n").Live() {
			descriptions = append(descriptions, locale.Value)
		}
		for _, description := range descriptions {
			if joined := joinLines(description.String()); joined != description.String() {
				p.Report(description.Place, "this description has a line break inside a paragraph, %s",
					ciFails).OnceFor("break").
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
	Also:       []vocab.Severity{vocab.Error},
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A new bundled atom or scenario must be added to a test.",
	Why: "One of Open Design's tests lists the folders of the bundled atoms and scenarios, and fails on any other. " +
		"Inside a checkout od-lsp reads that test, and the finding is an error.",
	Bad:  pluginAt("plugins/"+vocab.OfficialFolder+"/scenarios/menu", published),
	Good: pluginAt(officialExample, published),
	Check: onOfficial(func(p *diagnostics.Pass) {
		tier, folder := p.OfficialTier(), path.Base(p.Folder)
		if !slices.Contains([]string{"atoms", "scenarios"}, tier) {
			return
		}
		roster := "apps/daemon/tests/plugins-bundled-" + tier + "-roster.test.ts"
		listed, isDecided := stringsIn(p, roster)
		if isDecided && slices.Contains(listed, folder) || !isDecided && vocab.IsBundledPlugin(folder) {
			return
		}
		p.Report(p.Plugin.NamePlace(), "Open Design's CI fails unless %s lists the new folder %s",
			roster, english.Quote(folder)).ErrorIf(isDecided)
	}),
}

// stringsIn lists the string literals of a script in the checkout. It fails outside one, or if the script is not there.
func stringsIn(p *diagnostics.Pass, name string) (literals []string, found bool) {
	if p.Checkout == "" {
		return nil, false
	}
	script, err := p.Disk.Read(path.Join(p.Checkout, name))
	if err != nil {
		return nil, false
	}
	for _, literal := range stringLiteral.FindAllStringSubmatch(lineComment.ReplaceAllString(script.Text, ""), -1) {
		literals = append(literals, literal[1])
	}
	return literals, true
}
