package skills

import (
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "Instructions that a model reads when a task fits the description. A skill is a folder with a SKILL.md, " +
		"inside one of its host's skill folders. Give the folder the skill's name.",
	Example: diagnostics.Example{
		".claude/skills/tide-table/SKILL.md": `---
name: tide-table
description: Lists the tides of a port. Use it when someone asks about high or low water.
---

1. Ask for the port and the date.
2. List each high and low water with its time and height.
`,
	},
}
