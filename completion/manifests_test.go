package completion_test

import (
	"testing"

	"od-lsp/completion"
	"od-lsp/tools/fixture"
)

func TestEveryCutOfAnAgentManifestIsAnswered(t *testing.T) {
	const name = ".claude-plugin/marketplace.json"
	const content = `{"plugins": [{"source": "./", "skills": ["./skills/tide",` + "\n" + `"./skills"]}]}`
	tree := fixture.New(t, map[string]string{name: content, "skills/tide/SKILL.md": "---\nname: tide\n---\n"})
	offered := 0
	for cut := range len(content) + 1 {
		view := tree.Type(name, content[:cut])
		for _, finding := range tree.Findings() {
			if finding.Rule.Name == "internal-error" {
				t.Fatalf("%s: %s", content[:cut], finding.Message)
			}
		}
		for _, item := range completion.Complete(view, cut) {
			offered++
			if !item.Replace.Touches(cut) {
				t.Fatalf("%s replaces text away from the cursor in %s", item.Label, content[:cut])
			}
		}
	}
	if offered == 0 {
		t.Error("nothing is offered in a string that is not closed yet")
	}
}
