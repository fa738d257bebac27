package submission

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const (
	categorised = "\n> Category: Travel\n"
	whitePage   = "--bg: #fff;"
)

func onPackage(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return on(func(p *diagnostics.Pass) {
		if p.Design != nil {
			check(p)
		}
	})
}

var packageFailsCI = &diagnostics.Rule{
	Name:       "package-fails-ci",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted design system loads, but fails Open Design's CI.",
	Why: "A test requires a plain folder name and a `> Category:` line in `DESIGN.md`, even if there is a manifest. " +
		"Other checks require both `tokens.css` and `components.html`.",
	Bad:  designSystem("", whitePage),
	Good: designSystem(categorised, whitePage),
	Check: func(p *diagnostics.Pass) {
		d := p.Design
		if d == nil {
			if p.Home() == index.DesignHome && p.Checkout != "" && lacks(p, vocab.ProseFile) && p.Stem()[0] != '_' {
				checkBareFolder(p, vocab.ProseFile)
			}
			return
		}
		if !strings.HasPrefix(d.ID, "_") && !repositoryID.MatchString(d.ID) {
			report(p, "folder", assetPlace(p), "the folder's name, %s, is not %s, %s",
				english.Quote(d.ID), describeID, ciFails)
		}
		if d.Prose != nil && !d.Prose.HasCategoryLine() {
			reportNoCategory(p)
		}
		if d.Tokens == nil && d.Fixture == nil && d.Manifest.Get("files", "tokens") == nil {
			report(p, "files", assetPlace(p), "there is no %s and no %s, so Open Design's CI fails. Add both files",
				vocab.TokensFile, vocab.FixtureFile)
		}
	},
}

var title = regexp.MustCompile(`(?m)^\x{FEFF}?#[ \t][^\r\n]*`)

func reportNoCategory(p *diagnostics.Pass) {
	file := p.Design.Prose.File
	finding := report(p, "category", file.FirstLine(), `this file has no "> Category:" line, %s, even if the `+
		"manifest has a category",
		ciFails)
	category := p.Design.Manifest.Get("category").String()
	body := p.Design.Prose.Header.Body
	if heading := title.FindStringIndex(file.Text[body:]); heading != nil && category != "" {
		finding.Suggest("Add the manifest's category", file.Insert(body+heading[1], "\n\n> Category: "+category))
	}
}

var brandExtension = &diagnostics.Rule{
	Name:       "brand-extension",
	Severity:   vocab.Warning,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted design system has a token that only `extra-tokens` allows.",
	Why: "Open Design's CI goes by its own list, `BRAND_EXTENSIONS` in `" + vocab.TokenSchema + "`, " +
		"which od-lsp does not read.",
	Bad: designSystem(categorised, "--sand: #dcb;").
		And(vocab.ConfigFile, "submit: true\nextra-tokens:\n  harbor: [--sand]\n"),
	Good: designSystem(categorised, whitePage),
	Check: onPackage(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		if t == nil {
			return
		}
		for _, v := range t.Variables {
			onlyByConfig := p.Design.Layer(v.Name, nil) == nil && slices.Contains(p.ExtraTokens(), v.Name)
			if onlyByConfig && t.Block.Body.Covers(v.NameSpan) {
				p.Report(t.File.Place(v.NameSpan), `Open Design's CI fails unless "BRAND_EXTENSIONS" in %s lists the `+
					"token %s. Add it there",
					vocab.TokenSchema, v.Name).OnceFor("list")
			}
		}
	}),
}

const wantedSections = 7

func described(manifestKeys string) diagnostics.Example {
	manifest := `{ "schemaVersion": "` + vocab.ManifestVersion + `", "id": "harbor", "name": "Harbor",
  "category": "Travel", "source": { "type": "bundled", "origin": "Original work" }, ` + manifestKeys + `
  "files": { "design": "DESIGN.md", "tokens": "tokens.css", "components": "components.html" } }
`
	prose := categorised
	for _, topic := range []string{"Theme", "Colour", "Type", "Layout", "Parts", "Motion", "Voice"} {
		prose += "## " + topic + "\nCalm.\n"
	}
	return designSystem(prose, whitePage).And(examplePackage+vocab.ManifestFile, manifest)
}

