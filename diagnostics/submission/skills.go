package submission

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/artifact"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"

	markdown "od-lsp/core/skill"
)

var skillGuide = &diagnostics.Rule{
	Name:       "skill-guide",
	Severity:   vocab.Warning,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted skill or template lacks something that Open Design's guide asks of both.",
	Why:        "It asks for `triggers`, a name that is the folder's, and links that stay inside the folder.",
	Bad:        skill(),
	Good:       skill("triggers: [tide table]"),
	Check: on(func(p *diagnostics.Pass) {
		if !hasSoundSkill(p) {
			return
		}
		triggers := p.Skill.Written.Get("triggers")
		if triggers == nil || triggers.Is(tree.List) && len(triggers.Items) == 0 {
			report(p, "triggers", p.Skill.NamePlace(), `Open Design's guide asks for "triggers", the phrases by `+
				"which its search finds the skill. Add that key")
		}
		name, folder := p.Skill.Written.Get("name"), path.Base(p.Folder)
		if repositoryID.MatchString(name.String()) && name.Str != folder && !p.StandsAlone {
			report(p, "name", name.Place, "Open Design's guide asks for the name to be the folder's, %s",
				english.Quote(folder)).SupersededBy("name-differs-from-folder")
		}
		for _, link := range p.Skill.Links {
			if strings.HasPrefix(path.Clean(link.Path), "../") && !markdown.IsExample(p.Skill.File.Place(link.Span)) {
				p.Report(p.Skill.File.Place(link.Span), "Open Design's guide asks for links to stay inside the "+
					"skill's folder, which is all that a run copies").OnceFor("link")
			}
		}
	}, index.SkillHome, index.TemplateHome),
}

func modePlace(p *diagnostics.Pass) text.Place {
	if mode := p.Skill.Written.Get("od", "mode"); mode.Is(tree.String) {
		return mode.Place
	}
	return p.Skill.NamePlace()
}

func adviseOnSkill(p *diagnostics.Pass) {
	mode := p.Skill.Written.Get("od", "mode").String()
	if mode != vocab.UtilityMode && mode != "design-system" {
		report(p, "mode", modePlace(p), "Open Design's guide keeps %s/ for the modes %s and design-system, and puts "+
			"what renders an artifact in %s/", vocab.SkillsFolder, vocab.UtilityMode, vocab.TemplatesFolder)
	}
}

// templateModes are the modes that render something.
var templateModes = slices.DeleteFunc(vocab.Names(vocab.Modes), func(mode string) bool {
	return mode == "design-system"
})

var templateGuide = &diagnostics.Rule{
	Name:       "template-guide",
	Severity:   vocab.Warning,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted design template lacks something that Open Design's guide asks for.",
	Why: "It asks for a mode that renders, an `od.example_prompt`, a kebab-case folder, no picture above 250 KB, and " +
		"an `example.html` whose files exist, with no lorem ipsum, no new CDN, and in a deck no `scrollIntoView`.",
	Bad:  template(`<img src="chart.png">`),
	Good: template(`<h1>Tides</h1>`),
	Check: on(func(p *diagnostics.Pass) {
		if !hasSoundSkill(p) {
			return
		}
		od := p.Skill.Written.Get("od")
		if !slices.Contains(templateModes, od.Get("mode").String()) {
			report(p, "mode", modePlace(p), `Open Design's guide asks that a template's "od.mode" is %s`,
				english.List(templateModes, "or")).SupersededBy("unknown-value", "guessed-mode")
		}
		if od.Get("example_prompt") == nil {
			report(p, "prompt", p.Skill.NamePlace(), `Open Design's guide asks a template for an "od.example_prompt"`)
		}
		if !vocab.KebabName.Fits(path.Base(p.Folder)) {
			report(p, "folder", p.Skill.NamePlace(), "Open Design's guide asks for a folder name of %s",
				vocab.KebabName.Describe)
		}
		if lacks(p, vocab.ExampleFile) && previewsAPage(p) {
			report(p, "example", p.Skill.NamePlace(), "Open Design's guide asks a template for an %s",
				vocab.ExampleFile)
		}
		checkPictures(p)
		if file := p.Files[vocab.ExampleFile]; file != nil {
			checkExample(p, file)
		}
	}, index.TemplateHome),
}

