package designs

import (
	"path"

	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var incompletePackage = &diagnostics.Rule{
	Name:     "incomplete-package",
	Severity: vocab.Warning,
	Summary:  "A design system is not listed, or part of it is never loaded.",
	Why: "The catalogue needs a readable `DESIGN.md` and a plain folder name, which are errors, and loads a fixture only if the manifest names it. " +
		"A missing fixture breaks only the upstream repository's guard, and is information.",
	Bad:  withFixture("--bg: #fff;", ":root { --bg: #fff; }\nbody { margin: 0; }"),
	Good: withFixture("--bg: #fff;", ":root { --bg: #fff; }\nbody { margin: 0; }").And(examplePackage+"DESIGN.md", "# Harbor\n"),
	Check: onPackage(func(p *diagnostics.Pass) {
		d, top := p.Design, p.DesignFile().FirstLine()
		declares := func(key string) bool { return d.Manifest.Get("files", key) != nil } // then the missing file is the finding
		switch {
		case d.Prose == nil && !declares("design"):
			prose := &text.File{Path: path.Join(p.Folder, vocab.ProseFile), Text: "# " + english.Title(d.ID) + "\n"}
			p.Report(top, "there is no %s beside this file, so Open Design never lists the design system", vocab.ProseFile).As(vocab.Error).
				OfferChange(false, "Create "+vocab.ProseFile, func() text.Change { return text.Change{Creates: []*text.File{prose}} })
		case d.Prose != nil && d.Prose.Header.Crash != nil:
			p.Report(d.Prose.File.Place(*d.Prose.Header.Crash), "Open Design's frontmatter reader fails on a key inside a list, so it never lists the design system").As(vocab.Error)
		case p.InRoot(vocab.DesignRef) && !vocab.FileSafe.Fits(d.ID):
			p.Report(top, "Open Design lists this design system but loads none of its files: the folder's name must be %s", vocab.FileSafe.Describe).As(vocab.Error)
		}
		switch {
		case d.Tokens != nil && d.Fixture == nil && !declares("components"):
			p.Report(top, "there is no %s, so agents get no sample components, and Open Design's pairing guard fails", vocab.FixtureFile).As(vocab.Info)
		case d.Fixture == nil:
		case d.Tokens == nil && !declares("tokens"):
			p.Report(d.Fixture.File.FirstLine(), "there is no %s beside this fixture, so agents get no tokens", vocab.TokensFile)
		case d.UsesManifest() && !declares("components"):
			p.Report(d.Manifest.Root.Key("files").Place, "files.components is absent, so Open Design never loads %s", vocab.FixtureFile)
		case d.Fixture.Block.Found && !d.Fixture.HasStyles():
			p.Report(d.Fixture.File.FirstLine(), "this fixture styles nothing in a <style> element, so Open Design's extraction guard fails").As(vocab.Info)
		}
	}),
}

var manifestConflict = &diagnostics.Rule{
	Name:     "manifest-conflict",
	Severity: vocab.Error,
	Summary:  "A design system's manifest contradicts its folder or itself.",
	Why:      "The manifest guard fails. With an id that is not the folder's name, or a repeated runtime file, the catalogue also ignores the manifest without a word.",
	Bad:      withManifest("harbour", " }"),
	Good:     withManifest("harbor", " }"),
	Check: onPackage(func(p *diagnostics.Pass) {
		m := p.Design.Manifest
		if m == nil || !m.Understood() {
			return
		}
		if id := m.Get("id"); vocab.KebabName.Fits(id.String()) && id.Str != p.Design.ID {
			finding := p.Report(id.Content(), "the id must be the folder's name, %s, or Open Design's catalogue ignores the whole manifest", english.Quote(p.Design.ID))
			if vocab.KebabName.Fits(p.Design.ID) {
				finding.SuggestName(id.Content(), p.Design.ID)
			}
		}
		for _, repeated := range m.RepeatedRuntimeFiles() {
			p.Report(repeated.Content(), "the four runtime files must differ, or Open Design's catalogue ignores the whole manifest")
		}
		const fails = "so Open Design's manifest guard fails"
		applied := text.Set(tree.Texts(m.Get("craft", "applies").Strings()))
		for _, exempt := range m.Get("craft", "exemptions").Strings() {
			if applied[exempt.Str] {
				p.Report(exempt.Content(), "%s is both applied and exempted, %s", english.Quote(exempt.Str), fails)
			}
		}
		if mode := m.Get("importMode"); m.Get("source", "type").String() != "bundled" {
			sources := m.Get("sourceFiles")
			if mode.String() == "hybrid" && sources == nil {
				p.Report(mode.Content(), "this hybrid import has no sourceFiles, %s", fails)
			} else if mode.String() == "verbatim" && (sources.Get("tokens") == nil || sources.Get("snippets") == nil) {
				p.Report(mode.Content(), "this verbatim import lacks sourceFiles.tokens or sourceFiles.snippets, %s", fails)
			}
		}
		for _, source := range m.JSONSources() {
			if file := p.Files[source.Str]; file != nil && !p.Design.IsJSON(file) {
				p.Report(source.Content(), "%s is not JSON, %s", english.Quote(source.Str), fails)
			}
		}
	}),
}

var packageQuality = &diagnostics.Rule{
	Name:     "package-quality",
	Severity: vocab.Warning,
	Summary:  "A package has opted in to the quality guard and does not meet it.",
	Why:      "Any of `usage`, `componentsManifest`, `preview` and `sourceFiles` switches the whole guard on in Open Design's repository.",
	Bad:      withManifest("harbor", ` }, "usage": "USAGE.md"`),
	Good:     withManifest("harbor", " }"),
	Check: onPackage(func(p *diagnostics.Pass) {
		if trigger := p.Design.QualityTrigger(); trigger != nil {
			if gaps := p.Design.QualityGaps(); len(gaps) > 0 {
				p.Report(trigger.Place, "%s switches on Open Design's package-quality guard, which also wants %s", trigger.Str, english.List(gaps, "and"))
			}
		}
	}),
}
