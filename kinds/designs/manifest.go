package designs

import (
	"path"

	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const styledRoot = ":root { --bg: #fff; }\nbody { margin: 0; }"

var incompletePackage = &diagnostics.Rule{
	Name:       "incomplete-package",
	Severity:   vocab.Warning,
	Also:       []vocab.Severity{vocab.Error, vocab.Info},
	Submission: diagnostics.FailsCI,
	Summary:    "A design system is not listed, or part of it is never loaded.",
	Why: "The catalogue needs a readable `DESIGN.md` and a plain folder name; without them the finding is an error. " +
		"It loads `components.html` only if the manifest names it. A missing `components.html` fails only a pull " +
		"request to Open Design, and is reported as info.",
	Bad:  withFixture("--bg: #fff;", styledRoot),
	Good: withFixture("--bg: #fff;", styledRoot).And(examplePackage+"DESIGN.md", "# Harbor\n"),
	Check: onPackage(func(p *diagnostics.Pass) {
		checkListed(p)
		checkPairing(p)
	}),
}

// declares reports whether the manifest names one of the main files. If that file is absent, that is the finding.
func declares(p *diagnostics.Pass, key string) bool {
	return p.Design.Manifest.Get("files", key) != nil
}

func checkListed(p *diagnostics.Pass) {
	d, top := p.Design, p.DesignFile().FirstLine()
	switch {
	case d.Prose == nil && !declares(p, "design"):
		prose := &text.File{Path: path.Join(p.Folder, vocab.ProseFile), Text: "# " + english.Title(d.ID) + "\n"}
		create := func() text.Change { return text.Change{Creates: []*text.File{prose}} }
		p.Report(top, "there is no %s beside this file, so Open Design never lists the design system", vocab.ProseFile).
			As(vocab.Error).OfferChange(false, "Create "+vocab.ProseFile, create).OnlyOnRequest()
	case d.Prose != nil && d.Prose.Header.Crash != nil:
		p.Report(d.Prose.File.Place(*d.Prose.Header.Crash), "Open Design's frontmatter reader fails on a key inside "+
			"a list, so it never lists the design system").As(vocab.Error)
	case p.InRoot(vocab.DesignRef) && !vocab.FileSafe.Fits(d.ID):
		p.Report(top, "Open Design lists this design system but loads none of its files: the folder's name must be %s",
			vocab.FileSafe.Describe).As(vocab.Error)
	}
}

func checkPairing(p *diagnostics.Pass) {
	d := p.Design
	switch {
	case d.Tokens != nil && d.Fixture == nil && !declares(p, "components"):
		finding := p.Report(p.DesignFile().FirstLine(), "there is no %s, so agents get no sample components, and "+
			`a pull request to Open Design would fail; "od-lsp sync --complete" writes one`, vocab.FixtureFile)
		p.Enforced(finding.As(vocab.Info))
	case d.Fixture == nil:
	case d.Tokens == nil && !declares(p, "tokens"):
		p.Report(d.Fixture.File.FirstLine(), "there is no %s beside this file, so agents get no tokens",
			vocab.TokensFile)
	default:
		checkFixtureIsUsed(p)
	}
}

func checkFixtureIsUsed(p *diagnostics.Pass) {
	d := p.Design
	if d.UsesManifest() && !declares(p, "components") {
		p.Report(d.Manifest.Root.Key("files").Place, `"files" has no "components", so Open Design never loads %s; `+
			`add "components": %[1]q`, vocab.FixtureFile).As(vocab.Warning)
	}
	if d.Fixture.Block.Found && !d.Fixture.HasStyles() {
		finding := p.Report(d.Fixture.File.FirstLine(), "this page has no CSS rule for a component in a <style> "+
			"element, %s", failsPullRequest+"component extraction check")
		p.Enforced(finding.As(vocab.Info))
	}
}

const manifestIgnored = "Open Design's catalogue ignores the whole manifest"

var manifestConflict = &diagnostics.Rule{
	Name:     "manifest-conflict",
	Severity: vocab.Error,
	Summary:  "A design system's manifest contradicts its folder or itself.",
	Why: "Open Design's manifest check fails. With an id that is not the folder's name, or a repeated runtime file, " +
		"the catalogue also silently ignores the manifest. A wrong id also removes every component from the prompt.",
	Bad:  withManifest("harbour", " }"),
	Good: withManifest("harbor", " }"),
	Check: onPackage(func(p *diagnostics.Pass) {
		m := p.Design.Manifest
		if m == nil || !m.Understood() {
			return
		}
		checkID(p, m.Get("id"))
		for _, repeated := range m.RepeatedRuntimeFiles() {
			p.Report(repeated.Content(), `"runtime" names this file twice, so %s; give each key its own file`,
				manifestIgnored)
		}
		applied := text.Set(tree.Texts(m.Get("craft", "applies").Strings()))
		for _, exempt := range m.Get("craft", "exemptions").Strings() {
			if applied[exempt.Str] {
				p.Report(exempt.Content(), `%s is in both "applies" and "exemptions", %s`,
					english.Quote(exempt.Str), failsManifestGuard)
			}
		}
		if m.Get("source", "type").String() != "bundled" {
			checkImportMode(p, m.Get("importMode"), m.Get("sourceFiles"))
		}
		for _, source := range m.JSONSources() {
			if file := p.Files[source.Str]; file != nil && !p.Design.IsJSON(file) {
				p.Report(source.Content(), "%s is not JSON, %s", english.Quote(source.Str), failsManifestGuard)
			}
		}
	}),
}

func checkID(p *diagnostics.Pass, id *tree.Node) {
	folder := p.Design.ID
	if !vocab.KebabName.Fits(id.String()) || id.Str == folder {
		return
	}
	finding := p.Report(id.Content(), "the id must be the folder's name, %s. Otherwise %s, and "+
		"the model is told of no component", english.Quote(folder), manifestIgnored)
	if vocab.KebabName.Fits(folder) {
		finding.SuggestName(id.Content(), folder)
	}
}

func checkImportMode(p *diagnostics.Pass, mode, sources *tree.Node) {
	keepsSource := sources.Get("tokens") != nil && sources.Get("snippets") != nil
	switch {
	case mode.String() == "hybrid" && sources == nil:
		p.Report(mode.Content(), `the mode "hybrid" needs "sourceFiles", which is missing, %s`, failsManifestGuard)
	case mode.String() == "verbatim" && !keepsSource:
		p.Report(mode.Content(), `the mode "verbatim" needs both "tokens" and "snippets" in "sourceFiles", %s`,
			failsManifestGuard)
	}
}

var packageQuality = &diagnostics.Rule{
	Name:       "package-quality",
	Severity:   vocab.Warning,
	Submission: diagnostics.FailsCI,
	Summary: "A design system's manifest switches on Open Design's package quality check, and the design system " +
		"does not pass it.",
	Why: "Any of `usage`, `componentsManifest`, `preview` and `sourceFiles` switches the whole check on in Open " +
		"Design's repository.",
	Bad:  withManifest("harbor", ` }, "usage": "USAGE.md"`),
	Good: withManifest("harbor", " }"),
	Check: onPackage(func(p *diagnostics.Pass) {
		trigger := p.Design.QualityTrigger()
		if trigger == nil {
			return
		}
		if gaps := p.Design.QualityGaps(); len(gaps) > 0 {
			p.Report(trigger.Place, "because the manifest has %q, a pull request to Open Design must pass its "+
				"package quality check, which also requires %s", trigger.Str, english.List(gaps, "and"))
		}
	}),
}
