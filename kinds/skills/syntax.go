package skills

import (
	"cmp"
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

// syntaxHarm is what frontmatter that is not sound costs the skill's targets.
func syntaxHarm(p *diagnostics.Pass) index.Harm {
	isMisreading := index.Caused(host.BadYAML, host.EndsEarly)
	isUnread := index.Caused(host.NoFrontmatter, host.ReaderFails, host.MissingField, host.WrongType)
	return p.Harm(func(fault host.Fault) bool { return isMisreading(fault) || fault.Drops && isUnread(fault) })
}

// syntaxCost says how grave such frontmatter is, and what happens, as a sentence. It is zero if no target minds.
func syntaxCost(p *diagnostics.Pass) (vocab.Severity, string) {
	harm := syntaxHarm(p)
	severity, parts := harm.Severity, []string{}
	if severity != 0 {
		parts = append(parts, harm.String())
	}
	getsNoKey := func(v index.Verdict) bool { return v.Loads() && v.Has(host.FieldsLost) }
	lost := p.Verdicts.Certain().Where(getsNoKey).Hosts()
	if len(lost) > 0 {
		parts = append(parts, lost.Do("read")+" none of these fields")
		// `od plugin validate` passes whatever the SKILL.md beside a manifest holds.
		if p.Plugin == nil && p.SeverityOfLosing(lost) == vocab.Error {
			severity = vocab.Error
		}
		severity = cmp.Or(severity, vocab.Warning)
	}
	if severity != 0 {
		return severity, english.Sentence(strings.Join(parts, ", and "))
	}
	return 0, describeStricterHosts(p)
}

// describeStricterHosts is for a slip that every target gets past.
func describeStricterHosts(p *diagnostics.Pass) string {
	for _, other := range host.All {
		if other != host.OpenDesign && !p.VerdictOf(other).Loads() {
			targets := english.Sentence(p.Verdicts.Hosts().Do("get"))
			return targets + " past this, but stricter hosts such as " + other.Name + " drop the skill"
		}
	}
	return "Hosts do not all read this as it is meant"
}

var missingFrontmatter = &diagnostics.Rule{
	Name:     "missing-frontmatter",
	Severity: vocab.Error,
	Also:     orWarning,
	Summary:  "A skill has no frontmatter with keys.",
	Why: "Most hosts drop it. Open Design and Claude Code load it under its folder's name with no description " +
		"of its own, which is a warning.",
	Bad:  skillFile(".dsh/skills", "# Tides\n"),
	Good: diagnostics.SkillAt(".dsh/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		s, file := p.Skill, p.Skill.File
		if s.Fence != nil || len(s.Slips) > 0 || s.Sound() {
			return
		}
		if root := s.YAML.Root; root.Is(tree.Any &^ tree.Null) {
			reportNotKeys(p, root)
			return
		}
		name, _ := frontmatter.Scalar(p.DefaultName())
		description, _ := frontmatter.Scalar(s.DraftDescription())
		keys := "name: " + name + "\ndescription: " + description + "\n"
		edit := file.Insert(s.YAML.Header.Start, keys)
		if !s.YAML.Found {
			edit = file.Insert(file.Start(), "---\n"+keys+"---\n\n")
		}
		severity, consequence := costOfNoKeys(p)
		finding := p.Report(file.FirstLine(), "this skill has no name and description in frontmatter. %s", consequence)
		finding.As(severity).Suggest("Add a name and a description", edit)
	}),
}

func costOfNoKeys(p *diagnostics.Pass) (vocab.Severity, string) {
	if harm := syntaxHarm(p); harm.Severity != 0 {
		return harm.Severity, english.Sentence(harm.String())
	}
	if p.Plugin != nil {
		return vocab.Warning, "The plugin loads, but no other host can identify this skill"
	}
	return vocab.Warning, p.Verdicts.Hosts().Do("load") + " it under its folder's name, and strict hosts drop it"
}

func reportNotKeys(p *diagnostics.Pass, root *tree.Node) {
	severity, consequence := syntaxCost(p)
	at := root.File.Place(root.File.LineAt(root.Span.Start))
	finding := p.Report(at, "the frontmatter is %s, not keys and values. %s", root.Kind.Describe(), consequence)
	finding.As(cmp.Or(severity, vocab.Warning))
	if root.Is(tree.List) && root.Style == tree.Plain {
		finding.Suggest("Remove the dashes", withoutDashes(root)...)
	}
}

// withoutDashes turns a list of one-line maps into the map that it was meant to be.
func withoutDashes(list *tree.Node) []text.Edit {
	var edits []text.Edit
	for _, item := range list.Items {
		if !item.Is(tree.Map) || item.Style != tree.Plain {
			return nil
		}
		for _, entry := range item.Entries {
			key := entry.Key.Span.Start
			edits = append(edits, list.File.Delete(text.Span{Start: list.File.LineAt(key).Start, End: key}))
		}
	}
	return edits
}

