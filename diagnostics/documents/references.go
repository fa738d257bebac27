package documents

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// uses lists the references of one kind that should lead somewhere.
func uses(p *diagnostics.Pass, wanted func(index.Ref) bool) []index.Ref {
	var refs []index.Ref
	for _, ref := range p.Refs {
		if !wanted(ref) || ref.Declares || ref.Mention {
			continue
		}
		document, _ := p.Document(ref.File)
		if document.JSON == nil || document.JSON.Understood() {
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

// offerPage offers to start a Markdown file with a title made from its name.
func offerPage(finding *diagnostics.Finding, title, key string) {
	heading := english.Title(strings.TrimSuffix(path.Base(key), ".md"))
	finding.OfferChange(false, title, func() text.Change {
		return text.Change{Creates: []*text.File{{Path: key, Text: "# " + heading + "\n"}}}
	}).OnlyOnRequest()
}

var unknownCraft = &diagnostics.Rule{
	Name:     "unknown-craft",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error},
	Summary:  "An asset names a craft section (a file of design rules in `craft/`) that does not exist.",
	Why: "Open Design silently skips the name, so the agent never gets those rules. Names are looked up in the " +
		"project's `craft/` folder or, if there is none, among the sections that ship with Open Design. The finding " +
		"is an error in a submission from a checkout.",
	Bad:  diagnostics.Skill("od:", "  craft:", "    requires: [typograhpy]"),
	Good: diagnostics.Skill("od:", "  craft:", "    requires: [typography]"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		for _, ref := range usesOf(p, vocab.CraftRef) {
			entry, found := catalog.Resolve(vocab.CraftRef, ref.Name, p.Asset)
			switch {
			case found && entry.Blank:
				p.Report(ref.Place, "craft/%s.md is empty, so Open Design skips it", ref.Name)
			case !found || entry.Planned && inManifest(p, ref):
				reportUnknownCraft(p, catalog, ref)
			}
		}
	},
}

func reportUnknownCraft(p *diagnostics.Pass, catalog *index.Catalog, ref index.Ref) {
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
	isLinted, isGuarded := p.HasCraftLinted(ref.File), p.Submitted() && inManifest(p, ref)
	if isLinted {
		loss += ", and Open Design's CI fails unless craft/" + vocab.PlannedFile + " lists it"
	} else if isGuarded {
		loss += ", and a pull request to Open Design would fail its manifest check"
	}
	finding := p.Report(ref.Place, "%s, so %s%s", where, loss, question).SuggestName(ref.Place, near)
	finding.ErrorIf(p.Checkout != "" && (isLinted || isGuarded))
	root := visible[0].Root
	if root.Project != "" && vocab.Slug.Fits(ref.Name) {
		finding.OfferChange(false, "Create craft/"+ref.Name+".md", func() text.Change {
			skeleton := vocab.CraftSkeleton(english.Title(ref.Name))
			return text.Change{Creates: []*text.File{{Path: path.Join(root.Path, ref.Name+".md"), Text: skeleton}}}
		})
	}
}

var plannedCraft = &diagnostics.Rule{
	Name:     "planned-craft",
	Severity: vocab.Hint,
	Summary:  "An asset names a craft section that is planned but not yet written.",
	Why:      "Open Design's own check accepts the name, but it adds nothing to the prompt until the file exists.",
	Bad:      diagnostics.Skill("od:", "  craft:", "    requires: [pixel-discipline]"),
	Good:     diagnostics.Skill("od:", "  craft:", "    requires: [typography]"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		for _, ref := range usesOf(p, vocab.CraftRef) {
			entry, _ := catalog.Resolve(vocab.CraftRef, ref.Name, p.Asset)
			if entry.Planned && !inManifest(p, ref) {
				p.Report(ref.Place, "Open Design has announced the craft section (a file of design rules) %q but has "+
					"not written it yet, so it adds nothing to the prompt. Keep the name to get the rules later, "+
					"or remove it", ref.Name).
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
			p.Report(ref.Place, "a design system in Open Design's data folder must be named as %s, so the plugin "+
				"runs without this one", english.Quote(prefixed)).SuggestName(ref.Place, prefixed)
			continue
		}
		if visible, complete := catalog.Visible(kind, p.Asset); complete {
			near, question := diagnostics.DidYouMean(kind, ref.Name, names(visible))
			p.Report(ref.Place, "this project has no %s called %s, so the plugin runs without it, unless the user's "+
				"Open Design has one%s",
				kind, english.Quote(ref.Name), question).SuggestName(ref.Place, near)
		}
	}
}

const shippedAdvice = "For one that Open Design ships, set `roots.open-design` in the config."

func pluginWithSkill(name string) diagnostics.Example {
	return diagnostics.Plugin(`"context": { "skills": [{ "ref": "`+name+`" }] }`).
		And("skills/tide/SKILL.md", "---\nname: tide\n---\n")
}

var unknownSkill = &diagnostics.Rule{
	Name:     "unknown-skill",
	Severity: vocab.Warning,
	Summary:  "A plugin names a skill that does not exist.",
	Why: "The run continues with no skill prompt. If the project has no skills of its own, no name is reported. " +
		shippedAdvice,
	Bad:  pluginWithSkill("tides"),
	Good: pluginWithSkill("tide"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		reportUnknown(p, catalog, vocab.SkillRef)
	},
}

func pluginWithBrand(name string) diagnostics.Example {
	return diagnostics.Plugin(`"context": { "designSystem": { "ref": "`+name+`" } }`).
		And("design-systems/harbor/DESIGN.md", "# Harbor\n")
}

var unknownDesignSystem = &diagnostics.Rule{
	Name:     "unknown-design-system",
	Severity: vocab.Warning,
	Summary:  "A plugin names a design system that does not exist.",
	Why: "The run continues without that design system. If the project has no design systems of its own, no name is " +
		"reported. " + shippedAdvice,
	Bad:  pluginWithBrand("harbour"),
	Good: pluginWithBrand("harbor"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		reportUnknown(p, catalog, vocab.DesignRef)
	},
}
