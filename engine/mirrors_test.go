package engine_test

import (
	"testing"

	"od-lsp/core/text"
	"od-lsp/tools/fixture"
)

func TestAnEditorGetsTheCopyOfAMirrorAsAnEdit(t *testing.T) {
	const copied = "copies/tide/SKILL.md"
	tree := fixture.New(t, map[string]string{
		".od-lsp.yaml":         "mirrors: [skills, copies]\n",
		"skills/tide/SKILL.md": tideText + "A new step.\n", "skills/tide/notes.txt": "Notes.\n",
		copied: tideText,
	})
	live := follow(t, tree)
	view, _ := live.Snapshot().View(tree.Key(copied))
	change := live.QuickFixes(view, text.At(0), false)[0].Change
	if len(change.Copies) > 0 || len(change.Edits) != 1 || len(change.Creates) != 1 {
		t.Fatalf("an editor cannot make %+v", change)
	}
	tree.Apply(change)
	if left := tree.Findings(); len(left) > 0 {
		t.Errorf("got %q", tree.Describe(left))
	}
}
