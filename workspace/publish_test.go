package workspace_test

import (
	"testing"

	"od-lsp/core/text"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

// A history compares only after the last scan. A request may come sooner, so the paused scan itself must be right.
func TestAScanPublishesWhatHappenedToBuffersWhileItRan(t *testing.T) {
	const name = ".dsh/skills/tide/SKILL.md"
	saying := func(word string) string { return "---\nname: tide\ndescription: " + word + "\n---\n" }
	for want, step := range map[string]func(w *workspace.Workspace, key string){
		"edited": func(w *workspace.Workspace, key string) {
			w.Edit(&text.File{Path: key, Text: saying("edited")}, 2)
		},
		"saved": (*workspace.Workspace).Close,
	} {
		tree := fixture.New(t, map[string]string{name: saying("saved")})
		key := tree.Key(name)
		w := workspace.New(tree.Environment(), kinds.Loaders(), kinds.RuleSummaries())
		w.FollowChanges(func() {})
		w.SetOptions(workspace.Options{BeforePublish: func() { step(w, key) }})
		w.SetTargets([]string{tree.Root})
		w.Open(key, saying("opened"), 1)
		w.Scan()
		if _, file := w.Snapshot().Find(key); file == nil || file.Text != saying(want) {
			t.Errorf("got %v, want the %s text", file, want)
		}
	}
}
