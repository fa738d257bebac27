package documents

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// uses lists the references of one kind that should lead somewhere.
func uses(p *diagnostics.Pass, wanted func(index.Ref) bool) []index.Ref {
	var refs []index.Ref
	for _, ref := range p.Refs {
		document, _ := p.Document(ref.File)
		if wanted(ref) && !ref.Declares && !ref.Mention && (document.JSON == nil || document.JSON.Understood()) {
			refs = append(refs, ref)
		}
	}
	return refs
}

func usesOf(p *diagnostics.Pass, kind vocab.Ref) []index.Ref {
	return uses(p, func(ref index.Ref) bool { return ref.Kind == kind })
}

func inManifest(p *diagnostics.Pass, ref index.Ref) bool {
	return p.Design != nil && ref.File == p.Files[vocab.ManifestFile]
}

func names(entries []index.Entry) []string {
	var found []string
	for _, entry := range entries {
		if !entry.Planned && !entry.Blank {
			found = append(found, entry.ID())
		}
	}
	return found
}

func create(finding *diagnostics.Finding, title string, file *text.File) {
	finding.OfferChange(false, title, func() text.Change { return text.Change{Creates: []*text.File{file}} })
}

var unknownCraft = &diagnostics.Rule{
	Name:     "unknown-craft",
	Severity: vocab.Warning,
	Summary:  "A craft slug has no file.",
	Why: "Open Design skips it without a word, so its rules never reach the agent. Slugs are looked up in the project's `craft/`, " +
		"or without one in the list that Open Design ships.",
	Bad:  diagnostics.Skill("od:", "  craft:", "    requires: [typograhpy]"),
	Good: diagnostics.Skill("od:", "  craft:", "    requires: [typography]"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		for _, ref := range usesOf(p, vocab.CraftRef) {
			entry, found := catalog.Resolve(vocab.CraftRef, ref.Name, p.Asset)
			switch {
			case found && entry.Blank:
				p.Report(ref.Place, "craft/%s.md is empty, so Open Design skips it", ref.Name)
			case !found || entry.Planned && inManifest(p, ref):
				visible, _ := catalog.Visible(vocab.CraftRef, p.Asset)
				near, question := diagnostics.DidYouMean(vocab.CraftRef, ref.Name, names(visible))
				if !slices.Contains(names(visible), near) {
					near, question = "", ""
				}
				where := "there is no craft/" + english.Shorten(ref.Name, 60) + ".md"
				if visible[0].Path == "" {
					where = "Open Design ships no craft section " + english.Quote(ref.Name)
				}
				loss := "the agent never gets its rules"
				if p.HasCraftLinted() {
					loss += ", and CI fails unless craft/" + vocab.PlannedFile + " lists it"
				} else if p.Submitted() && inManifest(p, ref) {
					loss += ", and Open Design's manifest guard fails"
				}
				finding := p.Report(ref.Place, "%s, so %s%s", where, loss, question).SuggestName(ref.Place, near)
				if root := visible[0].Root; root.Project != "" && vocab.Slug.Fits(ref.Name) {
					create(finding, "Create craft/"+ref.Name+".md", &text.File{Path: path.Join(root.Path, ref.Name+".md"), Text: "# " + english.Title(ref.Name) + "\n"})
				}
			}
		}
	},
}

var plannedCraft = &diagnostics.Rule{
	Name:     "planned-craft",
	Severity: vocab.Hint,
	Summary:  "A craft slug is announced but not yet written.",
	Why:      "Open Design's lint accepts it, and it adds nothing to the prompt until the file exists.",
	Bad:      diagnostics.Skill("od:", "  craft:", "    requires: [pixel-discipline]"),
	Good:     diagnostics.Skill("od:", "  craft:", "    requires: [typography]"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		for _, ref := range usesOf(p, vocab.CraftRef) {
			if entry, _ := catalog.Resolve(vocab.CraftRef, ref.Name, p.Asset); entry.Planned && !inManifest(p, ref) {
				p.Report(ref.Place, "%s is planned and has no file yet, so it adds nothing to the prompt", ref.Name).
					OnceFor("planned")
			}
		}
	},
}

// reportUnknown stays silent where the project has no collection of the kind: the name may be one that the host ships.
func reportUnknown(p *diagnostics.Pass, catalog *index.Catalog, kind vocab.Ref) {
	for _, ref := range usesOf(p, kind) {
		if _, found := catalog.Resolve(kind, ref.Name, p.Asset); found {
			continue
		}
		prefixed := index.UserPrefix + ref.Name
		if _, isUsers := catalog.Resolve(kind, prefixed, p.Asset); isUsers {
			p.Report(ref.Place, "Open Design knows a design system in its data folder only as %s, "+
				"so the plugin runs without this one", english.Quote(prefixed)).SuggestName(ref.Place, prefixed)
			continue
		}
		if visible, complete := catalog.Visible(kind, p.Asset); complete {
			near, question := diagnostics.DidYouMean(kind, ref.Name, names(visible))
			p.Report(ref.Place, "this project has no %s %s, so unless the host has one, the plugin runs without it%s", kind, english.Quote(ref.Name), question).SuggestName(ref.Place, near)
		}
	}
}

