package craft

import (
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "Design rules that Open Design adds to the prompt when a skill lists the file's name in " +
		"od.craft.requires. It is plain Markdown in the craft folder of an Open Design checkout.",
	Example: diagnostics.Example{
		"craft/charts.md": `# Charts

- Label both axes, with their units.
`,
	},
}
