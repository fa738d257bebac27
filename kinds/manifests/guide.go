package manifests

import (
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "A package of skills, subagents, commands, hooks and MCP servers for a coding agent. Only the manifest " +
		"goes in the hidden folder; skills/, agents/, commands/ and hooks/ go beside that folder.",
	Example: diagnostics.Example{
		"tides/.claude-plugin/plugin.json": `{ "name": "tides", "version": "1.0.0", "description": "Tide tables." }
`,
		"tides/skills/tide/SKILL.md": `---
name: tide
description: Lists the tides.
---

List them.
`,
	},
}

var marketplaceGuide = kind.Guide{
	About: "A repository's list of plugins that a coding agent can install. A local source starts with ./ and " +
		"is relative to the top of the repository.",
	Example: diagnostics.Example{
		".claude-plugin/marketplace.json": `{
  "name": "harbor",
  "owner": { "name": "Harbor Office" },
  "plugins": [{ "name": "tides", "source": "./plugins/tides" }]
}
`,
		"plugins/tides/.claude-plugin/plugin.json": `{ "name": "tides" }
`,
	},
}
