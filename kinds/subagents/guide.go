package subagents

import (
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "A helper with its own instructions and tools, to which a coding agent can hand a task. It is one " +
		"Markdown file in the host's folder of agents, or in a plugin's. Without a list of tools it gets them all.",
	Example: diagnostics.Example{
		".claude/agents/reviewer.md": `---
name: reviewer
description: Reviews a change for mistakes. Use it before a commit.
tools: Read, Grep, Glob
---

Read the changed files, and report each mistake with its line.
`,
	},
}
