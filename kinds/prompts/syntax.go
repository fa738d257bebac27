package prompts

import (
	"cmp"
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

// syntaxHarm is what frontmatter that is not sound costs the skill's targets.
func syntaxHarm(p *diagnostics.Pass) index.Harm {
	isMisreading := index.Caused(host.BadYAML, host.EndsEarly)
	isUnread := index.Caused(host.NoFrontmatter, host.ReaderFails, host.MissingField, host.WrongType)
	if p.Skill == nil {
		isUnread = index.Caused(host.NoFrontmatter) // a fault in a key is reported at that key
	}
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
		parts = append(parts, lost.Do("read")+" none of these fields"+everyToolNote(p))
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

// everyToolNote says what it means for a subagent that its fields are lost.
func everyToolNote(p *diagnostics.Pass) string {
	if p.Prompt.Kind == vocab.SubagentRef {
		return ", so the subagent gets every tool"
	}
	return ""
}

// describeStricterHosts is for a slip that every target gets past.
func describeStricterHosts(p *diagnostics.Pass) string {
	if other := stricterHost(p); other != nil {
		targets := english.Sentence(p.Verdicts.Hosts().Do("accept"))
		return targets + " this, but stricter hosts such as " + other.Name + " drop the " + p.Noun()
	}
	return "Some hosts may misread this"
}

// stricterHost finds a host that drops the file. A skill may be copied to any host, but a subagent or a command has
// keys for one, so there only a host counts that reads it where it lies.
func stricterHost(p *diagnostics.Pass) *host.Host {
	for _, other := range host.All {
		if other.HasOwnFormat || p.Skill == nil && other.Loader(p.Prompt.Kind) == nil {
			continue
		}
		verdict := p.VerdictOf(other)
		if !verdict.Loads() && (p.Skill != nil || verdict.Reached() && !p.Verdicts.Hosts().Has(other)) {
			return other
		}
	}
	return nil
}

var missingFrontmatter = &diagnostics.Rule{
	Name:     "missing-frontmatter",
	Severity: vocab.Error,
	Also:     orWarning,
	Summary:  "A skill, a subagent or a plugin's command has no frontmatter with keys.",
	Why: "Most hosts drop it. Where they load it under its folder's or its file's name, with no description " +
		"of its own, this is a warning.",
	Bad:  skillFile(".dsh/skills", "# Tides\n"),
	Good: diagnostics.SkillAt(".dsh/skills"),
	Check: onPrompt(func(p *diagnostics.Pass) {
		s, file := p.Prompt, p.Prompt.File
		if s.Fence != nil || len(s.Slips) > 0 || s.Sound() {
			return
		}
		if root := s.YAML.Root; root.Is(tree.Any &^ tree.Null) {
			reportNotKeys(p, root)
			return
		}
		severity, consequence := costOfNoKeys(p)
		if severity == 0 {
			return
		}
		name, _ := frontmatter.Scalar(p.DefaultName())
		description, _ := frontmatter.Scalar(s.DraftDescription())
		keys, lacking, title := "description: "+description+"\n", `"description"`, "Add a description"
		if p.Skill != nil || p.Documents[0].Field.At("name").Required {
			keys, lacking, title = "name: "+name+"\n"+keys, `"name" and "description"`, "Add a name and a description"
		}
		edit := file.Insert(s.YAML.Header.Start, keys)
		if !s.YAML.Found {
			edit = file.Insert(file.Start(), "---\n"+keys+"---\n\n")
		}
		finding := p.Report(file.FirstLine(), `this %s has no frontmatter (a header between "---" lines) with %s. %s`,
			p.Noun(), lacking, consequence)
		finding.As(severity).Suggest(title, edit)
	}),
}

// costOfNoKeys gives no severity for a file that needs no frontmatter, as most commands do not.
func costOfNoKeys(p *diagnostics.Pass) (vocab.Severity, string) {
	if harm := syntaxHarm(p); harm.Severity != 0 {
		return harm.Severity, english.Sentence(harm.String())
	}
	if p.Skill == nil {
		harm := p.Harm(index.AtKey("description", host.MissingField))
		if !p.Verdicts[0].Root.IsPlugins() {
			return 0, ""
		}
		return harm.Severity, english.Sentence(harm.String()) + everyToolNote(p)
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
	Why: "A host that does not find them drops the skill, or reads the frontmatter as body text. The severity is " +
		"info if all of the file's hosts find them, and only stricter hosts would not.",
	Bad:  skillFile("design-templates", "\n---\nname: tide\ndescription: Lists the tides.\n---\n"),
	Good: diagnostics.Skill(),
	Check: onPrompt(func(p *diagnostics.Pass) {
		if p.Prompt.Sound() {
			checkSwallowedHeading(p)
		}
		if p.Prompt.Fence != nil {
			severity, consequence := syntaxCost(p)
			problem := *p.Prompt.Fence
			// A host that forgives the opener, and then fails on a value, must not seem to mind the opener.
			isOpenerOff := p.Prompt.File.FirstLine().Text() != "---"
			if isOpenerOff && len(p.Harm(index.Caused(host.BadYAML)).Dropping) > 0 {
				problem.Message += ", and the YAML below it is not valid"
			}
			problem.Guess = problem.Guess || severity == 0 // a file that works is never changed unasked
			finding := p.ReportProblem(p.Prompt.File, problem, consequence).As(cmp.Or(severity, vocab.Info))
			// An earlier release blamed the body of a skill whose frontmatter is not closed.
			for _, slip := range frontmatter.Slips(p.Prompt.File, p.Prompt.YAML, vocab.Skill.KindsAt) {
				finding.FormerlyAt(invalidYAML.Name, p.Prompt.File.Place(slip.Span))
			}
		}
	}),
}

func checkSwallowedHeading(p *diagnostics.Pass) {
	if problem := frontmatter.SwallowedHeading(p.Prompt.File, p.Prompt.YAML.Block); problem != nil {
		consequence := "The " + p.Noun() + " loads, but the text above that --- is missing from its instructions"
		p.ReportProblem(p.Prompt.File, *problem, consequence).As(vocab.Warning)
	}
}

var invalidYAML = &diagnostics.Rule{
	Name:     "invalid-yaml",
	Severity: vocab.Error,
	Also:     orWarningOrNote,
	Summary:  "The frontmatter is not valid YAML, or not the YAML that it looks like.",
	Why: "Copilot CLI and DeepSeek Harness drop the whole skill for one unquoted `: `, tab or repeated key. The " +
		"other hosts repair some mistakes, each in its own way. If all of the file's hosts repair the mistake, the " +
		"finding is a warning, or info in a subagent or a command that a stricter host also reads.",
	Bad:  skillFile(".dsh/skills", "---\nname: tide\ndescription: Lists tides: high and low.\n---\n"),
	Good: skillFile(".dsh/skills", "---\nname: tide\ndescription: \"Lists tides: high and low.\"\n---\n"),
	Check: onPrompt(func(p *diagnostics.Pass) {
		for _, slip := range p.Prompt.Slips {
			severity, consequence := syntaxCost(p)
			if severity == 0 && p.Skill == nil {
				if stricterHost(p) == nil {
					return
				}
				severity, slip.Guess = vocab.Info, true // a file that works is not changed unasked
			}
			p.ReportProblem(p.Prompt.File, slip, consequence).As(cmp.Or(severity, vocab.Warning))
		}
	}),
}

var frontmatterEndsEarly = &diagnostics.Rule{
	Name:     "frontmatter-ends-early",
	Severity: vocab.Warning,
	Also:     orError,
	Summary:  "Three dashes inside the frontmatter end it for a host.",
	Why: "Claude Code ends it at the next `---` anywhere, even in a value, a comment or a table, and Codex at an " +
		"indented one. Every later key is lost, `disable-model-invocation` included.",
	Bad:  skillFile(".claude/skills", "---\nname: tide\ndescription: Lists tides --- high and low.\n---\n"),
	Good: skillFile(".claude/skills", "---\nname: tide\ndescription: Lists tides — high and low.\n---\n"),
	Check: onSoundPrompt(func(p *diagnostics.Pass) {
		matters := func(v index.Verdict) bool { return v.Has(host.EndsEarly) && (v.Certain || !v.Loads()) }
		cut := p.Verdicts.Where(matters)
		if len(cut) == 0 {
			return
		}
		faults := cut[0].Faults
		span := faults[slices.IndexFunc(faults, index.Caused(host.EndsEarly))].Span
		severity, consequence := vocab.Warning, "the rest of the frontmatter is read as body text"
		if losing := cut.Where(losesAll).Hosts(); len(losing) > 0 {
			severity, consequence = p.SeverityOfLosing(losing), "none of the frontmatter is read"
		}
		limit := p.Prompt.Written.Key(vocab.ToolsKey)
		if limit != nil && cut[0].Loads() && limit.Span.Start > span.Start {
			consequence += strings.Replace(everyToolNote(p), ", so", ", and", 1)
		}
		at := p.Prompt.File.Place(span)
		finding := p.Report(at, "%s the frontmatter here, so %s", cut.Hosts().Do("end"), consequence)
		finding.As(severity).Suggest("Replace the dashes with —", withoutTripleDashes(p.Prompt.File, span)...)
	}),
}

// losesAll reports whether a host drops the skill or gets no key from it.
func losesAll(v index.Verdict) bool { return !v.Loads() || v.Has(host.FieldsLost) }

// withoutTripleDashes replaces each run of three or more dashes from a span to the end of its line.
func withoutTripleDashes(file *text.File, first text.Span) []text.Edit {
	var edits []text.Edit
	end := file.LineAt(first.Start).End
	for at := first.Start; ; {
		i := strings.Index(file.Text[at:end], "---")
		if i < 0 {
			return edits
		}
		run := text.Span{Start: at + i, End: end - len(strings.TrimLeft(file.Text[at+i:end], "-"))}
		edits = append(edits, file.Replace(run, "—"))
		at = run.End
	}
}

// onPrompt runs a check only for a skill, a subagent or a command. A note among the latter two has a rule of its own.
func onPrompt(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return func(p *diagnostics.Pass) {
		if p.Skill != nil || p.Prompt != nil && isCheckedFile(p.Asset) {
			check(p)
		}
	}
}

func isCheckedFile(a *index.Asset) bool {
	return !IsNote(a) && !IsSetAside(a.Verdicts[0]) && !a.Verdicts[0].IsUnchecked
}

// onSoundPrompt also waits for the frontmatter's syntax to be right.
func onSoundPrompt(check func(*diagnostics.Pass)) func(*diagnostics.Pass) {
	return onPrompt(func(p *diagnostics.Pass) {
		if p.Prompt.Sound() {
			check(p)
		}
	})
}

func skillFile(root, content string) diagnostics.Example {
	return diagnostics.Example{root + "/tide/SKILL.md": content}
}

// These rules are as severe as what the file's targets make of the mistake.
var (
	orWarning       = []vocab.Severity{vocab.Warning}
	orError         = []vocab.Severity{vocab.Error}
	orWarningOrNote = []vocab.Severity{vocab.Warning, vocab.Info}
)
