package skills

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const soundSkill = "---\nname: tide\ndescription: Lists the tides.\n---\n"

func move(finding *diagnostics.Finding, safe bool, title, from, to string) {
	change := text.Change{Moves: []text.Move{{From: from, To: to}}}
	finding.OfferChange(safe, title, func() text.Change { return change })
}

var skillNotDiscovered = &diagnostics.Rule{
	Name:     "skill-not-discovered",
	Severity: vocab.Error,
	Also:     orWarning,
	Summary:  "A skill is in or near a host's skill folder, but in a place where the host never looks.",
	Why: "Hosts look for the exact name `SKILL.md`. They differ in how deep they look, and in whether they read " +
		"hidden folders, links and files that have no folder of their own. The finding is a warning if some systems " +
		"or other hosts still find the skill. A skill that is set aside in a folder such as `_archive` or `disabled` " +
		"is not reported.",
	Bad:  diagnostics.Example{".claude/skills/coast/tide/SKILL.md": soundSkill},
	Good: diagnostics.SkillAt(".claude/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		missing := p.Verdicts.Where(func(v index.Verdict) bool { return v.Miss != host.Found })
		if len(missing) > 0 {
			first := missing[0]
			reportMiss(p, first, missing.Where(func(v index.Verdict) bool { return v.Miss == first.Miss }).Hosts())
		}
	}),
}

// reportMiss describes one way of missing the skill, which the hosts share.
func reportMiss(p *diagnostics.Pass, verdict index.Verdict, hosts host.List) {
	file, root := p.Skill.File, pathkey.Shown(verdict.Root.Project, verdict.Root.Path)
	never := neverFind(hosts)
	report := func(format string, args ...any) *diagnostics.Finding {
		return p.Report(file.FirstLine(), format, args...).As(p.SeverityOfLosing(hosts))
	}
	switch verdict.Miss {
	case host.WrongCase:
		if name := path.Base(file.Path); index.IsMisnamedSkill(name) {
			finding := report("this file is called %s and not %s, so %s it", name, vocab.SkillFile, never)
			move(finding, false, "Rename it to "+vocab.SkillFile, file.Path, path.Join(p.Folder, vocab.SkillFile))
			return
		}
		finding := report("this file must be called %s. On a file system where letter case matters, %s it",
			vocab.SkillFile, never)
		move(finding, true, "Rename it to "+vocab.SkillFile, file.Path, path.Join(p.Folder, vocab.SkillFile))
	case host.TooDeep:
		reason := verdict.Root.Explain(verdict.Miss, verdict.Place)
		report("%s this skill, because %s. Move the skill to %s/%s", never, reason, root, path.Base(p.Folder))
	case host.LooseFile:
		name := p.Stem()
		if written := p.Skill.Written.Get("name").String(); vocab.KebabName.Fits(written) {
			name = written
		}
		home := name + "/" + vocab.SkillFile
		finding := report("each skill in %s needs a folder of its own, so %s this file. Move it to %s",
			root, never, home)
		move(finding, false, "Move it to "+home, file.Path, path.Join(p.Folder, home))
	case host.MisspeltRoot:
		misspelt := pathkey.Shown(verdict.Root.Project, verdict.Place.Misspelt)
		finding := report("the folder is called %s and not %s, so %s this skill", misspelt, root, never)
		if strings.EqualFold(verdict.Place.Misspelt, verdict.Root.Path) {
			finding.Message += " on a file system where letter case matters"
			finding.As(vocab.Warning)
		}
	case host.OutsideProject:
		const message = `%s for %s only at the top of the Git repository, in the folder "%s", and so never finds ` +
			"this skill. Move the skill there"
		report(message, hosts.Do("look"), root, path.Base(p.Repository)).As(vocab.Warning)
	default:
		report("%s this skill, because %s", never, verdict.Root.Explain(verdict.Miss, verdict.Place))
	}
}

func neverFind(hosts host.List) string {
	switch {
	case hosts.Has(host.Format):
		return "tools that follow " + host.Format.Name + " may not find"
	case len(hosts) == 1:
		return hosts.String() + " never finds"
	}
	return hosts.String() + " never find"
}

var brokenLink = &diagnostics.Rule{
	Name:     "broken-link",
	Severity: vocab.Warning,
	Also:     orError,
	Summary:  "A symbolic link points to nothing, or was checked out as a text file.",
	Why: "Hosts silently skip such a folder or file. The finding is an error if a host that is known to read the " +
		"folder loses a skill because of it. Git writes a link as a one-line text file when `core.symlinks` is off, " +
		"as it is by default on Windows.",
	Bad:  diagnostics.Example{".claude/skills/tide": "-> ../../skills/tide"},
	Good: diagnostics.SkillAt("skills").And(".claude/skills/tide", "-> ../../skills/tide"),
	Check: func(p *diagnostics.Pass) {
		consequence := "no host finds anything here"
		if certain := p.Verdicts.Certain(); len(certain) > 0 {
			consequence = certain.Hosts().Do("find") + " nothing here"
		}
		wouldLoad := func(v index.Verdict) bool { return wouldBeRead(p.Asset, v) }
		losesSkill := p.Skill == nil && slices.ContainsFunc(p.Verdicts.Certain(), wouldLoad)
		for _, link := range p.BrokenLinks {
			target := english.Shorten(link.Target, 120)
			if !link.IsText {
				const dangling = `this symbolic link points to "%s", %s, so %s. Correct the link, or remove it`
				finding := p.Report(link.File.FirstLine(), dangling, target, link.Fault(), consequence)
				suggestRelinking(p, finding.ErrorIf(losesSkill), link)
				continue
			}
			const message = `this is a symbolic link to "%s" that Git checked out as a text file, so %s. Run "git ` +
				`config core.symlinks true", and check the file out again`
			finding := p.Report(link.File.FirstLine(), message, target, consequence)
			finding.ErrorIf(losesSkill).Formerly("missing-frontmatter", "")
		}
	},
}

