package plugins

import (
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "A workflow for Open Design: a folder with an open-design.json, and usually a SKILL.md with the " +
		"instructions. The manifest gives its inputs, the capabilities that it needs, and its stages.",
	Example: diagnostics.Example{
		"plugins/menu/open-design.json": `{
  "name": "menu",
  "version": "1.0.0",
  "description": "Writes a restaurant's menu.",
  "od": {
    "context": { "skills": [{ "path": "./SKILL.md" }] },
    "capabilities": ["prompt:inject", "fs:write"],
    "pipeline": { "stages": [{ "id": "generate", "atoms": ["file-write"] }] }
  }
}
`,
		"plugins/menu/SKILL.md": `---
name: menu
description: Writes a restaurant's menu.
---

Write the menu as one HTML page.
`,
	},
}

var marketplaceGuide = kind.Guide{
	About: "A list of Open Design plugins that can be installed, each with its source.",
	Example: diagnostics.Example{
		"open-design-marketplace.json": `{
  "specVersion": "1.0.0",
  "name": "kitchen",
  "version": "1.0.0",
  "plugins": [{
    "name": "example/menu", "version": "1.0.0", "source": "github:example/menu",
    "license": "MIT", "publisher": { "id": "example" }, "capabilitiesSummary": ["prompt:inject"]
  }]
}
`,
	},
}
