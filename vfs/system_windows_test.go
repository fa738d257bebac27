package vfs

import (
	"os"
	"strings"
	"testing"
)

func TestWindowsIsPolledAndNotWatched(t *testing.T) {
	root, fs := scratchFolder(t), NewLive(func() {})
	recorder := fs.Record()
	recorder.List(root)
	watcher := NewWatcher(func(...string) {}, func(...string) {})
	must(t, watcher.Set(map[string]bool{root: true}))
	if watcher.system.Events != nil {
		t.Error("the system was asked to watch")
	}
	must(t, watcher.Set(nil))
	must(t, watcher.Close())
	write(t, root+"/SKILL.md", "")
	if !fs.Poll() || !recorder.IsStale() {
		t.Error("a poll did not see a new file")
	}
}

func TestWindowsFindsAListedFileByOtherCapitals(t *testing.T) {
	root, recorder := scratchFolder(t), New().Record()
	write(t, root+"/SKILL.md", "text")
	recorder.List(root)
	if file, err := recorder.Read(root + "/skill.md"); err != nil || !strings.HasSuffix(file.Path, "/skill.md") {
		t.Errorf("got %v, %v", file, err)
	}
}

func TestWindowsTakesEveryFileForExecutable(t *testing.T) {
	script := scratchFolder(t) + "/hook.sh"
	write(t, script, "")
	if !New().Record().Stat(script).IsExecutable {
		t.Error("it would be reported as lacking a permission that Windows does not have")
	}
}

// scratchFolder stands in for t.TempDir, which fails its test under Wine 8: that lacks the call behind os.RemoveAll.
func scratchFolder(t *testing.T) string {
	folder, err := os.MkdirTemp("", "od-lsp")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return RealPath(Key(folder))
}
