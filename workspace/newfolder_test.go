package workspace_test

import (
	"testing"

	"od-lsp/core/text"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

func TestAFolderIsCreatedWholeOrNotAtAll(t *testing.T) {
	tree := fixture.New(t, nil)
	folder := tree.Key("skills/tide")
	// The second file cannot be written, as the first stands where its folder would.
	files := []*text.File{{Path: folder + "/a", Text: "a"}, {Path: folder + "/a/b", Text: "b"}}
	if workspace.CreateFolder(folder, files, nil, []string{tree.Root}) == nil || workspace.Exists(folder) {
		t.Fatalf("a failure left %v", tree.Files())
	}
	fixture.Must(t, workspace.CreateFolder(folder, files[:1], nil, []string{tree.Root}))
	if workspace.CreateFolder(folder, files, nil, []string{tree.Root}) == nil || tree.Files()["skills/tide/a"] != "a" {
		t.Errorf("a folder that was there already now holds %v", tree.Files())
	}
}
