package workspace_test

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"od-lsp/core/text"
	"od-lsp/tools/fixture"
	"od-lsp/vfs"
	"od-lsp/workspace"
)

const tideFile, ferryFile = ".dsh/skills/tide/SKILL.md", ".dsh/skills/ferry/SKILL.md"

func TestASnapshotNeverGivesTwoVersionsOfAFile(t *testing.T) {
	for name, change := range map[string]func(*fixture.Tree){
		"rewritten": func(tree *fixture.Tree) { tree.Write(tideFile, tide+"More.\n") },
		"deleted":   func(tree *fixture.Tree) { fixture.Must(t, os.Remove(tree.Key(tideFile))) },
	} {
		tree := fixture.New(t, map[string]string{tideFile: tide})
		summary := tree.Snapshot().Summary(tree.Key(".dsh/skills/tide"))
		change(tree)
		runtime.GC()
		_, err := summary.Disk.Read(tree.Key(tideFile))
		if !errors.Is(err, vfs.ErrModified) || summary.Load().Skill != nil || !workspace.HasConflict(summary) {
			t.Errorf("%s: the old summary gives %v and %v", name, err, summary.Load().Files)
		}
		tree.Scan() // nobody has reported the change
		_, file := tree.Snapshot().Find(tree.Key(tideFile))
		if name == "deleted" && file != nil || name == "rewritten" && file.Text != tide+"More.\n" {
			t.Errorf("%s: the next snapshot has %v", name, file)
		}
	}
}

func TestAnAssetIsReloadedExactlyWhenSomethingThatItReadHasChanged(t *testing.T) {
	tree := fixture.New(t, map[string]string{tideFile: tide, ferryFile: named("ferry"), "docs/read.md": "old"})
	key := tree.Key(".dsh/skills/tide")
	write := func(name, content string) func() bool {
		return func() bool {
			tree.Write(name, content)
			return tree.DidChangeFiles([]string{tree.Key(name)}, false)
		}
	}
	typeIn := func(name, content string) func() bool {
		return func() bool { return tree.Edit(&text.File{Path: tree.Key(name), Text: content}, 1) }
	}
	for _, step := range []struct {
		name       string
		change     func() (needsScan bool)
		isReloaded bool
	}{
		{"a file that it read", write("docs/read.md", "new"), true},
		{"the same text again", write("docs/read.md", "new"), false},
		{"a file that it missed", write("docs/later/a.md", ""), true},
		{"another file", write("docs/other.md", ""), false},
		{"an ignore rule", write(".gitignore", "dist/\n"), true},
		{"a new buffer that it read", typeIn(ferryFile, named("one")), true},
		{"an edit of that buffer", typeIn(ferryFile, named("two")), true},
		{"another buffer", typeIn("docs/other.md", "typed"), false},
	} {
		before := tree.Snapshot().Summary(key)
		_, _ = before.Disk.Read(tree.Key("docs/read.md"))
		_, _ = before.Disk.Read(tree.Key(ferryFile))
		before.Disk.Stat(tree.Key("docs/later/a.md"))
		before.Disk.IsIgnored(tree.Key("dist"))
		if step.change() {
			tree.Scan()
		}
		if isReloaded := tree.Snapshot().Summary(key) != before; isReloaded != step.isReloaded {
			t.Errorf("%s: reloaded is %v", step.name, isReloaded)
		}
	}
}

func TestTypingInAFileThatOnlyItsOwnAssetReadsNeedsNoScan(t *testing.T) {
	tree := fixture.New(t, map[string]string{tideFile: tide, ferryFile: named("ferry")})
	tree.Open(tree.Key(tideFile), tide, 1)
	tree.Scan()
	for _, content := range []string{tide + "a", tide + "ab"} {
		tree.Findings()
		if tree.Edit(&text.File{Path: tree.Key(tideFile), Text: content}, 2) {
			t.Errorf("%q asks for a scan", content)
		}
	}
}
