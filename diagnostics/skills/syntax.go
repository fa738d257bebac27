package skills

import (
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// syntaxCost says whether frontmatter that is not sound leaves the owner with nothing, and what happens, in words.
func syntaxCost(p *diagnostics.Pass) (fatal bool, words string) {
	s := p.Skill
	strictDrops := p.DroppedBy(vocab.AgentSkills) != ""
	switch {
	case p.Owner == vocab.DSH && p.DroppedBy(vocab.DSH) != "":
		return true, "DeepSeek Harness drops the skill"
	case p.Owner == vocab.AgentSkills && strictDrops:
		return true, "Tools that follow the Agent Skills format refuse the skill"
	case p.Owner != vocab.DSH && !s.Lines.Found && s.Fence != nil, p.Owner == vocab.OpenDesign && len(s.Lines.Root.Entries) == 0:
		// `od plugin validate` passes whatever the SKILL.md beside a manifest holds.
		return p.Plugin == nil, p.Owner.String() + " reads none of these fields"
	case p.Owner == vocab.OpenDesign && s.Lines.Crash != nil:
		return true, "Open Design's reader fails, and it drops the skill"
	case strictDrops:
		return false, p.Owner.String() + " loads this skill, but strict YAML hosts such as DeepSeek Harness drop it"
	}
	return false, "Hosts do not all read this as it is meant"
}

var missingFrontmatter = &diagnostics.Rule{
	Name:     "missing-frontmatter",
	Severity: vocab.Error,
	Summary:  "A skill has no frontmatter with keys.",
	Why:      "DeepSeek Harness drops it. Open Design and Claude Code load it under its folder's name with no description, which is a warning.",
	Bad:      skillFile(".dsh/skills", "# Tides\n"),
	Good:     diagnostics.SkillAt(".dsh/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		s, file := p.Skill, p.Skill.File
		if s.Fence != nil || len(s.Slips) > 0 || s.Sound() {
			return
		}
		name, _ := frontmatter.Scalar(p.DefaultName())
		description, _ := frontmatter.Scalar(s.DraftDescription())
		keys := "name: " + name + "\ndescription: " + description + "\n"
		fatal, consequence := syntaxCost(p)
		if root := s.YAML.Root; root.Is(tree.Any &^ tree.Null) {
			finding := p.Report(file.Place(file.LineAt(root.Span.Start)), "the frontmatter is %s, not keys and values. %s", root.Kind.Describe(), consequence).ErrorIf(fatal)
			if root.Is(tree.List) && root.Style == tree.Plain {
				finding.Suggest("Remove the dashes", withoutDashes(root)...)
			}
			return
		}
		if fatal = p.Owner == vocab.DSH || p.Owner == vocab.AgentSkills; !fatal && p.Plugin != nil {
			consequence = "The plugin loads, but no other host can identify this skill"
		} else if !fatal {
			consequence = p.Owner.String() + " loads it under its folder's name with no description, and strict hosts drop it"
		}
		edit := file.Insert(s.YAML.Header.Start, keys)
		if !s.YAML.Found {
			edit = file.Insert(file.Start(), "---\n"+keys+"---\n\n")
		}
		p.Report(file.FirstLine(), "this skill has no name and description in frontmatter. %s", consequence).ErrorIf(fatal).Suggest("Add a name and a description", edit)
	}),
}

// withoutDashes turns a list of one-line maps into the map that it was meant to be.
func withoutDashes(list *tree.Node) []text.Edit {
	var edits []text.Edit
	for _, item := range list.Items {
		if !item.Is(tree.Map) || item.Style != tree.Plain {
			return nil
		}
		for _, entry := range item.Entries {
			edits = append(edits, list.File.Delete(text.Span{Start: list.File.LineAt(entry.Key.Span.Start).Start, End: entry.Key.Span.Start}))
		}
	}
	return edits
}

