package prompts

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Rules lists the rules that hold for more than one of skills, subagents and commands.
func Rules() []*diagnostics.Rule {
	return []*diagnostics.Rule{
		missingFrontmatter, brokenFence, frontmatterEndsEarly, invalidYAML, textReadAsSyntax,
		noteLoaded, unknownModel, ignoredKey, unknownSubagent,
	}
}

// Example is a subagent or a command whose frontmatter has a description, and then more lines.
func Example(key string, lines ...string) diagnostics.Example {
	header := append([]string{"---", "description: Checks tide tables."}, lines...)
	return diagnostics.Example{key: strings.Join(header, "\n") + "\n---\n\nReport each missing day.\n"}
}

// InPlugin makes the top of an example a Claude Code plugin.
func InPlugin(example diagnostics.Example) diagnostics.Example {
	return example.And(vocab.ClaudeFile, `{ "name": "harbour" }`+"\n")
}

var noteLoaded = &diagnostics.Rule{
	Name:     "note-loaded",
	Severity: vocab.Warning,
	Summary:  "A README is in a folder where a host loads every Markdown file as a subagent or a command.",
	Why:      "The host then offers it beside the real ones, and as a subagent it has every tool.",
	Bad:      InPlugin(diagnostics.Example{"agents/README.md": "# Our subagents\n"}),
	Good:     InPlugin(diagnostics.Example{"docs/subagents.md": "# Our subagents\n"}),
	Check: func(p *diagnostics.Pass) {
		if p.Prompt == nil || p.Skill != nil || !IsNote(p.Asset) {
			return
		}
		if keeping := p.Verdicts.Keeping(); len(keeping) > 0 {
			const message = "%s this page as a %s called %s. Move it out of this folder"
			name := english.Quote(keeping[0].Name)
			p.Report(p.Prompt.File.FirstLine(), message, keeping.Hosts().Do("load"), p.Noun(), name)
		}
	},
}

var unknownModel = &diagnostics.Rule{
	Name:     "unknown-model",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error},
	Summary:  "A subagent or a command names a model in a way that its host cannot resolve.",
	Why: "Only a typo for a short name, a label with spaces and another host's name for a model are reported, since " +
		"any other id may be that of a new model. OpenCode needs `provider/id`, and fails without it.",
	Bad:   Example(".claude/commands/check.md", "model: sonet"),
	Good:  Example(".claude/commands/check.md", "model: sonnet"),
	Check: ReportFaults(host.UnknownModel),
}

var ignoredKey = &diagnostics.Rule{
	Name:     "ignored-key",
	Severity: vocab.Warning,
	Summary:  "A key that should limit a subagent has no effect in the folder where the file is.",
	Why: "Claude Code ignores `hooks` and `permissionMode` in a plugin's subagent, and other hosts ignore " +
		"Claude Code's `disallowedTools`.",
	Bad:   InPlugin(Example("agents/checker.md", "permissionMode: plan")),
	Good:  InPlugin(Example("agents/checker.md", "tools: Read, Grep")),
	Check: ReportFaults(host.IgnoredKey),
}

func skillRunBy(agent string) diagnostics.Example {
	skill := "---\nname: tide\ndescription: Lists the tides.\ncontext: fork\nagent: " + agent + "\n---\n"
	return InPlugin(Example("agents/checker.md")).And("skills/tide/SKILL.md", skill)
}

var unknownSubagent = &diagnostics.Rule{
	Name:     "unknown-subagent",
	Severity: vocab.Warning,
	Summary:  "The `agent` of a skill or a command does not start the subagent that is meant.",
	Why: "Claude Code silently runs a general subagent for a name that it does not know, and ignores `agent` without " +
		"`context: fork`. A plugin's subagent needs the plugin's name before its own. A name that resembles none in " +
		"the workspace is not reported, since a user or another plugin may supply it.",
	Bad:        skillRunBy("checker"),
	Good:       skillRunBy("harbour:checker"),
	CheckNames: checkAgent,
}

func checkAgent(p *diagnostics.Pass, catalog *index.Catalog) {
	h := p.NamingHost()
	verdict, _ := p.Verdicts.Of(h)
	for _, ref := range p.Refs {
		if ref.Kind != vocab.SubagentRef || ref.Declares || !verdict.Certain || verdict.Fields == nil {
			continue
		}
		document, _ := p.Document(ref.File)
		needsFork := document.Field.At("context") != nil
		if needsFork && verdict.Fields.Get("context").String() != "fork" {
			const message = `%s ignores "agent" unless the %s also has "context: fork". ` +
				`Add that line, or remove this one`
			finding := p.Report(ref.Site.Key.Place, message, h, p.Noun())
			// Removal comes first, since it leaves a file that works as it is.
			entry, _ := document.Root.Entry(vocab.AgentKey)
			finding.Suggest(`Remove "agent"`, diagnostics.Possible(frontmatter.Remove(entry))...)
			finding.Suggest(`Add "context: fork"`, ref.File.Insert(ref.Site.Key.Span.Start, "context: fork\n"))
			continue
		}
		consequence := "the command fails"
		if needsFork {
			consequence = "it runs a general subagent instead, and does not say so"
		}
		if meant := meantSubagent(p, catalog, ref.Name); meant != "" {
			const message = "%s finds no subagent called %s here, so %s; did you mean %s?"
			p.Report(ref.Place, message, h, english.Quote(ref.Name), consequence, english.Quote(meant)).
				SuggestName(ref.Place, meant)
		}
	}
}

// meantSubagent is empty for a name that resolves, and for one that resembles none.
func meantSubagent(p *diagnostics.Pass, catalog *index.Catalog, name string) string {
	builtIn := p.NamingHost().Subagents.BuiltIn
	_, isBuiltIn := vocab.Find(builtIn, name)
	if _, resolves := catalog.Resolve(vocab.SubagentRef, name, p.Asset); resolves || isBuiltIn {
		return ""
	}
	return MeantName(name, catalog.Callable(vocab.SubagentRef, p.Asset), vocab.Names(builtIn)...)
}

// MeantName finds the full name that is meant by a slip, by a bare name or by a file's name.
func MeantName(name string, entries []index.Entry, others ...string) string {
	for _, entry := range entries {
		if entry.Name == name || strings.HasSuffix(entry.Key, "/"+name+".md") {
			return entry.FullName()
		}
		others = append(others, entry.FullName())
	}
	if near, found := english.Nearest(name, others); found {
		return near
	}
	for _, entry := range entries {
		if _, isNear := english.Nearest(name, []string{entry.Name}); isNear {
			return entry.FullName()
		}
	}
	return ""
}
