package submission

import (
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"

	markdown "od-lsp/core/skill"
)

var websiteBuildFails = &diagnostics.Rule{
	Name:       "website-build-fails",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted Markdown file breaks the build of Open Design's website.",
	Why: "The website renders each `SKILL.md`, `DESIGN*.md` and craft file. Its build fails on an image that does " +
		"not exist, on frontmatter that is not valid YAML, and on a locale under `i18n` that is not a map.",
	Bad:  skill("i18n:", "  de: Gezeiten"),
	Good: skill("i18n:", "  de:", "    name: Gezeiten"),
	Check: on(func(p *diagnostics.Pass) {
		for _, name := range slices.Sorted(maps.Keys(p.Files)) {
			if isRendered(p, name) {
				checkImages(p, p.Files[name])
				checkWebsiteHeader(p, p.Files[name])
			}
		}
	}),
}

// isRendered reports whether the website makes a page of one of the asset's files.
func isRendered(p *diagnostics.Pass, name string) bool {
	switch p.Home() {
	case index.SkillHome, index.TemplateHome:
		return name == vocab.SkillFile
	case index.DesignHome:
		isProse, _ := path.Match("DESIGN*.md", name)
		return isProse
	default:
		return p.Craft != nil
	}
}

func checkImages(p *diagnostics.Pass, file *text.File) {
	for _, link := range markdown.ImagesIn(file, frontmatter.Find(file, frontmatter.Registry).Body) {
		// A path that leaves a lone asset leads into a checkout that is not here.
		isKnown := p.Checkout != "" || !strings.HasPrefix(path.Clean(link.Path), "../")
		if isKnown && !isFileOf(p, link.Path) {
			p.Report(file.Place(link.Span), "the image %s does not exist, so the build of Open Design's website fails",
				english.Quote(link.Path)).SupersededBy("missing-file")
		}
	}
}

// isFileOf minds capitals even where the disk does not, since CI runs on Linux.
func isFileOf(p *diagnostics.Pass, name string) bool {
	key := path.Join(p.Folder, name)
	return p.Disk.List(path.Dir(key)).Has(path.Base(key))
}

func checkWebsiteHeader(p *diagnostics.Pass, file *text.File) {
	header := frontmatter.Parse(file)
	if header.Found && header.Problem != nil {
		if p.Skill == nil || file != p.Skill.File { // a skill's is judged with the rest of its frontmatter
			p.Report(file.Place(header.Problem.Span), "this frontmatter is not valid YAML, so the build of "+
				"Open Design's website fails")
		}
		return
	}
	translations, found := header.Root.Entry("i18n")
	if found && !translations.Value.Is(tree.Map) {
		reportWebsiteType(p, translations.Key.Place, "i18n", tree.Map)
	}
	for _, locale := range translations.Value.Live() {
		if !locale.Value.Is(tree.Map) {
			reportWebsiteType(p, locale.Key.Place, `each locale under "i18n"`, tree.Map)
		}
	}
}