var brokenFence = &diagnostics.Rule{
	Name:     "broken-fence",
	Severity: vocab.Error,
	Summary:  "The `---` lines around the frontmatter are not exactly right.",
	Why:      "A host that does not find them takes the frontmatter for body text. It is a warning when the owner finds them and stricter hosts would not.",
	Bad:      skillFile("skills", "\n---\nname: tide\ndescription: Lists the tides.\n---\n"),
	Good:     diagnostics.Skill(),
	Check: onSkill(func(p *diagnostics.Pass) {
		if p.Skill.Fence != nil {
			fatal, consequence := syntaxCost(p)
			finding := p.ReportProblem(p.Skill.File, *p.Skill.Fence, consequence).ErrorIf(fatal)
			// An earlier release blamed the body of a skill whose frontmatter is not closed.
			for _, slip := range frontmatter.SlipsIn(p.Skill.File, p.Skill.YAML, vocab.Skill.KindsAt) {
				finding.FormerlyAt(invalidYAML.Name, p.Skill.File.Place(slip.Span))
			}
		}
	}),
}

var byteOrderMark = &diagnostics.Rule{
	Name:     "byte-order-mark",
	Severity: vocab.Warning,
	Summary:  "A skill starts with a byte order mark.",
	Why: "Several hosts then miss the frontmatter. DeepSeek Harness does in its bundled root, where this is an error. " +
		"Open Design strips the mark, so there it is a hint.",
	Bad:  skillFile(".agents/skills", text.BOM+"---\nname: tide\ndescription: Lists the tides.\n---\n"),
	Good: diagnostics.SkillAt(".agents/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		file := p.Skill.File
		if file.Start() == 0 {
			return
		}
		severity, consequence := vocab.Warning, "some hosts miss the frontmatter behind it"
		if p.Owner == vocab.OpenDesign {
			severity, consequence = vocab.Hint, "Open Design strips it, but "+consequence
		} else if p.Skill.Harness(false).Dropped != p.Harness().Dropped {
			severity, consequence = vocab.Error, "DeepSeek Harness drops such a skill from its bundled root"
		}
		p.Report(file.FirstLine(), "this file starts with a byte order mark: %s; save it as UTF-8 without one", consequence).As(severity).
			Fix("Remove the byte order mark", file.Delete(text.Span{End: file.Start()}))
	}),
}

var invalidYAML = &diagnostics.Rule{
	Name:     "invalid-yaml",
	Severity: vocab.Error,
	Summary:  "The frontmatter is not valid YAML, or not the YAML that it looks like.",
	Why: "DeepSeek Harness drops the whole skill for one unquoted `: `, tab or repeated key. " +
		"Open Design's line reader usually loads such a skill, and then this is a warning.",
	Bad:  skillFile(".dsh/skills", "---\nname: tide\ndescription: Lists tides: high and low.\n---\n"),
	Good: skillFile(".dsh/skills", "---\nname: tide\ndescription: \"Lists tides: high and low.\"\n---\n"),
	Check: onSkill(func(p *diagnostics.Pass) {
		for _, slip := range p.Skill.Slips {
			fatal, consequence := syntaxCost(p)
			p.ReportProblem(p.Skill.File, slip, consequence).ErrorIf(fatal)
		}
	}),
}

var fullWidthComma = &diagnostics.Rule{
	Name:     "full-width-comma",
	Severity: vocab.Info,
	Summary:  "An inline list is separated by full-width commas.",
	Why:      "No host splits a list at `，`, so the items become one.",
	Bad:      diagnostics.Skill("triggers: [潮汐，潮位]"),
	Good:     diagnostics.Skill("triggers: [潮汐, 潮位]"),
	Check: onSkill(func(p *diagnostics.Pass) {
		p.Skill.Written.Walk(func(list *tree.Node) {
			if list.Style != tree.Flow {
				return
			}
			consequence := "so this is one item"
			if len(list.Items) == 1 {
				consequence = "so this list has only one"
			}
			for _, item := range list.Items {
				// The line reader takes an item with a stray quote for plain, and invalid-yaml reports that.
				if item.Style != tree.Plain || !strings.Contains(item.Str, "，") || strings.Contains(item.Str, `"`) {
					continue
				}
				separated := strings.NewReplacer("， ", ", ", "，", ", ").Replace(item.Text())
				p.Report(item.Place, `the full-width "，" does not separate items, %s`, consequence).
					Suggest(`Separate the items with ","`, item.Replace(separated))
			}
		})
	}),
}
