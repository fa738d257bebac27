package configs

import (
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "od-lsp's own settings for the folder that holds the file, and for all below it. Every key is optional.",
	Example: diagnostics.Example{
		".od-lsp.yaml": `hosts: [claude-code, codex]
rules:
  guessed-mode: off
`,
	},
}
