package kinds_test

import (
	"strings"
	"testing"

	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

func TestOneFixCoversEveryLinkToAFile(t *testing.T) {
	const links = 1000
	body := strings.Repeat("[The ports](Ports.md)\n", links)
	tree := fixture.New(t, map[string]string{
		"skills/tide/SKILL.md": "---\nname: tide\ndescription: Lists the tides.\n---\n" + body,
		"skills/tide/ports.md": "# Ports\n",
	})
	checked, err := tree.Project().Check(engine.CheckOptions{WithChanges: true})
	fixture.Must(t, err)
	if len(checked.Findings) != 1 || !checked.Findings[0].HasSafeFix() {
		t.Fatalf("want one finding with a safe fix, got %+v", checked.Findings)
	}
	if edits := checked.Findings[0].Fixes[0].Edits; len(edits) != links {
		t.Errorf("the fix has %d edits, want %d", len(edits), links)
	}
}