// previewsAPage is false for a template that says that its output is Markdown, say, or a clip.
func previewsAPage(p *diagnostics.Pass) bool {
	return slices.Contains([]string{"", "html", "jsx"}, p.Skill.Written.Get("od", "preview", "type").String())
}

var pictureTypes = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}

func checkPictures(p *diagnostics.Pass) {
	const kilobyte, limit = 1024, 250
	var heavy []string
	p.Listing.WalkFiles("", func(name string, item index.Item) {
		if item.Size > limit*kilobyte && slices.Contains(pictureTypes, strings.ToLower(path.Ext(name))) {
			heavy = append(heavy, name)
		}
	})
	if len(heavy) > 0 {
		finding := p.Report(p.Skill.NamePlace(), "Open Design's guide asks for no picture above about %d KB; shrink %s",
			limit, english.Some(heavy, 3))
		finding.Subjects = heavy
	}
}

var loremIpsum = regexp.MustCompile(`(?i)\blorem\s+ipsum\b`)

func checkExample(p *diagnostics.Pass, file *text.File) {
	if found := matches(loremIpsum, file); len(found) > 0 {
		p.Report(found[0], `Open Design's guide asks for real text in an example, and no "lorem ipsum"`).
			SupersededBy(artifact.FillerCopy.ID)
	}
	if p.Skill.Written.Get("od", "mode").String() == "deck" {
		checkDeckScrolling(p, file)
	}
	for _, resource := range markup.Resources(file.Text) {
		checkResource(p, file.Place(resource.Span), resource.URL)
	}
}

func checkDeckScrolling(p *diagnostics.Pass, file *text.File) {
	if calls := artifact.NewPage(file).Offenders(artifact.ScrollIntoView); len(calls) > 0 {
		p.Report(file.Place(calls[0]), "Open Design's guide asks a deck not to call scrollIntoView, which "+
			"scrolls the app around the preview too").SupersededBy(artifact.ScrollIntoView.ID)
	}
}

// usualHosts are the CDNs that Open Design's own templates load from.
var usualHosts = []string{"fonts.googleapis.com", "fonts.gstatic.com", "cdn.jsdelivr.net", "unpkg.com"}

func checkResource(p *diagnostics.Pass, at text.Place, address string) {
	parsed, err := url.Parse(address)
	if err != nil || strings.ContainsAny(address, "{$") { // a template's own placeholder
		return
	}
	switch {
	case parsed.Host != "" && !slices.Contains(usualHosts, parsed.Hostname()):
		p.Report(at, "Open Design's guide asks for no new CDN, and its templates do not load from %s",
			parsed.Hostname()).OnceFor(parsed.Hostname())
	case parsed.Host == "" && parsed.Scheme == "" && parsed.Path != "" && lacks(p, parsed.Path):
		p.Report(at, "%s does not exist, and Open Design's guide asks for an example that works as it is",
			english.Quote(parsed.Path)).OnceFor("absent")
	}
}

func adviseOnTemplate(p *diagnostics.Pass) {
	at := p.Skill.NamePlace()
	if checklist := p.Files[vocab.ChecklistFile]; checklist == nil || !strings.Contains(checklist.Text, "P0") {
		report(p, "checklist", at, "Open Design's guide asks a template for %s, with checks marked P0",
			vocab.ChecklistFile)
	}
	if lacks(p, vocab.ExampleFile) && !previewsAPage(p) {
		report(p, "example", at, "one of Open Design's guides asks every template for an %s", vocab.ExampleFile)
	}
	if featured := p.Skill.Written.Get("od").Key("featured"); featured != nil {
		report(p, "screenshot", featured.Place, "Open Design's guide asks a featured template for "+
			"docs/screenshots/skills/%s.png", p.Skill.ID())
	}
}
