package skills

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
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

var invalidName = &diagnostics.Rule{
	Name:     "invalid-name",
	Severity: vocab.Error,
	Also:     orWarningOrNote,
	Summary:  "A skill's name is empty, retired, or not in kebab case.",
	Why: "DeepSeek Harness drops a skill whose name is not lower-case letters and digits joined by single hyphens, " +
		"and Copilot CLI drops one whose name is not plain ASCII. If all of the skill's hosts accept the name, the " +
		"severity is info.",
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
	isRetired := p.ForOpenDesign() && vocab.SkillAliases[name] != ""
	return name != "" && !catalog.Rival(p.Asset, name) && !isRetired
}

func checkName(p *diagnostics.Pass, catalog *index.Catalog) {
	name := p.Skill.Written.Get("name")
	if !p.Skill.Sound() || !name.Is(tree.String) {
		return
	}
	if successor := vocab.SkillAliases[name.Str]; successor != "" && p.InOpenDesignRegistry() {
		const message = "%q is a retired name: Open Design lists this skill, but runs the skill %q instead. Choose " +
			"another name"
		p.Report(name.Place, message, name.Str, successor).As(vocab.Warning)
	}
	if vocab.KebabName.Fits(name.Str) {
		return
	}
	harm := p.Harm(index.AtKey("name", host.BadName, host.MissingField))
	severity, trouble := harm.Severity, strings.TrimPrefix(harm.Reason, "its name ")+", so "+harm.String()
	if len(harm.Dropping) == 0 {
		if !p.VerdictOf(host.Format).Has(host.BadName) && name.Str != "" {
			return
		}
		severity = vocab.Info
		trouble = fmt.Sprintf("is not %s, which %s requires, though %s it",
			vocab.KebabName.Describe, host.Format, p.Verdicts.Hosts().Do("accept"))
	}
	finding := p.Report(name.Place, "the name %s %s", english.Quote(name.Str), trouble).As(severity)
	// Where the skill loads today, its name may be in use.
	isUnused := len(p.Verdicts.Keeping()) == 0 && severity == vocab.Error
	for _, kebab := range []string{english.Kebab(name.Str), p.DefaultName()} {
		if vocab.KebabName.Fits(kebab) && isFree(p, catalog, kebab) {
			safe := isUnused && english.SameWord(kebab, name.Str)
			finding.Offer(safe, "Change to "+english.Quote(kebab), setName(p, kebab)...)
			return
		}
	}
}

var nameDiffersFromFolder = &diagnostics.Rule{
	Name:     "name-differs-from-folder",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A skill's name differs from the name of its folder.",
	Why: "Some hosts call a skill by its `name` and some by its folder's name, and the Agent Skills format requires " +
		"that the two match. A copied skill often keeps its old name. Only a skill in one of a host's skill folders " +
		"is reported. In Open Design's folders, and in a plain `skills` folder, the severity is info.",
	Bad:        skillFile(".agents/skills", "---\nname: ferry\ndescription: Lists the tides.\n---\n"),
	Good:       diagnostics.SkillAt(".agents/skills"),
	Check:      beforeScan(checkFolder),
	CheckNames: amongSkills(checkFolder),
}

func checkFolder(p *diagnostics.Pass, catalog *index.Catalog) {
	name, folder := p.Skill.Written.Get("name"), path.Base(p.Key)
	isEntry := !p.IsFile() && p.InRoot(vocab.SkillRef)
	if !p.Skill.Sound() || !isEntry || !vocab.KebabName.Fits(name.String()) || name.Str == folder {
		return
	}
	const message = "this skill is called %s, but its folder is called %s. Tools that follow the Agent Skills format " +
		"require the two to match, so rename one of them"
	finding := p.Report(name.Place, message, english.Quote(name.Str), english.Quote(folder))
	isInAgentsRoot := func(v index.Verdict) bool { return v.Scanned() && !v.Host.HasOwnFormat }
	if !slices.ContainsFunc(p.Verdicts, isInAgentsRoot) {
		finding.As(vocab.Info)
	}
	if vocab.KebabName.Fits(folder) && isFree(p, catalog, folder) {
		finding.Suggest("Change the name to "+english.Quote(folder), setName(p, folder)...)
	}
	if isFree(p, catalog, name.Str) { // this keeps whatever calls the skill by its name
		renamed := path.Join(path.Dir(p.Key), name.Str)
		move(finding, false, "Rename the folder to "+english.Quote(name.Str), p.Key, renamed)
	}
}
