//go:build unix

package workspace

import (
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"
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
	w := New(Environment{Getenv: func(string) string { return "" }}, nil)
	w.targets = []string{root}
	w.disk.folders[path.Join(root, "locked")] = folder{err: &os.PathError{Op: "open", Path: "locked", Err: syscall.EACCES}}
	if notices := w.Scan(); !slices.Equal(notices, []string{"skipped a folder: open locked: permission denied"}) || len(w.Snapshot().Assets()) != 1 {
		t.Errorf("got %q and %d assets", notices, len(w.Snapshot().Assets()))
	}
}

func TestFoldersArePolledWhenWatchesRunOut(t *testing.T) {
	changed := make(chan []string, 10)
	w := NewWatcher(func(keys ...string) { changed <- keys })
	w.add = func(string) error { return syscall.ENOSPC }
	folder := t.TempDir()
	if w.Watch(folder) == nil {
		t.Error("the failure was not reported")
	}
	if keys := <-changed; !slices.Equal(keys, []string{folder}) {
		t.Errorf("got %q", keys)
	}
	if err := w.Close(); err != nil {
		t.Error(err)
	}
}
