//go:build unix

package workspace

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"

	"od-lsp/core/index"
)

func TestAPipeIsNotWaitedFor(t *testing.T) {
	pipe := path.Join(t.TempDir(), "SKILL.md")
	if err := syscall.Mkfifo(pipe, 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := readFile(pipe); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v", err)
	}
}

// Permissions do not stop root, so the failure is planted in the cache.
func TestAnUnreadableFolderIsNamedAndTheRestIsRead(t *testing.T) {
	root := t.TempDir()
	for _, name := range []string{"locked", "open"} {
		if err := os.Mkdir(path.Join(root, name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path.Join(root, name, "SKILL.md"), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	w := New(Environment{Getenv: func(string) string { return "" }}, skillsOnly, nil)
	w.targets = []string{root}
	denied := &os.PathError{Op: "open", Path: "locked", Err: syscall.EACCES}
	w.disk.folders[path.Join(root, "locked")] = folder{err: denied}
	notices, want := w.Scan(), []string{"skipped a folder: open locked: permission denied"}
	if !slices.Equal(notices, want) || len(w.Snapshot().Assets()) != 1 {
		t.Errorf("got %q and %d assets", notices, len(w.Snapshot().Assets()))
	}
}

// stamped scans one skill in a new folder, ready to be polled.
func stamped(t *testing.T) (w *Workspace, skill string) {
	t.Helper()
	root := RealPath(t.TempDir())
	skill = path.Join(root, ".dsh/skills/tide/SKILL.md")
	if err := errors.Join(os.MkdirAll(path.Dir(skill), 0o777), os.WriteFile(skill, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	w = New(Environment{Getenv: func(string) string { return "" }}, skillsOnly, nil)
	w.StartStamping()
	w.SetTargets([]string{root})
	w.Scan()
	return w, skill
}

func newTestWatcher(t *testing.T, events chan string) *Watcher {
	t.Helper()
	send := func(keys ...string) {
		for _, key := range keys {
			events <- key
		}
	}
	watcher := NewWatcher(send, send)
	t.Cleanup(func() {
		if err := watcher.Close(); err != nil {
			t.Error(err)
		}
	})
	return watcher
}

func TestFoldersArePolledWhenWatchesRunOut(t *testing.T) {
	w, skill := stamped(t)
	watcher := newTestWatcher(t, make(chan string, 100))
	watcher.add = func(string) error { return syscall.ENOSPC }
	if w.Watch(watcher, true) == nil {
		t.Error("the failure was not reported")
	}
	if err := os.WriteFile(skill, []byte("changed"), 0o666); err != nil {
		t.Fatal(err)
	}
	w.Poll()
	w.Scan()
	if _, file := w.Snapshot().Find(skill); file.Text != "changed" {
		t.Errorf("got %q", file.Text)
	}
}

func TestOnlyFoldersThatLeadToAssetsAreWatched(t *testing.T) {
	w, skill := stamped(t)
	root := w.Targets()[0]
	watcher := newTestWatcher(t, make(chan string, 100))
	watched := func(withinTargets bool) (names []string) {
		w.Touch(root)
		w.Scan()
		if err := w.Watch(watcher, withinTargets); err != nil {
			t.Fatal(err)
		}
		for _, folder := range watcher.system.WatchList() {
			names = append(names, strings.TrimPrefix(folder, root))
		}
		slices.Sort(names)
		return names
	}
	if err := os.MkdirAll(path.Join(root, "src/deep"), 0o777); err != nil {
		t.Fatal(err)
	}
	if got := watched(true); !slices.Equal(got, []string{"", "/.dsh", "/.dsh/skills", "/.dsh/skills/tide"}) {
		t.Errorf("got %q", got)
	}
	if err := os.Rename(path.Dir(skill), path.Join(t.TempDir(), "tide")); err != nil {
		t.Fatal(err)
	}
	if got := watched(true); !slices.Equal(got, []string{"", "/.dsh", "/.dsh/skills"}) {
		t.Errorf("after the skill has gone: %q", got)
	}
	if got := watched(false); len(got) > 0 {
		t.Errorf("where the client watches: %q", got)
	}
}

func TestAChangeOfAttributesIsNoEvent(t *testing.T) {
	w, skill := stamped(t)
	events := make(chan string, 100)
	later := path.Join(path.Dir(skill), "later.md")
	watching := w.Watch(newTestWatcher(t, events), true)
	if err := errors.Join(watching, os.Chmod(skill, 0o640), os.WriteFile(later, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	if first := <-events; first != later {
		t.Errorf("got an event for %s", first)
	}
}

// skillsOnly stands in for the real kinds, which this package may not import.
var skillsOnly = index.Kinds{{
	Patterns: []string{"SKILL.md"},
	Find:     index.FolderWith("SKILL.md"),
	Load:     func(*index.Asset, *index.Asset) index.Model { return nil },
	Sketch: func(a *index.Asset) index.Model {
		a.Read("SKILL.md")
		return nil
	},
}}
