package lsp

import (
	"strings"
	"testing"
)

func TestAFileThatIsOpenUnderTwoPathsListsItsFindingsOnce(t *testing.T) {
	const (
		target  = ".agents/skills/keel/SKILL.md"
		linked  = ".claude/skills/keel/SKILL.md"
		copied  = "other/.claude/skills/keel/SKILL.md"
		content = "---\nname: keel\ndescription: Lists the tides.\n---\nSee [the notes](gone.md).\n"
	)
	c := spawn(t, map[string]string{
		target: content, copied: content, ".claude/skills/keel": "-> ../../.agents/skills/keel",
	})
	c.initialize(`{}`, ".")
	c.await(target, "missing-file")
	awaitNote := func(name, other string) {
		t.Helper()
		for !strings.Contains(string(c.published[c.uri(name)]), "also open as "+other) {
			c.next("the note in " + name)
		}
		if pushed := string(c.published[c.uri(name)]); strings.Contains(pushed, "missing-file") {
			t.Errorf("%s repeats the finding: %s", name, pushed)
		}
		c.await(other, "missing-file")
	}
	for _, name := range []string{target, linked, copied} {
		c.open(name, content)
	}
	awaitNote(linked, target)
	c.await(copied, "missing-file")

	// While the texts differ, each has findings of its own. Afterwards they stay where the author typed.
	c.edit(linked, 2, 4, 0, 0, "Do ")
	c.await(linked, "missing-file")
	c.edit(linked, 3, 4, 0, 3, "")
	awaitNote(target, linked)

	c.notify("textDocument/didClose", object{"textDocument": object{"uri": c.uri(linked)}})
	c.await(target, "missing-file")
}
