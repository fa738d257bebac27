package lsp

import "testing"

func TestALensNamesEveryHost(t *testing.T) {
	const skill = ".agents/skills/keel/SKILL.md"
	c := spawn(t, map[string]string{skill: mastSkill})
	c.initialize(`{}`, ".")
	const want = "5 hosts: loads (DeepSeek Harness, Codex, Gemini CLI, OpenCode and Copilot CLI)"
	c.expect(c.result("textDocument/codeLens", c.at(skill, 0, 0)), want)
}
