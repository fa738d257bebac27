//go:build unix

package workspace_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"od-lsp/tools/fixture"
	"od-lsp/vfs"
)

func TestOnlyFoldersThatLeadToAssetsAreWatched(t *testing.T) {
	tree := fixture.New(t, map[string]string{".dsh/skills/tide/SKILL.md": tide, "src/deep/index.js": ""})
	watcher := vfs.NewWatcher(func(...string) {}, func(...string) {})
	defer func() { fixture.Must(t, watcher.Close()) }()
	watched := func(withinTargets bool) (names []string) {
		tree.Touch(tree.Root)
		tree.Scan()
		fixture.Must(t, tree.Watch(watcher, withinTargets))
		for _, folder := range watcher.Folders() {
			names = append(names, strings.TrimPrefix(folder, tree.Root))
		}
		return names
	}
	if got := watched(true); !slices.Equal(got, []string{"", "/.dsh", "/.dsh/skills", "/.dsh/skills/tide"}) {
		t.Errorf("got %q", got)
	}
	fixture.Must(t, os.RemoveAll(tree.Key(".dsh/skills/tide")))
	if got := watched(true); !slices.Equal(got, []string{"", "/.dsh", "/.dsh/skills"}) {
		t.Errorf("after the skill has gone: %q", got)
	}
	if got := watched(false); len(got) > 0 {
		t.Errorf("where the client watches: %q", got)
	}
}

// Permissions do not stop root, but a path that is too long stops everyone.
func TestAnUnreadableFolderIsNamedAndTheRestIsRead(t *testing.T) {
	tree := fixture.New(t, map[string]string{"open/SKILL.md": tide})
	root, err := os.OpenRoot(tree.Root)
	fixture.Must(t, err)
	fixture.Must(t, root.MkdirAll(strings.Repeat(strings.Repeat("a", 250)+"/", 20), 0o777))
	fixture.Must(t, root.Close())
	tree.Touch(tree.Root)
	notices := tree.Scan()
	if len(notices) != 1 || !strings.HasPrefix(notices[0], "skipped a folder") || len(tree.Snapshot().Assets()) != 1 {
		t.Errorf("got %q and %d assets", notices, len(tree.Snapshot().Assets()))
	}
}
