package mcp

import (
	"strings"
	"testing"
)

func TestRenameShowsADiffUnlessItIsToldToWrite(t *testing.T) {
	a := connect(t, map[string]string{skillFile: soundSkill, "~/.claude/skills/own/SKILL.md": soundSkill}, ".")
	shown := call[renameResult](a, "rename", arguments{"old": "tide", "new": "ebb"})
	if shown.Written || !strings.Contains(shown.Files[0].Diff, "+name: ebb") || a.Files()[skillFile] != soundSkill {
		t.Errorf("got %+v", shown)
	}
	call[renameResult](a, "rename", arguments{"old": "tide", "new": "ebb", "write": true})
	if !strings.Contains(a.Files()[".claude/skills/ebb/SKILL.md"], "name: ebb") {
		t.Errorf("got %v", a.Files())
	}
	a.refuses("rename", arguments{"old": "own", "new": "mine", "write": true}, "no asset here")
}

func TestInspectTakesAName(t *testing.T) {
	a := connect(t, map[string]string{
		skillFile: soundSkill, ".claude/settings.local.json": `{"skillOverrides": {"tide": "off"}}`,
		"~/.claude/skills/own/SKILL.md": "---\nname: own\ndescription: Private.\n---\n",
	}, ".")
	inspected := call[inspectResult](a, "inspect", arguments{"path": "tide"})
	if !strings.Contains(inspected.Report, "switched off in") {
		t.Errorf("got %+v", inspected)
	}
	a.refuses("inspect", arguments{"path": "own"}, "no asset here")
}

func TestCheckFollowsTheConfigsBaselineAndStrictness(t *testing.T) {
	a := connect(t, map[string]string{
		skillFile: cutSkill, ".od-lsp.yaml": "strict: true\nbaseline: known.json\n",
		"known.json": `{"version": 1, "findings": []}`,
	}, ".")
	if got := call[checkResult](a, "check", nil).Counts; !got.Fails || got.Warnings != 1 {
		t.Errorf("got %+v", got)
	}
	a.Write("known.json", `{"version": 1, "findings": [{"path": "`+skillFile+
		`", "rule": "text-read-as-syntax", "text": "#harbour channel.", "count": 1}]}`)
	if got := call[checkResult](a, "check", nil).Counts; got != (counts{Assets: 1, Hidden: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestADeadLinkIsRepairedByItsSuggestion(t *testing.T) {
	a := connect(t, map[string]string{".claude/skills/tide": "-> ../../old/tide", "new/tide/SKILL.md": soundSkill}, ".")
	id := call[checkResult](a, "check", nil).Findings[0].Fixes[0].ID
	if got := call[fixResult](a, "fix", arguments{"suggestion": id, "write": true}); got.Counts.Errors > 0 {
		t.Errorf("got %+v", got)
	}
}
