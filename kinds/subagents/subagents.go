// Package subagents is the kind for a coding agent's subagents: Markdown files whose frontmatter names the tools and
// the model, and whose body is the subagent's prompt.
package subagents

import (
	"od-lsp/core/host"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
	"od-lsp/kinds/prompts"
	"od-lsp/scaffold"
)

// Kind is a Markdown file in a host's folder of agents, or in a plugin's.
var Kind = &kind.Kind{
	Kind:  prompts.FileKind("subagent", vocab.SubagentRef, string(host.Agents)),
	Title: "Subagents",
	Rules: []*diagnostics.Rule{
		subagentDropped, subagentCannotStart, subagentShadowed, unknownTool, unexpectedTools, skillNotPreloaded,
	},
	Formats:  prompts.Formats(vocab.SubagentRef),
	Starters: []kind.Starter{{ID: "subagent", Hosts: host.All.Loading(vocab.SubagentRef), Draft: draft}},
	Guide:    guide,
}

const instructions = vocab.Todo + ` say what this subagent does.

1. Read what the task refers to.
2. Do the work.
3. Report the result in a few lines. The caller sees nothing else.
`

// draft starts a subagent that can only read, since one that lists no tools gets them all.
func draft(project scaffold.Project, name string, target *host.Host) *scaffold.Asset {
	key := prompts.NewKey(project, target, vocab.SubagentRef, host.Agents, name)
	description := vocab.Todo + " say what this subagent is for, and when the model should hand work to it."
	header := "name: " + scaffold.Scalar(name) + "\ndescription: " + scaffold.Scalar(description) + "\n"
	return scaffold.OneFile(key, "---\n"+header+target.Subagents.Starter+"---\n\n"+instructions)
}