var brokenFence = &diagnostics.Rule{
	Name:     "broken-fence",
	Severity: vocab.Error,
	Also:     orWarningOrNote,
	Summary:  "The `---` lines around the frontmatter are not exactly right.",
	Why: "A host that does not find them drops the skill, or takes the frontmatter for body text. " +
		"It is a note when every target finds them, and only stricter hosts would not.",
	Bad:  skillFile("design-templates", "\n---\nname: tide\ndescription: Lists the tides.\n---\n"),
	Good: diagnostics.Skill(),
	Check: onSkill(func(p *diagnostics.Pass) {
		if p.Skill.Sound() {
			checkSwallowedHeading(p)
		}
		if p.Skill.Fence != nil {
			severity, consequence := syntaxCost(p)
			problem := *p.Skill.Fence
			// A host that forgives the opener, and then fails on a value, must not seem to mind the opener.
			isOpenerOff := p.Skill.File.FirstLine().Text() != "---"
			if isOpenerOff && len(p.Harm(index.Caused(host.BadYAML)).Dropping) > 0 {
				problem.Message += ", and the YAML below it is not valid"
			}
			problem.Guess = problem.Guess || severity == 0 // a file that works is never changed unasked
			finding := p.ReportProblem(p.Skill.File, problem, consequence).As(cmp.Or(severity, vocab.Info))
			// An earlier release blamed the body of a skill whose frontmatter is not closed.
			for _, slip := range frontmatter.Slips(p.Skill.File, p.Skill.YAML, vocab.Skill.KindsAt) {
				finding.FormerlyAt(invalidYAML.Name, p.Skill.File.Place(slip.Span))
			}
		}
	}),
}

func checkSwallowedHeading(p *diagnostics.Pass) {
	if problem := frontmatter.SwallowedHeading(p.Skill.File, p.Skill.YAML.Block); problem != nil {
		const consequence = "The skill loads, but the text above that --- is missing from its instructions"
		p.ReportProblem(p.Skill.File, *problem, consequence).As(vocab.Warning)
	}
}

var byteOrderMark = &diagnostics.Rule{
	Name:     "byte-order-mark",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Hint},
	Summary:  "A skill starts with a byte order mark.",
	Why: "Codex then drops the skill, and so does DeepSeek Harness in its bundled root. " +
		"In a plugin, Open Design sends the frontmatter to the agent as instructions. " +
		"Where every target strips the mark, this is a hint.",
	Bad:  skillFile(".agents/skills", text.BOM+"---\nname: tide\ndescription: Lists the tides.\n---\n"),
	Good: diagnostics.SkillAt(".agents/skills"),
	Check: onSkill(func(p *diagnostics.Pass) {
		file := p.Skill.File
		if file.Start() == 0 {
			return
		}
		severity := vocab.Hint
		consequence := p.Verdicts.Hosts().Do("strip") + " it, but some hosts miss the frontmatter behind it"
		if harm := p.Harm(index.Caused(host.ByteOrderMark)); harm.Severity != 0 {
			severity, consequence = harm.Severity, harm.String()
		} else if p.Plugin != nil && p.Plugin.SendsFrontmatter() {
			severity = vocab.Warning
			consequence = "behind it Open Design does not cut off a plugin's frontmatter, which then reaches the agent"
		}
		const message = "this file starts with a byte order mark: %s; save it as UTF-8 without one"
		finding := p.Report(file.FirstLine(), message, consequence)
		finding.As(severity).Fix("Remove the byte order mark", file.Delete(text.Span{End: file.Start()}))
	}),
}

var invalidYAML = &diagnostics.Rule{
	Name:     "invalid-yaml",
	Severity: vocab.Error,
	Also:     orWarning,
	Summary:  "The frontmatter is not valid YAML, or not the YAML that it looks like.",
	Why: "Copilot CLI and DeepSeek Harness drop the whole skill for one unquoted `: `, tab or repeated key. " +
		"The other hosts repair some slips, each in its own way, and where every target does this is a warning.",
	Bad:  skillFile(".dsh/skills", "---\nname: tide\ndescription: Lists tides: high and low.\n---\n"),
	Good: skillFile(".dsh/skills", "---\nname: tide\ndescription: \"Lists tides: high and low.\"\n---\n"),
	Check: onSkill(func(p *diagnostics.Pass) {
		for _, slip := range p.Skill.Slips {
			severity, consequence := syntaxCost(p)
			p.ReportProblem(p.Skill.File, slip, consequence).As(cmp.Or(severity, vocab.Warning))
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
