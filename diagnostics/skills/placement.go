package skills

import (
	"path"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const soundSkill = "---\nname: tide\ndescription: Lists the tides.\n---\n"

func move(finding *diagnostics.Finding, safe bool, title, from, to string) {
	finding.OfferChange(safe, title, func() text.Change { return text.Change{Moves: []text.Move{{From: from, To: to}}} })
}

var skillNotDiscovered = &diagnostics.Rule{
	Name:     "skill-not-discovered",
	Severity: vocab.Error,
	Summary:  "A skill lies where its host never looks.",
	Why: "Hosts scan a root one level deep for the exact name `SKILL.md`, and only DeepSeek Harness also takes loose `.md` files. " +
		"It is a warning where some systems or set-ups still find the skill.",
	Bad:  diagnostics.Example{".claude/skills/coast/tide/SKILL.md": soundSkill},
	Good: diagnostics.SkillAt(".claude/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		file, at := p.Skill.File, p.Skill.File.FirstLine()
		root := pathkey.Shown(p.Root.Project, p.Root.Path)
		switch p.Misplacement() {
		case index.WrongCase:
			finding := p.Report(at, "this file must be called %s; where letter case matters, %s never finds it", vocab.SkillFile, p.Owner).ErrorIf(p.Owner != vocab.AgentSkills)
			move(finding, true, "Rename it to "+vocab.SkillFile, file.Path, path.Join(p.Folder, vocab.SkillFile))
		case index.TooDeep:
			p.Report(at, "%s scans %s one level deep, so it never finds this skill; move it to %s/%s", p.Owner, root, root, path.Base(p.Folder))
		case index.LooseFile:
			name := p.Stem()
			if written := p.Skill.Written.Get("name").String(); vocab.KebabName.Fits(written) {
				name = written
			}
			finding := p.Report(at, "only folders count in %s, so this file is never loaded; move it to %s/%s", root, name, vocab.SkillFile)
			move(finding, false, "Move it to "+name+"/"+vocab.SkillFile, file.Path, path.Join(p.Folder, name, vocab.SkillFile))
		case index.OutsideProject:
			p.Report(at, "DeepSeek Harness looks for %s only beside the nearest .git, in %s, so it never finds this skill", root, path.Base(p.Repository)).As(vocab.Warning)
		case index.WellPlaced:
		}
	}),
}

var skillShadowed = &diagnostics.Rule{
	Name:     "skill-shadowed",
	Severity: vocab.Warning,
	Summary:  "Another skill has the same name, and wins.",
	Why:      "The host serves one skill for each name, by the rank of its root and then the order of its folder. A skill that is dropped shadows nothing.",
	Bad:      diagnostics.SkillAt(".agents/skills").And(".dsh/skills/tide/SKILL.md", soundSkill),
	Good:     diagnostics.SkillAt(".dsh/skills"),
	CheckNames: amongSkills(func(p *diagnostics.Pass, catalog *index.Catalog) {
		if winner, shadowed := catalog.Winner(p.Asset); shadowed {
			p.Report(p.Skill.NamePlace(), "%s never serves this skill: %s also has the name %s, and wins; rename or remove one of them",
				p.Owner, pathkey.Shown(winner.Root.Project, winner.Path), english.Quote(winner.Name)).
				See((&text.File{Path: winner.Path}).FirstLine(), "the skill that wins")
		}
	}),
}

var skillOverridden = &diagnostics.Rule{
	Name:     "skill-overridden",
	Severity: vocab.Info,
	Summary:  "The skills manager switches a skill off or on.",
	Why:      "Its override in DeepSeek Harness's home sets both invocation flags, whatever the file says.",
	Bad: diagnostics.SkillAt("~/.dsh/skills").
		And("~/.dsh/dsh-skills-manager/state.json", `{ "version": 1, "overrides": { "dsh": { "tide": { "enabled": false } } } }`+"\n"),
	Good: diagnostics.SkillAt("~/.dsh/skills"),
	CheckNames: amongSkills(func(p *diagnostics.Pass, catalog *index.Catalog) {
		switch enabled, found := catalog.Override(p.Asset); {
		case found && enabled:
			p.Report(p.Skill.NamePlace(), "the skills manager switches this skill on, so both the model and users can call it, whatever its flags say")
		case found:
			p.Report(p.Skill.NamePlace(), "the skills manager switches this skill off, so neither the model nor a user can call it")
		}
	}),
}
