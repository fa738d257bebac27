package workspace

import (
	"os"
	"testing"
	"time"

	"od-lsp/core/text"
)

func TestWindowsWaitsForAFileThatIsHeldOpen(t *testing.T) {
	folder := scratchFolder(t)
	key, moved := folder+"/SKILL.md", folder+"/moved.md"
	if err := os.WriteFile(key, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, write := range []func() error{
		func() error { return WriteAtomically(key, "new") },
		func() error { return Move(text.Move{From: key, To: moved}, []string{folder}) },
	} {
		scanner, err := os.Open(key)
		if err != nil {
			t.Fatal(err)
		}
		if os.Rename(key, moved) == nil {
			t.Fatal("an open file can be moved here, so this test shows nothing")
		}
		time.AfterFunc(10*heldPause, func() { _ = scanner.Close() })
		if err := write(); err != nil {
			t.Fatal(err)
		}
	}
	if content, err := os.ReadFile(moved); string(content) != "new" {
		t.Errorf("got %q, %v", content, err)
	}
}

// scratchFolder stands in for t.TempDir, which fails its test under Wine 8: that lacks the call behind os.RemoveAll.
func scratchFolder(t *testing.T) string {
	folder, err := os.MkdirTemp("", "od-lsp")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return Key(folder)
}
