package designs

import (
	"strings"

	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

var guide = kind.Guide{
	About: "A brand for Open Design: a folder under design-systems/. DESIGN.md describes it in words, and " +
		"tokens.css gives each token of the example a value in one :root block. A manifest.json is optional.",
	Example: diagnostics.Example{
		examplePackage + vocab.ProseFile:  "# Harbor\n\n> Category: Travel\n> Calm and clear.\n",
		examplePackage + vocab.TokensFile: defaultTokens(),
	},
}

func defaultTokens() string {
	lines := []string{":root {"}
	for _, token := range vocab.Tokens {
		lines = append(lines, "  "+token.Name+": "+token.Default+";")
	}
	return strings.Join(lines, "\n") + "\n}\n"
}
