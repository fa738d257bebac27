package skills

import (
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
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
	Summary:  "An invocation flag has a retired name, or is not a boolean.",
	Why:      "DeepSeek Harness drops the skill, even if the flag only restates the default.",
	Bad:      diagnostics.SkillAt(".dsh/skills", "disableModelInvocation: true"),
	Good:     diagnostics.SkillAt(".dsh/skills", "disable-model-invocation: true"),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		if p.Owner != vocab.DSH {
			return
		}
		root := p.Skill.Written
		for _, legacy := range vocab.LegacyKeys {
			if entry, found := root.Entry(legacy.Key); found {
				replaceLegacy(p.Report(entry.Key.Place, "%s is retired, so DeepSeek Harness drops the skill; use %s", legacy.Key, legacy.Successor), root, entry, legacy)
			}
		}
		for _, key := range []string{vocab.DisableModelKey, vocab.UserInvocableKey} {
			entry, _ := root.Entry(key)
			if _, valid := skill.Flag(entry.Value, false); valid {
				continue
			}
			finding := p.Report(p.Skill.File.Place(entry.Span()), "%s is not true or false, so DeepSeek Harness drops the skill", key)
			meant, known := frontmatter.Truth(entry.Value)
			for _, value := range []bool{true, false} {
				if !known || value == meant {
					finding.Offer(known, "Write "+strconv.FormatBool(value), diagnostics.Possible(frontmatter.SetValue(entry, tree.NewBool(value)))...)
				}
			}
		}
	}),
}

func replaceLegacy(finding *diagnostics.Finding, root *tree.Node, entry tree.Entry, legacy vocab.LegacyKey) {
	finding.MayChange(entry.Key.Place, entry.Value.Place)
	value, known := frontmatter.Truth(entry.Value)
	rename := entry.Key.Content().Replace(legacy.Successor)
	switch successor := root.Get(legacy.Successor); {
	case successor != nil:
		current, _ := skill.Flag(successor, false)
		finding.Offer(known && current == (value != legacy.Inverted), "Remove "+legacy.Key, diagnostics.Possible(frontmatter.Remove(entry))...)
	case !legacy.Inverted:
		finding.Fix("Rename to "+legacy.Successor, rename)
	case known:
		finding.Fix("Replace with "+legacy.Successor, rename, entry.Value.Replace(strconv.FormatBool(!value)))
	}
}

var textLength = &diagnostics.Rule{
	Name:     "text-length",
	Severity: vocab.Warning,
	Summary:  "A name or description is empty, or longer than its host allows.",
	Why: "DeepSeek Harness shows the model only the start of a long description, and the Agent Skills format sets hard limits. " +
		"An empty description makes DeepSeek Harness drop the skill, which is an error.",
	Bad:  skillFile(".agents/skills", "---\nname: tide\ndescription: \"\"\n---\n"),
	Good: diagnostics.SkillAt(".agents/skills"),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		root := p.Skill.Written
		if entry, _ := root.Entry("description"); entry.Value.Is(tree.String) && js.Trim(entry.Value.Str) == "" && entry.Value.Span.Len() > 0 {
			dropped := entry.Value.Str == "" && (p.Owner == vocab.DSH || p.Owner == vocab.AgentSkills)
			p.Report(entry.Key.Place, "the description is empty, so a model cannot tell when to use the skill, and strict hosts drop it").ErrorIf(dropped).
				Suggest("Draft a description", diagnostics.Possible(frontmatter.SetValue(entry, tree.NewString(p.Skill.DraftDescription())))...)
		}
		for _, limit := range p.Skill.DescriptionLimits() {
			if limit.Length > limit.Max && (limit.Host == p.Owner || limit.Host == vocab.AgentSkills && p.Owner != vocab.OpenDesign) {
				p.Report(root.Key("description").Place, "the description has %d characters, and %s", limit.Length, limit.Consequence())
				break
			}
		}
		for key, limit := range map[string]int{"name": vocab.FormatNameLimit, "compatibility": vocab.FormatCompatibilityLimit} {
			if length := utf8.RuneCountInString(root.Get(key).String()); length > limit && p.Owner != vocab.OpenDesign {
				p.Report(root.Key(key).Place, "the %s has %d characters, and the Agent Skills format allows %d", key, length, limit)
			}
		}
	}),
}

var guessedMode = &diagnostics.Rule{
	Name:     "guessed-mode",
	Severity: vocab.Info,
	Summary:  "A skill has no `od.mode`, and a word in its text picks one.",
	Why:      "Open Design matches substrings anywhere in the description and body: \"promotion\" makes a video skill, and \"slider\" a deck.",
	Bad:      skillFile("skills", "---\nname: tide\ndescription: Writes a harbour promotion.\n---\n"),
	Good:     skillFile("skills", "---\nname: tide\ndescription: Writes a harbour promotion.\nod:\n  mode: prototype\n---\n"),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		root := p.Skill.Written
		explained := root.Get("od", "mode") != nil || root.Get("mode") != nil || p.Skill.Lines.Crash != nil || root.Get("od").Is(tree.Any&^tree.Map&^tree.Null)
		if p.Owner != vocab.OpenDesign || !p.InRoot(vocab.SkillRef) || p.IsFile() || p.Doubtful || explained {
			return
		}
		mode := p.Skill.Setting("mode")
		if mode.Clue == "" {
			return
		}
		finding := p.Report(p.Skill.NamePlace(), "there is no od.mode, so Open Design guesses %s", mode)
		for _, value := range []string{mode.Value, vocab.Modes[0].Name} {
			finding.Suggest("Write mode: "+value, diagnostics.Possible(frontmatter.Add(root, tree.NewString(value), false, "od", "mode"))...)
		}
	}),
}

var skippedExample = &diagnostics.Rule{
	Name:     "skipped-example",
	Severity: vocab.Warning,
	Summary:  "A page in `examples/` has a name that gives no card.",
	Why:      "Open Design skips one whose name has anything but ASCII letters, digits, `.`, `_` and `-`.",
	Bad:      diagnostics.Skill().And("skills/tide/examples/big print.html", "<h1>Tides</h1>\n"),
	Good:     diagnostics.Skill().And("skills/tide/examples/big-print.html", "<h1>Tides</h1>\n"),
	Check: onSkill(func(p *diagnostics.Pass) {
		if p.Owner != vocab.OpenDesign || !p.InRoot(vocab.SkillRef) {
			return
		}
		for _, name := range p.Examples() {
			stem, isPage := skill.ExampleStem(name)
			if !isPage || vocab.FileSafe.Fits(stem) || strings.HasPrefix(name, ".") {
				continue
			}
			finding := p.Report(p.Skill.NamePlace(), "Open Design makes no card for examples/%s: its name must be %s", name, vocab.FileSafe.Describe)
			renamed := "examples/" + english.Kebab(stem) + ".html"
			if _, _, presence := p.Listing.Find(renamed); presence == index.Absent && english.Kebab(stem) != "" {
				move(finding, false, "Rename it to "+renamed, path.Join(p.Folder, "examples", name), path.Join(p.Folder, renamed))
			}
		}
	}),
}
