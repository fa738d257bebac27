// Package commands is the kind for a coding agent's command files: Markdown prompts that a user starts as /name.
package commands

import (
	"path"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
	"od-lsp/kinds/prompts"
	"od-lsp/scaffold"
)

// Kind is a Markdown file in a host's folder of commands, or in a plugin's.
var Kind = &kind.Kind{
	Kind:     prompts.FileKind("command", vocab.CommandRef, string(host.Commands)),
	Title:    "Commands",
	Rules:    []*diagnostics.Rule{commandDropped, commandClash},
	Formats:  prompts.Formats(vocab.CommandRef),
	Starters: []kind.Starter{{ID: "command", Hosts: host.All.Loading(vocab.CommandRef), Draft: draft}},
	Guide:    guide,
}

func draft(project scaffold.Project, name string, target *host.Host) *scaffold.Asset {
	key := prompts.NewKey(project, target, vocab.CommandRef, host.Commands, name)
	header := "description: " + scaffold.Scalar(vocab.Todo+" say what this command does.") + "\n"
	prompt := vocab.Todo + " write what the model is to do.\n"
	if target.Body.TakesArguments(body.ProjectCommand) {
		prompt += "\nThe user's request: " + body.AllArguments + "\n"
	}
	return scaffold.OneFile(key, "---\n"+header+"---\n\n"+prompt)
}

var commandDropped = &diagnostics.Rule{
	Name:     "command-dropped",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "A host never finds a command, drops it, or leaves it out of its menu.",
	Why: "Claude Code does not show a command with a space in its name, which is a warning, and Copilot CLI reads no " +
		"sub-folder. This rule reports every such loss that no other rule covers.",
	Bad:   prompts.Example(".claude/commands/check tides.md"),
	Good:  prompts.Example(".claude/commands/check-tides.md"),
	Check: prompts.On(vocab.CommandRef, prompts.CheckDropped),
}

func besideSkill(command string) diagnostics.Example {
	skill := "---\nname: tide\ndescription: Lists the tides.\n---\n"
	return prompts.Example(".claude/commands/"+command+".md").And(".claude/skills/tide/SKILL.md", skill)
}

var commandClash = &diagnostics.Rule{
	Name:     "command-clash",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A command has the name of a skill, or of another command.",
	Why: "Claude Code uses the skill in a project, and the command in a plugin. In OpenCode a user gets the command " +
		"and the model gets the skill, which is reported as info.",
	Bad:  besideSkill("tide"),
	Good: besideSkill("check-tides"),
	CheckNames: func(p *diagnostics.Pass, catalog *index.Catalog) {
		if p.Prompt == nil || p.Prompt.Kind != vocab.CommandRef {
			return
		}
		prompts.CheckShadowed(p, catalog)
		for _, verdict := range p.Verdicts {
			if skill, isHidden := catalog.SkillHiddenBy(p.Asset, verdict); isHidden && !forwardsTo(p, skill) {
				reportHiddenSkill(p, verdict, skill)
			}
		}
	},
}

// forwardsTo reports whether a command names the skill's file, and so stands in front of that skill on purpose.
func forwardsTo(p *diagnostics.Pass, skill index.Entry) bool {
	return p.Prompt.File.Contains(path.Join(path.Base(skill.Key), vocab.SkillFile))
}

func reportHiddenSkill(p *diagnostics.Pass, verdict index.Verdict, skill index.Entry) {
	severity, message := vocab.Warning, "%s runs this command for the name %s, so it never uses the skill %s. "+
		"Rename or remove one of them"
	if verdict.Host.Commands.Skills == host.CommandWinsWhenTyped {
		severity, message = vocab.Info, "%s runs this command when a user types the name %s, so only the model can "+
			"load the skill %s"
	}
	shown := pathkey.Shown(skill.Root.Project, skill.Path)
	finding := p.Report(p.Prompt.NamePlace(), message, verdict.Host, english.Quote(verdict.Name), shown).As(severity)
	finding.See((&text.File{Path: skill.Path}).FirstLine(), "the skill")
}
