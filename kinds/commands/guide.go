package commands

import (
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "A prompt that a user calls by typing a slash and the file's name. It is one Markdown file in the " +
		"host's folder of commands, or in a plugin's.",
	Example: diagnostics.Example{
		".claude/commands/summarize.md": `---
description: Summarizes a file.
argument-hint: "[file]"
---

Summarize $ARGUMENTS in five lines.
`,
	},
}