var unknownSkill = &diagnostics.Rule{
	Name:     "unknown-skill",
	Severity: vocab.Warning,
	Summary:  "A plugin names a skill that does not exist.",
	Why:      "The run goes ahead with no skill prompt. Where the project has no skills of its own, any name passes. For one that Open Design ships, set `roots.open-design` in the config.",
	Bad:      diagnostics.Plugin(`"context": { "skills": [{ "ref": "tides" }] }`).And("skills/tide/SKILL.md", "---\nname: tide\n---\n"),
	Good:     diagnostics.Plugin(`"context": { "skills": [{ "ref": "tide" }] }`).And("skills/tide/SKILL.md", "---\nname: tide\n---\n"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		reportUnknown(p, catalog, vocab.SkillRef)
	},
}

var unknownDesignSystem = &diagnostics.Rule{
	Name:     "unknown-design-system",
	Severity: vocab.Warning,
	Summary:  "A plugin names a design system that does not exist.",
	Why:      "The run goes ahead without that brand. Where the project has no design systems of its own, any name passes. For one that Open Design ships, set `roots.open-design` in the config.",
	Bad:      diagnostics.Plugin(`"context": { "designSystem": { "ref": "harbour" } }`).And("design-systems/harbor/DESIGN.md", "# Harbor\n"),
	Good:     diagnostics.Plugin(`"context": { "designSystem": { "ref": "harbor" } }`).And("design-systems/harbor/DESIGN.md", "# Harbor\n"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		reportUnknown(p, catalog, vocab.DesignRef)
	},
}

var missingFile = &diagnostics.Rule{
	Name:     "missing-file",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Info},
	Summary:  "A path or a link leads to no file, or to one with other capitals.",
	Why: "No host checks a skill's links or a plugin's paths: the agent cannot open the file, or the gallery shows " +
		"another page. A design system's guard does, which makes it an error there. A link to a licence is " +
		"information. Links in code, URLs, paths outside the asset and files that the skill is told to create are " +
		"left alone.",
	Bad:  diagnostics.Plugin(`"preview": { "entry": "./preview.html" }`),
	Good: diagnostics.Plugin(`"preview": { "entry": "./preview.html" }`).And("plugins/menu/preview.html", "<h1>Menu</h1>\n"),
	Check: func(p *diagnostics.Pass) {
		for _, ref := range uses(p, index.Ref.IsPath) {
			item, spelt, presence := p.Listing.Find(ref.Name)
			isLink, refused := ref.Site == nil, inManifest(p, ref)
			consequence := whenMissing(p, ref)
			switch {
			case presence == index.OtherCase:
				finding := p.Report(ref.Place, "the name on disk is %s, so where case matters %s", english.Quote(spelt), consequence).ErrorIf(refused)
				if before, found := strings.CutSuffix(ref.Text(), path.Clean(ref.Name)); found && (isLink || len(ref.Site.Field.Values) == 0) {
					finding.Fix("Change to "+english.Quote(spelt), ref.Replace(before+spelt))
				}
			case presence == index.Absent && (!isLink || !p.Skill.IsExample(ref.Span)):
				finding := reportAbsent(p, ref, consequence).ErrorIf(refused).OnceFor(path.Clean(ref.Name))
				if isLink && isLegalNotice(ref.Name) {
					finding.As(vocab.Info) // no agent needs it for its work
				}
			case presence == index.Present && refused && item.Kind != index.Symlink && (item.Kind == index.Directory) != (ref.Kind == vocab.FolderRef):
				p.Report(ref.Place, "%s is not a %s, so %s", english.Quote(ref.Name), ref.Kind, consequence).ErrorIf(true)
			}
		}
	},
}

// whenMissing says what follows if a path leads to no file.
func whenMissing(p *diagnostics.Pass, ref index.Ref) string {
	switch {
	case ref.Site == nil:
		return "the agent cannot open it"
	case inManifest(p, ref):
		return "Open Design's manifest guard fails"
	}
	return plugin.UseOf(ref.Site.Path()).WhenLost()
}

func isLegalNotice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(path.Base(name)), ".")
	return slices.Contains([]string{"LICENSE", "LICENCE", "NOTICE", "COPYING"}, stem)
}

func reportAbsent(p *diagnostics.Pass, ref index.Ref, consequence string) *diagnostics.Finding {
	clean := path.Clean(ref.Name)
	folder, _, _ := p.Listing.Find(path.Dir(clean))
	var siblings []string
	for _, item := range folder.Items {
		siblings = append(siblings, item.Name)
	}
	near, question := diagnostics.DidYouMean(ref.Kind, path.Base(clean), siblings)
	if strings.Contains(clean, "*") {
		near, question = "", "; a path here is not a pattern"
	}
	finding := p.Report(ref.Place, "%s does not exist, so %s%s", english.Quote(ref.Name), consequence, question)
	if before, found := strings.CutSuffix(ref.Text(), path.Base(clean)); found && near != "" && vocab.FileSafe.Fits(near) {
		finding.SuggestName(ref.Place, before+near)
	}
	// Only prose can be started for the author: an empty page or picture would hide the problem.
	if path.Ext(clean) == ".md" && !strings.Contains(clean, `\`) {
		title := english.Title(strings.TrimSuffix(path.Base(clean), ".md"))
		create(finding, "Create "+clean, &text.File{Path: path.Join(p.Folder, clean), Text: "# " + title + "\n"})
	}
	return finding
}
