package skills

import (
	"path"
	"strconv"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var invalidInvocationFlag = &diagnostics.Rule{
	Name:     "invalid-invocation-flag",
	Severity: vocab.Error,
	Also:     orWarning,
	Summary:  "A key that says who may call a skill has a retired name, or is not `true` or `false`.",
	Why:      "DeepSeek Harness drops the skill, even if the key only repeats the default.",
	Bad:      diagnostics.SkillAt(".dsh/skills", "disableModelInvocation: true"),
	Good:     diagnostics.SkillAt(".dsh/skills", "disable-model-invocation: true"),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		root := p.Skill.Written
		for _, legacy := range vocab.LegacyKeys {
			entry, _ := root.Entry(legacy.Key)
			if harm := p.Harm(index.AtKey(legacy.Key, host.BadFlag)); harm.Severity != 0 {
				finding := p.Report(entry.Key.Place, "the key %q is retired, so %s. Use %q instead",
					legacy.Key, harm, legacy.Successor)
				replaceLegacy(finding.As(harm.Severity), root, entry, legacy)
			}
		}
		for _, key := range []string{vocab.DisableModelKey, vocab.UserInvocableKey} {
			if p.Harm(index.AtKey(key, host.BadFlag)).Severity != 0 {
				entry, _ := root.Entry(key)
				reportFlag(p, entry)
			}
		}
	}),
}

func reportFlag(p *diagnostics.Pass, entry tree.Entry) {
	harm := p.Harm(index.AtKey(entry.Key.Str, host.BadFlag, host.WrongType))
	finding := p.Report(p.Skill.File.Place(entry.Span()), "the value of %q is not true or false, so %s",
		entry.Key.Str, harm)
	finding.As(harm.Severity).FormerlyAt("wrong-type", entry.Value.Place)
	meant, known := frontmatter.Truth(entry.Value)
	for _, value := range []bool{true, false} {
		if !known || value == meant {
			edits := diagnostics.Possible(frontmatter.SetValue(entry, tree.NewBool(value)))
			finding.Offer(known, "Write "+strconv.FormatBool(value), edits...)
		}
	}
}

func replaceLegacy(finding *diagnostics.Finding, root *tree.Node, entry tree.Entry, legacy vocab.LegacyKey) {
	finding.MayChange(entry.Key.Place, entry.Value.Place)
	value, known := frontmatter.Truth(entry.Value)
	rename := entry.Key.Content().Replace(legacy.Successor)
	switch successor := root.Get(legacy.Successor); {
	case successor != nil:
		current, _ := frontmatter.Truth(successor)
		isRestated := known && current == (value != legacy.Inverted)
		finding.Offer(isRestated, "Remove "+legacy.Key, diagnostics.Possible(frontmatter.Remove(entry))...)
	case !legacy.Inverted:
		finding.Fix("Rename to "+legacy.Successor, rename)
	case known:
		finding.Fix("Replace with "+legacy.Successor, rename, entry.Value.Replace(strconv.FormatBool(!value)))
	}
}

var textLength = &diagnostics.Rule{
	Name:     "text-length",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Info},
	Summary:  "A name, description or category is empty, or longer than a host allows.",
	Why: "Copilot CLI drops a skill whose description is over 1024 characters, and Claude Code and DeepSeek Harness " +
		"show the model only the start of a long one. If none of the skill's hosts enforces a limit of the Agent " +
		"Skills format, the severity is info.",
	Bad:  skillFile(".agents/skills", "---\nname: tide\ndescription: \"\"\n---\n"),
	Good: diagnostics.SkillAt(".agents/skills"),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		entry, _ := p.Skill.Written.Entry("description")
		if isBlank(entry.Value) {
			reportBlankDescription(p, entry)
		}
		for _, key := range []string{"name", "description", "compatibility"} {
			if p.Skill.Written.Get(key).Is(tree.String) {
				checkLength(p, key)
			}
		}
		checkCategoryLength(p)
	}),
}

func checkCategoryLength(p *diagnostics.Pass) {
	category := p.Skill.Written.Get("od", "category")
	if !p.ForOpenDesign() || p.Plugin != nil || !vocab.Slug.Fits(category.String()) {
		return
	}
	if length := len(js.Trim(category.Str)); length > vocab.CategoryLimit {
		p.Report(category.Place, "the category has %d characters, and Open Design keeps only the first %d. Shorten "+
			"the category",
			length, vocab.CategoryLimit)
	}
}

func isBlank(value *tree.Node) bool {
	return value.Is(tree.String) && js.Trim(value.Str) == "" && value.Span.Len() > 0
}

