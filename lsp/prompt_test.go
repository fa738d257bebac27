package lsp

import "testing"

func TestThePromptOpensFromItsLensAndFollowsTheBuffer(t *testing.T) {
	const skill = ".claude/skills/keel/SKILL.md"
	c := spawn(t, map[string]string{skill: mastSkill + "Ask for the port.\n", "notes.md": ""})
	c.initialize(currentClient, ".")
	c.open(skill, mastSkill+"Ask for the port.\n")
	c.expect(c.result("textDocument/codeLens", c.at(skill, 0, 0)), "tokens always", `"command":"`+promptCommand)
	ask := func(name string) object { return object{"command": promptCommand, "arguments": []string{c.uri(name)}} }
	c.expect(c.result("workspace/executeCommand", ask(skill)), "Claude Code", "Ask for the port.")

	expiries := c.seen[promptExpired]
	c.edit(skill, 2, 4, 12, 16, "harbour")
	c.awaitMethod(promptExpired, expiries)
	c.expect(c.result("workspace/executeCommand", ask(skill)), "Ask for the harbour.")
	c.expectNone(c.result("workspace/executeCommand", ask("notes.md")), "Claude Code")
}
