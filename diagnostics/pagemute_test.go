package diagnostics_test

import (
	"slices"
	"strings"
	"testing"

	"od-lsp/diagnostics"
	"od-lsp/tools/fixture"
)

func TestAMuteInAnExamplePageFitsWhereItStands(t *testing.T) {
	const page = "<style>\na { color: #6366f1; }\n</style>\n<p>Lorem ipsum</p>\n" +
		"<script>\na.scrollIntoView();\n</script>\n"
	files := diagnostics.SkillAt("skills").And("skills/tide/example.html", page).And(".od-lsp.yaml", "submit: true\n")
	tree := fixture.New(t, files)
	var comments []string
	for _, finding := range tree.Findings() {
		if strings.HasSuffix(finding.File.Path, ".html") {
			comments = append(comments, diagnostics.MuteFixes(tree.Snapshot(), finding)[0].Change().Edits[0].New)
		}
	}
	want := []string{
		"/* od-lsp: ignore ai-default-indigo */\n",
		"<!-- od-lsp: ignore filler-copy -->\n",
		"<!-- od-lsp: ignore-file scroll-into-view -->\n",
	}
	if !slices.Equal(comments, want) {
		t.Errorf("got %q", comments)
	}
}