// wouldBeRead reports whether a host would take what a broken link stands for, from one of its roots or a plugin.
func wouldBeRead(link *index.Asset, v index.Verdict) bool {
	isLooseFile := path.Ext(link.Key) == ".md" && path.Base(link.Key) != vocab.SkillFile
	if !v.Scanned() {
		return !isLooseFile && link.PluginFolder() != ""
	}
	return !isLooseFile || v.Root.Holds != vocab.SkillRef || v.Host.Scan.LooseFiles
}

var skillShadowed = &diagnostics.Rule{
	Name:     "skill-shadowed",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "Another skill has the same name, and a host uses that one instead.",
	Why: "Most hosts use one skill for each name. They choose by the priority of their skill folders, and then by " +
		"the order of the folders inside. In OpenCode the choice changes from run to run, and Codex keeps both. A " +
		"skill that the host drops does not hide another. If a user's copy overrides a skill that ships with Open " +
		"Design, the severity is info.",
	Bad:  diagnostics.SkillAt(".agents/skills").And(".dsh/skills/tide/SKILL.md", soundSkill),
	Good: diagnostics.SkillAt(".dsh/skills"),
	CheckNames: amongSkills(func(p *diagnostics.Pass, catalog *index.Catalog) {
		for _, verdict := range p.Verdicts {
			winner, shadowed := catalog.Winner(p.Asset, verdict)
			// Authors copy a skill into each host's root, and a host that is only possible may never see both.
			isInUse := verdict.Certain || winner.Root.Path == verdict.Root.Path || !winner.Root.Borrowed
			if shadowed && isInUse {
				reportShadowed(p, verdict, winner, remedyForShadow(p, catalog, verdict, winner))
				return
			}
		}
	}),
}

// remedyForShadow does not tell an author to remove the copy that other hosts serve.
func remedyForShadow(p *diagnostics.Pass, catalog *index.Catalog, verdict index.Verdict, winner index.Entry) string {
	isServing := func(v index.Verdict) bool { return catalog.StatusIn(p.Asset, v).State == index.Loads }
	if winner.Root.Path != verdict.Root.Path && slices.ContainsFunc(p.Verdicts, isServing) {
		return ". Other hosts do use this skill, so make one of the two a link to the other, or rename one"
	}
	return ". Rename or remove one of the two"
}

func reportShadowed(p *diagnostics.Pass, verdict index.Verdict, winner index.Entry, remedy string) {
	message, severity := "%s never uses this skill, because %s also has the name %s "+
		"and takes priority"+remedy, vocab.Warning
	switch {
	case verdict.Host.Clash == host.Race:
		message = "%s uses this skill only in some runs, because %s also has the name %s" + remedy
	case verdict.Root.Source == host.BuiltIn && winner.Root.Source != host.BuiltIn:
		message, severity = "%s runs the user's %s instead of this built-in skill %s", vocab.Info
	case verdict.Host.ResolvesNames && path.Base(verdict.Root.Path) != path.Base(winner.Root.Path):
		// Skills and design templates are listed apart, and share their ids only in a run.
		message = "%s still lists this skill, but a run uses %s, which also has the name %s" + remedy
	}
	other := pathkey.Shown(winner.Root.Project, winner.Path)
	finding := p.Report(p.Skill.NamePlace(), message, verdict.Host, other, english.Quote(winner.Name)).As(severity)
	finding.See((&text.File{Path: winner.Path}).FirstLine(), "the skill that takes priority")
}

var skillOverridden = &diagnostics.Rule{
	Name:     "skill-overridden",
	Severity: vocab.Info,
	Summary:  "A host's settings switch a skill off or on.",
	Why:      "The setting applies whatever the skill's file says. `od-lsp list --host HOST` shows each skill's state.",
	Bad: diagnostics.SkillAt("~/.dsh/skills").And("~/.dsh/dsh-skills-manager/state.json",
		`{ "version": 1, "overrides": { "dsh": { "tide": { "enabled": false } } } }`+"\n"),
	Good: diagnostics.SkillAt("~/.dsh/skills"),
	CheckNames: amongSkills(func(p *diagnostics.Pass, catalog *index.Catalog) {
		for _, verdict := range p.Verdicts {
			status := catalog.StatusIn(p.Asset, verdict)
			switch status.State {
			case index.SwitchedOn:
				const message = "%s switches this skill on, so in %s both the model and users can call it, whatever " +
					"its frontmatter says"
				p.Report(p.Skill.NamePlace(), message, status.Switch.Where, verdict.Host)
			case index.SwitchedOff:
				const message = "%s switches this skill off, so in %s neither the model nor a user can call it"
				p.Report(p.Skill.NamePlace(), message, status.Switch.Where, verdict.Host)
			default:
			}
		}
	}),
}
