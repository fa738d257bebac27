package skills

import (
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func forHosts(ids string, example diagnostics.Example) diagnostics.Example {
	return example.And(vocab.ConfigFile, "hosts: ["+ids+"]\n")
}

var ignoredSetting = &diagnostics.Rule{
	Name:     "ignored-setting",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "One of a skill's hosts obeys a setting, and another ignores it.",
	Why: "A skill that is meant to run only on request can then be started by the model in the other host, which is " +
		"a warning. If none of the skill's hosts obeys that setting, or for other settings such as `model` or " +
		"`hooks`, the severity is info. Hosts that od-lsp only guessed do not count.",
	Bad: forHosts("claude-code, codex", diagnostics.SkillAt("skills", "disable-model-invocation: true")),
	Good: forHosts("claude-code, codex", diagnostics.SkillAt("skills", "disable-model-invocation: true")).
		And("skills/tide/"+manifest.CodexSideFile, "policy:\n  allow_implicit_invocation: false\n"),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		// In Open Design the user picks the skill, and the format stands for tools of which nothing is known.
		agents := p.Verdicts.Certain().Keeping().Where(func(v index.Verdict) bool {
			return !v.Host.HasOwnFormat && v.Host != host.Format && !v.Has(host.FieldsLost)
		})
		checkHiddenFromModel(p, agents)
		checkOtherSettings(p, agents.Hosts())
	}),
}

// checkHiddenFromModel compares the two ways to keep a skill from the model: a key, and Codex's side file.
func checkHiddenFromModel(p *diagnostics.Pass, agents index.Verdicts) {
	hiding := agents.Where(func(v index.Verdict) bool { return !v.ModelInvocable }).Hosts()
	offering := agents.Where(func(v index.Verdict) bool { return v.ModelInvocable }).Hosts()
	field, key := vocab.Skill.At(vocab.DisableModelKey), p.Skill.Written.Key(vocab.DisableModelKey)
	if key == nil {
		if readers := offering.Reading(field); len(readers) > 0 && slices.ContainsFunc(hiding, hasSideFile) {
			const message = "%s hides this skill from the model in Codex only. In %s the model can still call it, " +
				`unless the frontmatter has "%s: true"`
			edits := diagnostics.Possible(frontmatter.Add(p.Skill.Written, tree.NewBool(true), false, field.Key))
			finding := p.Report(p.Skill.NamePlace(), message, manifest.CodexSideFile, readers, field.Key)
			finding.As(vocab.Info).Suggest("Add "+field.Key, edits...)
		}
		return
	}
	isSet, _ := frontmatter.Truth(p.Skill.Written.Get(field.Key))
	ignoring := offering.Where(func(h *host.Host) bool { return !field.ReadBy(h.Keys) })
	if !isSet || len(ignoring) == 0 {
		return
	}
	severity, difference := vocab.Info, ignoring.Do("ignore")+" this setting, so"
	if obeying := hiding.Reading(field); len(obeying) > 0 {
		severity = vocab.Warning
		difference = obeying.Do("obey") + " this setting, but " + ignoring.Do("ignore") + " it, so there"
	}
	finding := p.Report(key.Place, "%s the model can still call the skill by itself", difference).As(severity)
	if slices.ContainsFunc(ignoring, hasSideFile) {
		finding.Message += `. For Codex, set "policy.allow_implicit_invocation" to false in ` + manifest.CodexSideFile
	}
}

func hasSideFile(h *host.Host) bool { return slices.Contains(h.SideFiles, manifest.CodexSideFile) }

// checkOtherSettings gives one note for the keys that change how a skill runs, and that the same hosts ignore.
func checkOtherSettings(p *diagnostics.Pass, agents host.List) {
	for _, entry := range p.Skill.Written.Live() {
		field := vocab.Skill.Child(nil, entry.Key.Str)
		if field == nil || !changesHowItRuns(field, entry.Value) {
			continue
		}
		obeying := agents.Reading(field)
		ignoring := agents.Where(func(h *host.Host) bool { return !obeying.Has(h) })
		if len(obeying) > 0 && len(ignoring) > 0 {
			p.Report(entry.Key.Place, "%s %s, but %s it, so the skill behaves differently there", obeying.Do("obey"),
				english.Quote(field.Key), ignoring.Do("ignore")).As(vocab.Info).OnceFor(ignoring.String())
		}
	}
}

// changesHowItRuns leaves out a value that restates the default, and the keys that are only shown.
func changesHowItRuns(field *vocab.Field, value *tree.Node) bool {
	if field.Key == vocab.UserInvocableKey {
		isInvocable, known := frontmatter.Truth(value)
		return known && !isInvocable
	}
	isDefault := value.Is(tree.Null) || value.Is(tree.Bool) && !value.True || value.String() == "inherit"
	return field.Groups == vocab.ClaudeKeys && field.Key != "when_to_use" && !isDefault
}

var keyOutsideFormat = &diagnostics.Rule{
	Name:     "key-outside-format",
	Severity: vocab.Warning,
	Summary:  "A skill that is checked for the Agent Skills format has a key that the format does not define.",
	Why: "The format's validator rejects the skill. This is reported only where `agent-skills` is named " +
		"as a host, since the coding agents accept any key.",
	Bad:  forHosts("agent-skills", diagnostics.SkillAt("skills", "author: Ada")),
	Good: forHosts("agent-skills", diagnostics.SkillAt("skills", "metadata:", "  author: Ada")),
	Check: onSoundSkill(func(p *diagnostics.Pass) {
		if !p.Verdicts.Certain().Hosts().Has(host.Format) {
			return
		}
		// A misspelt key is a finding of its own.
		misspelt := map[*tree.Node]bool{}
		document, _ := p.Document(p.Skill.File)
		for _, mismatch := range document.Mismatches {
			misspelt[mismatch.Entry.Key] = mismatch.Trouble == schema.UnknownKey
		}
		for _, entry := range p.Skill.Written.Live() {
			field := vocab.Skill.Child(nil, entry.Key.Str)
			if (field == nil || !field.ReadBy(host.Format.Keys)) && !misspelt[entry.Key] {
				p.Report(entry.Key.Place, "the Agent Skills format does not define the key %s, so its validator "+
					`rejects the skill. Move the key under "metadata", or remove it`, english.Quote(entry.Key.Str)).
					OnceFor("key")
			}
		}
	}),
}
