package kinds_test

import (
	"strings"
	"testing"

	"od-lsp/core/design"
	"od-lsp/tools/fixture"
)

func TestFixingKeepsAValueThatOnlyADerivedFileHas(t *testing.T) {
	const folder, accent, other = "design-systems/saltmarsh/", "#0f6466", "#b4432a"
	const tokenJSON = "design-tokens.json"
	for name, c := range map[string]struct {
		file, value string
		// want is the accent that a file holds after the safe fixes.
		holder, want string
	}{
		"a new colour":             {"tokens.css", other, tokenJSON, other},
		"a half-typed colour":      {"tokens.css", "#ea", tokenJSON, accent},
		"edited in the token JSON": {tokenJSON, other, tokenJSON, other},
		"edited in the report":     {design.ReportFile, other, design.ReportFile, other},
	} {
		files := map[string]string{}
		for file, content := range fixture.ReadFiles(t, fixture.Testdata("saltmarsh")) {
			files[folder+file] = content
		}
		files[folder+c.file] = strings.Replace(files[folder+c.file], accent, c.value, 1)
		tree := fixture.New(t, files)
		tree.FixAll(false)
		if !strings.Contains(tree.Files()[folder+c.holder], `"`+c.want+`"`) {
			t.Errorf("%s: %s lacks %s", name, c.holder, c.want)
		}
		if c.file != "tokens.css" && !tree.FixAll(true) {
			t.Errorf("%s: no suggestion rebuilds the file", name)
		}
	}
}
