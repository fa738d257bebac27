package engine_test

import (
	"encoding/json"
	"os"
	"testing"

	"od-lsp/engine"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

func emptyHome(tree *fixture.Tree) workspace.Environment {
	return workspace.Environment{Home: tree.Home, Getenv: func(string) string { return "" }}
}

// Neovim's tests open the same files.
func TestServesTellsAssetFilesFromOthers(t *testing.T) {
	listing, err := os.ReadFile("../editors/testdata/files.json")
	fixture.Must(t, err)
	var cases []struct {
		Asset      bool
		Path, Text string
	}
	fixture.Must(t, json.Unmarshal(listing, &cases))
	files := map[string]string{}
	for _, file := range cases {
		files[file.Path] = file.Text
	}
	tree := fixture.New(t, files)
	for _, file := range cases {
		if got := engine.Serves(emptyHome(tree), tree.Key("."), tree.Key(file.Path)); got != file.Asset {
			t.Errorf("%s: got %v", file.Path, got)
		}
	}
	if !engine.Serves(emptyHome(tree), tree.Key("."), tree.Key("skills/unsaved/SKILL.md")) {
		t.Error("a skill that is not on disk yet is not served")
	}
}

func TestAnApplicationHoldsNoAssets(t *testing.T) {
	tree := fixture.New(t, map[string]string{"tokens.css": ":root { --accent: teal; }", "manifest.json": "{}"})
	holdsAssets := func() bool {
		project, err := engine.Open(engine.Options{Environment: emptyHome(tree), Dir: tree.Key(".")})
		fixture.Must(t, err)
		return project.HoldsAssets()
	}
	if holdsAssets() {
		t.Error("its style sheet was taken for a design system")
	}
	tree.Write("deep/down/SKILL.md", "")
	if !holdsAssets() {
		t.Error("a skill was missed")
	}
}

// VS Code opens a file as Markdown unless Copilot is among these.
func TestCertainHostsFollowRootsLinksAndTheConfig(t *testing.T) {
	tree := fixture.New(t, map[string]string{
		".git/HEAD":                          "",
		".claude/skills/own/SKILL.md":        "",
		".github/skills/own/SKILL.md":        "",
		".agents/skills/shared/SKILL.md":     "",
		".agents/skills/linked/SKILL.md":     "",
		".github/skills/linked":              "-> ../../.agents/skills/linked",
		"team/.od-lsp.yaml":                  "hosts: [claude-code, copilot-cli]\n",
		"team/.claude/skills/named/SKILL.md": "",
		"notes/review.prompt.md":             "",
	})
	for name, want := range map[string]string{
		".claude/skills/own/SKILL.md":        `["claude-code"]`,
		".github/skills/own/SKILL.md":        `["copilot-cli"]`,
		".agents/skills/shared/SKILL.md":     `[]`,
		".agents/skills/linked/SKILL.md":     `["copilot-cli"]`,
		"team/.claude/skills/named/SKILL.md": `["claude-code","copilot-cli"]`,
		"notes/review.prompt.md":             `null`,
	} {
		got, err := json.Marshal(engine.CertainHosts(emptyHome(tree), tree.Key("."), tree.Key(name)))
		fixture.Must(t, err)
		if string(got) != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
