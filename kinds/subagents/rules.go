package subagents

import (
	"path"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds/prompts"
)

func checker(lines ...string) diagnostics.Example {
	return prompts.Example(".claude/agents/checker.md", append([]string{"name: checker"}, lines...)...)
}

var subagentDropped = &diagnostics.Rule{
	Name:     "subagent-dropped",
	Severity: vocab.Error,
	Summary:  "A host never finds a subagent, or drops it for a reason that no other rule covers.",
	Why:      "Gemini CLI reads no sub-folder and no link, and each host refuses something that the others accept.",
	Bad:      prompts.Example(".gemini/agents/coast/checker.md", "name: checker"),
	Good:     prompts.Example(".gemini/agents/checker.md", "name: checker"),
	Check:    prompts.On(vocab.SubagentRef, prompts.CheckDropped),
}

func geminiSaying(prompt string) diagnostics.Example {
	const header = "---\nname: checker\ndescription: Checks tides.\n---\n\n"
	return diagnostics.Example{".gemini/agents/checker.md": header + prompt}
}

var subagentCannotStart = &diagnostics.Rule{
	Name:     "subagent-cannot-start",
	Severity: vocab.Error,
	Summary:  "A subagent is listed, and its body makes every start fail.",
	Why:      "Gemini CLI reads each `${word}` as a variable, even in code, and needs a body.",
	Bad:      geminiSaying("Read ${HOME}/tides.txt.\n"),
	Good:     geminiSaying("Read $HOME/tides.txt.\n"),
	Check:    prompts.ReportFaults(host.BadPrompt),
}

var subagentShadowed = &diagnostics.Rule{
	Name:     "subagent-shadowed",
	Severity: vocab.Warning,
	Summary:  "Another subagent has the same name.",
	Why: "Claude Code keeps either of two in one folder, and prefers a project's to the user's. " +
		"Copilot CLI prefers the user's, and then `.github/agents` to `.claude/agents`.",
	Bad:  checker().And(".claude/agents/copy.md", checker()[".claude/agents/checker.md"]),
	Good: checker(),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		if p.Prompt != nil && p.Prompt.Kind == vocab.SubagentRef {
			prompts.CheckShadowed(p, catalog)
		}
	},
}

var unknownTool = &diagnostics.Rule{
	Name:     "unknown-tool",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error},
	Summary:  "A subagent names a tool that its host does not have.",
	Why: "Gemini CLI then drops the subagent, and Claude Code refuses to start one if none of its names is a tool. " +
		"Both are errors. Otherwise only a typo, or another host's name for a tool, is reported.",
	Bad:   checker("tools: Read, Grepp"),
	Good:  checker("tools: Read, Grep"),
	Check: prompts.ReportFaults(host.UnknownTool),
}

var unexpectedTools = &diagnostics.Rule{
	Name:     "unexpected-tools",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A subagent gets fewer or more tools than its frontmatter seems to say.",
	Why: "In Claude Code an empty `tools` gives no tools, and a pattern in `disallowedTools` removes the whole tool. " +
		"`memory` adds `Write` and `Edit`, which is reported as info.",
	Bad:   checker("tools: Read, Bash", "disallowedTools: Bash(git push:*)"),
	Good:  checker("tools: Read, Bash"),
	Check: prompts.ReportFaults(host.LostTools, host.ExtraTools),
}

func preloading(name string) diagnostics.Example {
	const skill = "---\ndescription: The rules.\n---\n"
	return checker("skills: ["+name+"]").And(".claude/skills/tide-rules/SKILL.md", skill)
}

var skillNotPreloaded = &diagnostics.Rule{
	Name:     "skill-not-preloaded",
	Severity: vocab.Warning,
	Summary:  "A name under a subagent's `skills` puts nothing into its prompt.",
	Why: "A misspelt name and a path are silently skipped, and Claude Code also skips a skill that has " +
		"`disable-model-invocation`. A name that resembles none in the workspace is not reported, since a user or " +
		"another plugin may supply it.",
	Bad:  preloading("tide-rule"),
	Good: preloading("tide-rules"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		for _, ref := range p.Refs {
			if ref.Kind == vocab.AgentSkillRef {
				checkPreload(p, catalog, ref)
			}
		}
	},
}

func checkPreload(p *diagnostics.Pass, catalog *index.Catalog, ref index.Ref) {
	h, name := p.NamingHost(), english.Quote(ref.Name)
	entry, resolves := catalog.Resolve(ref.Kind, ref.Name, p.Asset)
	if resolves && entry.IsManual && h.Subagents.SkipsManualSkills {
		const message = "%s does not put the skill %s into this subagent's prompt, because that skill has %s. " +
			"Remove that key from the skill, or the name from this list"
		finding := p.Report(ref.Place, message, h, name, vocab.DisableModelKey)
		finding.See((&text.File{Path: entry.Path}).FirstLine(), "the skill")
	}
	if resolves {
		return
	}
	if strings.Contains(ref.Name, "/") {
		const message = `"skills" takes the names of skills and not paths, so %s skips %s`
		finding := p.Report(ref.Place, message, h, name)
		meant := path.Base(strings.TrimSuffix(ref.Name, "/"+vocab.SkillFile))
		if _, isSkill := catalog.Resolve(ref.Kind, meant, p.Asset); isSkill {
			finding.Message += "; did you mean " + english.Quote(meant) + "?"
			finding.SuggestName(ref.Place, meant)
		} else {
			finding.Message += ". Remove it, and tell the subagent in its instructions to read that file"
		}
	} else if meant := prompts.MeantName(ref.Name, catalog.Callable(ref.Kind, p.Asset)); meant != "" {
		const message = "%s finds no skill called %s here, so it starts the subagent without it; did you mean %s?"
		p.Report(ref.Place, message, h, name, english.Quote(meant)).SuggestName(ref.Place, meant)
	}
}
