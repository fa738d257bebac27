package skills

import (
	"path"
	"regexp"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func setName(p *diagnostics.Pass, name string) []text.Edit {
	entry, _ := p.Skill.Written.Entry("name")
	if style := entry.Value.Style; style == tree.Single || style == tree.Double {
		return []text.Edit{entry.Value.Content().Replace(name)}
	}
	return diagnostics.Possible(frontmatter.SetValue(entry, tree.NewString(name)))
}

// formatName is what the format's own validator takes: lower-case letters of any script.
var formatName = regexp.MustCompile(`^[\p{Ll}\p{Lo}\pN]+(-[\p{Ll}\p{Lo}\pN]+)*$`)

var invalidName = &diagnostics.Rule{
	Name:     "invalid-name",
	Severity: vocab.Error,
	Summary:  "A skill's name is empty, retired, or not in kebab case.",
	Why: "DeepSeek Harness drops a skill whose name is not lower-case letters and digits joined by single hyphens. " +
		"Where the owner loads it anyway, this is a warning.",
	Bad:        skillFile(".dsh/skills", "---\nname: Tide_Table\ndescription: Lists the tides.\n---\n"),
	Good:       diagnostics.SkillAt(".dsh/skills"),
	Check:      beforeScan(checkName),
	CheckNames: amongSkills(checkName),
}

// beforeScan gives a finding at once, where only its fixes depend on the names of other skills.
func beforeScan(check func(*diagnostics.Pass, *index.Catalog)) func(*diagnostics.Pass) {
	return onSkill(func(p *diagnostics.Pass) {
		if p.Provisional {
			check(p, &index.Catalog{})
		}
	})
}

// isFree reports whether a skill could take a name and be served by it.
func isFree(p *diagnostics.Pass, catalog *index.Catalog, name string) bool {
	return name != "" && !catalog.Rival(p.Asset, name) && (p.Owner != vocab.OpenDesign || vocab.SkillAliases[name] == "")
}

func checkName(p *diagnostics.Pass, catalog *index.Catalog) {
	if !p.Skill.Sound() {
		return
	}
	name := p.Skill.Written.Get("name")
	if successor := vocab.SkillAliases[name.String()]; successor != "" && p.Owner == vocab.OpenDesign && p.InRoot(vocab.SkillRef) {
		p.Report(name.Place, "%s is a retired id: Open Design lists this skill, but runs %s in its place", name.Str, successor).As(vocab.Warning)
	}
	if !name.Is(tree.String) || vocab.KebabName.Fits(name.Str) {
		return
	}
	consequence := "DeepSeek Harness drops the skill"
	if p.Owner != vocab.DSH {
		consequence = "strict hosts such as DeepSeek Harness drop the skill, though " + p.Owner.String() + " accepts the name"
	}
	if p.Owner == vocab.AgentSkills {
		if formatName.MatchString(name.Str) {
			return
		}
		consequence = "tools that follow the Agent Skills format may refuse the skill"
	}
	finding := p.Report(name.Place, "the name %s is not %s, so %s",
		english.Quote(name.Str), vocab.KebabName.Describe, consequence)
	finding.ErrorIf(p.Owner == vocab.DSH)
	for _, kebab := range []string{english.Kebab(name.Str), p.DefaultName()} {
		if vocab.KebabName.Fits(kebab) && isFree(p, catalog, kebab) {
			// Where the skill loads today, its name may be in use.
			safe := p.Owner == vocab.DSH && english.SameWord(kebab, name.Str)
			finding.Offer(safe, "Change to "+english.Quote(kebab), setName(p, kebab)...)
			return
		}
	}
}

var nameDiffersFromFolder = &diagnostics.Rule{
	Name:       "name-differs-from-folder",
	Severity:   vocab.Warning,
	Summary:    "A skill in a root is not named after its folder.",
	Why:        "It is called by its name and not by its folder's, and the Agent Skills format demands that the two match. A copied skill often keeps its old name.",
	Bad:        skillFile(".agents/skills", "---\nname: ferry\ndescription: Lists the tides.\n---\n"),
	Good:       diagnostics.SkillAt(".agents/skills"),
	Check:      beforeScan(checkFolder),
	CheckNames: amongSkills(checkFolder),
}

func checkFolder(p *diagnostics.Pass, catalog *index.Catalog) {
	name, folder := p.Skill.Written.Get("name"), path.Base(p.Key)
	if !p.Skill.Sound() || p.IsFile() || !p.InRoot(vocab.SkillRef) || !vocab.KebabName.Fits(name.String()) || name.Str == folder {
		return
	}
	finding := p.Report(name.Place, "this skill is called %s and its folder %s; tools that follow the Agent Skills format want the two to match",
		english.Quote(name.Str), english.Quote(folder))
	if vocab.KebabName.Fits(folder) && isFree(p, catalog, folder) {
		finding.Suggest("Change the name to "+english.Quote(folder), setName(p, folder)...)
	}
	if isFree(p, catalog, name.Str) { // this keeps whatever calls the skill by its name
		move(finding, false, "Rename the folder to "+english.Quote(name.Str), p.Key, path.Join(path.Dir(p.Key), name.Str))
	}
}
