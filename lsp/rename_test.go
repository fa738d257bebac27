package lsp

import "testing"

const mastSkill = "---\nname: keel\ndescription: Lists the tides.\n---\n"

func TestAFixThatMovesAFolderBringsItsLinksAlong(t *testing.T) {
	const skill = ".agents/skills/mast/SKILL.md"
	c := spawn(t, map[string]string{skill: mastSkill, "README.md": "[Keel](" + skill + ")\n"})
	c.initialize(currentClient, ".")
	onName := object{"start": position(1, 7), "end": position(1, 7)}
	params := object{"textDocument": object{"uri": c.uri(skill)}, "range": onName, "context": object{}}
	c.expect(c.result("textDocument/codeAction", params), `"newText":".agents/skills/keel/SKILL.md"`)
}

func TestAMoveThatLeavesALinkDanglingIsTold(t *testing.T) {
	c := spawn(t, map[string]string{
		".agents/skills/keel/SKILL.md": mastSkill,
		".claude/skills/keel":          "-> ../../.agents/skills/keel",
	})
	c.initialize(currentClient, ".")
	move := object{"oldUri": c.uri(".agents/skills/keel"), "newUri": c.uri(".agents/skills/mast")}
	c.expect(c.result("workspace/willRenameFiles", object{"files": []object{move}}), `"newText":"mast"`)
	c.awaitMethod("window/showMessage", 0)
}

func TestARenameOfNoNameIsLeftToTheEditor(t *testing.T) {
	c := spawn(t, demo(t))
	c.initialize(currentClient, ".")
	if got := string(c.result("textDocument/prepareRename", c.at(fixtureFile, 0, 3))); got != "null" {
		t.Errorf("got %s", got)
	}
}