var designGuide = &diagnostics.Rule{
	Name:       "design-system-guide",
	Severity:   vocab.Warning,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted design system lacks something that Open Design's guide asks for.",
	Why: "The guide asks for a manifest with a description and an origin, seven filled sections in `DESIGN.md`, and " +
		"a `components.html` that styles `:focus-visible` and uses neither `ease-in` nor `scale(0)`.",
	Bad:  described(""),
	Good: described(`"description": "Calm pages for a ferry line.",`),
	Check: onPackage(func(p *diagnostics.Pass) {
		checkManifestDescribes(p, p.Design.Manifest)
		if prose := p.Design.Prose; prose != nil {
			// An empty section is a finding of its own.
			if count := len(markup.Sections(prose.File.Text, prose.Header.Body)); count < wantedSections {
				report(p, "sections", prose.File.FirstLine(), `Open Design's guide asks for %d "##" sections with `+
					"content, and this file has %d", wantedSections, count)
			}
		}
		if p.Design.Fixture != nil {
			checkFixtureManners(p, p.Design.Fixture)
		}
	}),
}

func checkManifestDescribes(p *diagnostics.Pass, m *design.Manifest) {
	if m == nil {
		report(p, "manifest", assetPlace(p), "Open Design's guide asks for a %s, with a description and a source",
			vocab.ManifestFile)
		return
	}
	if !m.Fits() {
		return // that is an error already
	}
	if m.Get("description") == nil {
		report(p, "description", m.Get("name").Place, "Open Design's guide asks for a description in the manifest")
	}
	if m.Get("source", "type").String() == "bundled" && m.Get("source", "origin") == nil {
		report(p, "origin", m.Root.Key("source").Place, "Open Design's guide asks where the brand came from. Say so "+
			`in "source.origin"`)
	}
}

var (
	harshMotion = regexp.MustCompile(`\bease-in\b-?|\bscale\(\s*0\s*\)`)
	animates    = regexp.MustCompile(`\b(?:transition|animation)[a-z-]*\s*:`)
)

// styles is the CSS of a fixture, without comments.
func styles(f *design.Fixture) string {
	var all strings.Builder
	for _, span := range slices.Concat(f.Page.Styles, f.Page.Attributes) {
		all.WriteString(css.StripComments(f.File.Slice(span)) + "\n")
	}
	return all.String()
}

func checkFixtureManners(p *diagnostics.Pass, f *design.Fixture) {
	sheet := styles(f)
	if !strings.Contains(sheet, ":focus-visible") {
		report(p, "focus", f.File.FirstLine(), `Open Design's guide asks for a ":focus-visible" style in `+
			"components.html")
	}
	for _, at := range matches(harshMotion, f.File) {
		inStyle := slices.ContainsFunc(f.Page.Styles, func(style text.Span) bool { return style.Covers(at.Span) })
		if inStyle && !strings.HasSuffix(at.Text(), "-") && !inComment(at) { // ease-in-out is another curve
			p.Report(at, `Open Design's guide asks that components.html does not use "%s"`,
				at.Text()).OnceFor(at.Text())
		}
	}
}

func inComment(at text.Place) bool {
	before := at.File.Text[:at.Span.Start]
	return strings.LastIndex(before, "/*") > strings.LastIndex(before, "*/")
}

func adviseOnDesign(p *diagnostics.Pass) {
	if f := p.Design.Fixture; f != nil {
		if sheet := styles(f); animates.MatchString(sheet) && !strings.Contains(sheet, "prefers-reduced-motion") {
			report(p, "reduced motion", f.File.FirstLine(), "this page has animation, so Open Design's guide asks "+
				`for a "prefers-reduced-motion" rule`)
		}
	}
	report(p, "translations", assetPlace(p), "Open Design's guide asks for a summary of %s, and for its category, in "+
		"apps/web/src/i18n/content.ts and each content.<locale>.ts; no test checks this", english.Quote(p.Design.ID))
}
