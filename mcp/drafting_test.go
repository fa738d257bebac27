package mcp

import (
	"strings"
	"testing"
)

func TestAnAgentLearnsWhatToWrite(t *testing.T) {
	a := connect(t, nil, ".")
	for term, wanted := range map[string][]string{
		"skill":             {"Required in SKILL.md  name, description", "name: tide-table"},
		"plugin":            {"Required in open-design.json  name, version", `"pipeline"`},
		"agent-marketplace": {"owner.name, plugins[].name, plugins[].source\n"},
		"until":             {"== != >= <= > <", `"critique.score"`},
	} {
		got := call[explainResult](a, "explain", arguments{"term": term}).Terms[0].Text
		for _, part := range wanted {
			if !strings.Contains(got, part) {
				t.Errorf("explain %s lacks %q:\n%s", term, part, got)
			}
		}
	}
}

func TestNewReturnsTheTextAndFixTheDiff(t *testing.T) {
	a := connect(t, map[string]string{skillFile: cutSkill}, ".")
	created := call[newResult](a, "new", arguments{"kind": "plugin", "name": "menu"})
	if len(created.Texts) != len(created.Files) {
		t.Errorf("got %d texts for %q", len(created.Texts), created.Files)
	}
	for _, each := range created.Texts {
		if each.Text != a.Files()[each.Path] {
			t.Errorf("%s is not %q", each.Path, each.Text)
		}
	}
	shown := call[fixResult](a, "fix", nil)
	written := call[fixResult](a, "fix", arguments{"write": true})
	if !written.Written || len(written.Files) != 1 || written.Files[0] != shown.Files[0] {
		t.Errorf("showed %+v, and wrote %+v", shown, written)
	}
}

func TestHostTakesSeveral(t *testing.T) {
	hidden := "---\nname: tide\ndescription: Tides.\ndisable-model-invocation: true\n---\n"
	a := connect(t, map[string]string{"skills/tide/SKILL.md": hidden}, ".")
	if alone := call[checkResult](a, "check", arguments{"host": "claude-code"}); len(alone.Findings) > 0 {
		t.Errorf("for one host: %+v", alone.Findings)
	}
	for _, hosts := range []any{"claude-code, codex", []string{"claude-code", "codex"}} {
		got := call[checkResult](a, "check", arguments{"host": hosts})
		if len(got.Findings) != 1 || !strings.Contains(got.Findings[0].Message, "Codex") {
			t.Errorf("for %v: %+v", hosts, got.Findings)
		}
	}
}
