//go:build unix

package workspace

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	must(t, err)
	return string(content)
}

func TestWritingKeepsHardLinks(t *testing.T) {
	name, twin := filepath.Join(t.TempDir(), "SKILL.md"), filepath.Join(t.TempDir(), "twin.md")
	must(t, os.WriteFile(name, []byte("high tide"), 0o600))
	must(t, os.Link(name, twin))
	for _, content := range []string{"high tide at noon", "low", ""} {
		must(t, WriteAtomically(name, content))
		if got := contentOf(t, twin); got != content {
			t.Errorf("the other name holds %q, want %q", got, content)
		}
	}
}

func TestWritingKeepsOwnerAndMode(t *testing.T) {
	name := filepath.Join(t.TempDir(), "SKILL.md")
	must(t, os.WriteFile(name, []byte("high"), 0o640))
	const user, group = 4321, 8765
	if err := os.Chown(name, user, group); err != nil {
		t.Skip("only root can give a file away")
	}
	must(t, WriteAtomically(name, "low"))
	info, err := os.Stat(name)
	must(t, err)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != user || owner.Gid != group || info.Mode() != 0o640 {
		t.Errorf("got %d:%d with mode %v", owner.Uid, owner.Gid, info.Mode())
	}
}

// The test runs itself as a child that writes for ever, and interrupts it while a temporary file exists.
func TestAnInterruptLeavesNoTemporaryFile(t *testing.T) {
	const variable = "OD_LSP_TEST_WRITE_TO"
	content := strings.Repeat("tide ", 1<<18)
	for name := os.Getenv(variable); name != ""; {
		must(t, WriteAtomically(name, content))
	}
	folder := t.TempDir()
	name := filepath.Join(folder, "SKILL.md")
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	child.Env = append(os.Environ(), variable+"="+name)
	must(t, child.Start())
	entries := func() []os.DirEntry {
		listing, err := os.ReadDir(folder)
		must(t, err)
		return listing
	}
	for deadline := time.Now().Add(time.Minute); len(entries()) < 2 && time.Now().Before(deadline); {
		time.Sleep(100 * time.Microsecond)
	}
	// A shell starts a background job with Ctrl-C ignored, which the child would inherit.
	must(t, child.Process.Signal(syscall.SIGTERM))
	if outcome := fmt.Sprint(child.Wait()); outcome != "signal: terminated" {
		t.Errorf("the child ended with %s", outcome)
	}
	if left := entries(); len(left) != 1 || contentOf(t, name) != content {
		t.Errorf("the folder holds %v, or the file is cut short", left)
	}
}
