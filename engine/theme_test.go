package engine_test

import (
	"strings"
	"testing"

	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

func TestAConfinedImportReadsNothingOutside(t *testing.T) {
	for confined, accent := range map[bool]string{false: "#123456", true: "#2563eb"} {
		tree := fixture.New(t, map[string]string{
			"theme.css":   `@import "../home/other.css"; :root { --bg: #fff; }`,
			"~/other.css": ":root { --primary: #123456; }",
		})
		_, err := engine.New(engine.NewOptions{
			Dir: tree.Root, Kind: engine.DesignSystem, Name: "dusk", From: "theme.css", Confined: confined,
		})
		fixture.Must(t, err)
		if tokens := tree.Files()["design-systems/dusk/tokens.css"]; !strings.Contains(tokens, "--accent: "+accent) {
			t.Errorf("confined %v gave\n%s", confined, tokens)
		}
	}
}
