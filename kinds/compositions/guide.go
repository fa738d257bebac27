package compositions

import (
	"od-lsp/core/cordis"
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var bundleGuide = kind.Guide{
	About: "An npm package that extends DeepSeek Harness. The dsh key of its package.json names a patch file, " +
		"whose rows load plugins. The command \"od-lsp new dsh-plugin\" writes one that ships a skill.",
	Example: diagnostics.Example{
		"dsh-tides/package.json": `{
  "name": "dsh-tides",
  "type": "module",
  "main": "index.js",
  "dsh": { "bundle": { "patch": "./cordis.patch.yml" } }
}
`,
		"dsh-tides/cordis.patch.yml": `- insert:
    - id: tides
      name: dsh-tides
`,
		"dsh-tides/index.js": `export function apply(context) {}
`,
	},
}

var patchGuide = kind.Guide{
	About: "A YAML list of changes to the rows (plugins) of a DeepSeek Harness profile. An entry with \"insert\" " +
		"adds rows. An entry with an \"id\" changes that row, and its \"config\" replaces all of the earlier one.",
	Example: inProfile(
		"- id: ui-jobs",
		"  disabled: true",
		"- insert:",
		"    - id: notes",
		"      name: '"+cordis.MCPPlugin+"'",
		"      config: { serverName: notes, transport: stdio, command: notes-server }",
	),
}

var presetGuide = kind.Guide{
	About: "The rows (plugins) that make up one kind of agent in DeepSeek Harness. It is a plain YAML list, with " +
		"no \"insert\", in a folder of its own under .agent-presets in the host's home folder.",
	Example: inPreset(
		"- id: persona",
		"  name: '"+cordis.PersonaPlugin+"'",
		"  config: { text: You are a harbor pilot. }",
	),
}
