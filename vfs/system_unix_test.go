//go:build unix

package vfs

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestAPipeIsNotWaitedFor(t *testing.T) {
	pipe := tempFolder(t) + "/SKILL.md"
	must(t, syscall.Mkfifo(pipe, 0o666))
	if _, err := New().Record().Read(pipe); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v", err)
	}
}

func newTestWatcher(t *testing.T, events chan string) *Watcher {
	t.Helper()
	send := func(keys ...string) {
		for _, key := range keys {
			events <- key
		}
	}
	watcher := NewWatcher(send, send)
	t.Cleanup(func() { must(t, watcher.Close()) })
	return watcher
}

func TestRunningOutOfWatchesIsReported(t *testing.T) {
	watcher := newTestWatcher(t, nil)
	watcher.add = func(string) error { return syscall.ENOSPC }
	if watcher.Set(map[string]bool{tempFolder(t): true}) == nil || len(watcher.Folders()) > 0 {
		t.Error("the failure was not reported")
	}
}

func TestAChangeOfAttributesIsLeftToPolling(t *testing.T) {
	root, fs, events := tempFolder(t), NewLive(func() {}), make(chan string, 100)
	write(t, root+"/run.sh", "")
	recorder := fs.Record()
	recorder.Stat(root + "/run.sh")
	must(t, newTestWatcher(t, events).Set(map[string]bool{root: true}))
	must(t, os.Chmod(root+"/run.sh", 0o750))
	write(t, root+"/later.md", "")
	if first := <-events; first != root+"/later.md" {
		t.Errorf("got an event for %s", first)
	}
	if !fs.Poll() || !recorder.IsStale() || !fs.Record().Stat(root+"/run.sh").IsExecutable {
		t.Error("a poll did not see it")
	}
}