func reportBlankDescription(p *diagnostics.Pass, entry tree.Entry) {
	severity, consequence := vocab.Warning, "a model cannot tell when to use the skill"
	if harm := p.Harm(index.AtKey("description", host.MissingField)); harm.Severity != 0 {
		severity, consequence = harm.Severity, harm.String()
	}
	draft := diagnostics.Possible(frontmatter.SetValue(entry, tree.NewString(p.Skill.DraftDescription())))
	finding := p.Report(entry.Key.Place, "the description is empty, so %s", consequence)
	finding.As(severity).Suggest("Draft a description", draft...)
}

func checkLength(p *diagnostics.Pass, key string) {
	at := p.Skill.Written.Key(key).Place
	harm := p.Harm(index.AtKey(key, host.TooLong))
	if len(harm.Dropping) > 0 {
		verdict, _ := p.Verdicts.Of(harm.Dropping[0])
		limit, _ := verdict.Exceeded(key)
		p.Report(at, "the %s has %d characters, which is over the limit of %d, so %s. Shorten the %[1]s",
			key, limit.Length, limit.Max, harm).As(harm.Severity)
		return
	}
	for _, verdict := range p.Verdicts.Certain() {
		if limit, exceeded := verdict.Exceeded(key); exceeded {
			p.Report(at, "the %s has %d characters, and %s. Shorten the %[1]s", key, limit.Length, harm)
			return
		}
	}
	if limit, exceeded := p.VerdictOf(host.Format).Exceeded(key); exceeded && followsFormat(p) {
		const message = "the %s has %d characters, and %s allows at most %d. Shorten the %[1]s"
		p.Report(at, message, key, limit.Length, host.Format, limit.Max).As(vocab.Info)
	}
}

// followsFormat reports whether the skill has a target that takes its lead from the Agent Skills format.
func followsFormat(p *diagnostics.Pass) bool { return p.SkillKeys()&vocab.FormatKeys != 0 }

var guessedMode = &diagnostics.Rule{
	Name:     "guessed-mode",
	Severity: vocab.Info,
	Summary:  "A skill has no `od.mode`, so Open Design guesses the mode from a word in its text.",
	Why: "Open Design looks for certain words anywhere in the description and body, even inside other words: " +
		`"promotion" makes a video skill, and "slider" a deck.`,
	Bad: skillFile("design-templates", "---\nname: tide\ndescription: Writes a harbour promotion.\n---\n"),
	Good: skillFile("design-templates",
		"---\nname: tide\ndescription: Writes a harbour promotion.\nod:\n  mode: prototype\n---\n"),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		root := p.Skill.Written
		isWritten := root.Get("od", "mode") != nil || root.Get("mode") != nil
		isUnread := p.Skill.Lines.Crash != nil || root.Get("od").Is(tree.Any&^tree.Map&^tree.Null)
		if !p.InOpenDesignRegistry() || isWritten || isUnread {
			return
		}
		mode := p.Skill.Setting("mode")
		if mode.Clue == "" {
			return
		}
		finding := p.Report(p.Skill.NamePlace(), `this skill has no "od.mode", so Open Design guesses the mode from `+
			`its text: %s. Set "od.mode" to what the skill makes: %s`,
			mode, english.List(vocab.Names(vocab.Modes), "or"))
		for _, value := range []string{mode.Value, vocab.Modes[0].Name} {
			edits := diagnostics.Possible(frontmatter.Add(root, tree.NewString(value), false, "od", "mode"))
			finding.Suggest("Write mode: "+value, edits...)
		}
	}),
}

var skippedExample = &diagnostics.Rule{
	Name:     "skipped-example",
	Severity: vocab.Warning,
	Summary:  "Open Design shows no card for a page in `examples/`, because of the file's name.",
	Why:      "Open Design skips a page whose name has anything but ASCII letters, digits, `.`, `_` and `-`.",
	Bad:      diagnostics.Skill().And("design-templates/tide/examples/big print.html", "<h1>Tides</h1>\n"),
	Good:     diagnostics.Skill().And("design-templates/tide/examples/big-print.html", "<h1>Tides</h1>\n"),
	Check: onSkill(func(p *diagnostics.Pass) {
		if !p.InOpenDesignRegistry() {
			return
		}
		for _, name := range p.Examples() {
			stem, isPage := skill.ExampleStem(name)
			if !isPage || vocab.FileSafe.Fits(stem) || strings.HasPrefix(name, ".") {
				continue
			}
			const message = `Open Design shows no card for "examples/%s", because the file's name must be %s. Rename ` +
				"the file"
			finding := p.Report(p.Skill.NamePlace(), message, name, vocab.FileSafe.Describe)
			renamed := "examples/" + english.Kebab(stem) + ".html"
			if _, _, presence := p.Listing.Find(renamed); presence == index.Absent && english.Kebab(stem) != "" {
				from, to := path.Join(p.Folder, "examples", name), path.Join(p.Folder, renamed)
				move(finding, false, "Rename it to "+renamed, from, to)
			}
		}
	}),
}
