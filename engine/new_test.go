package engine_test

import (
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

const (
	originalSkill = ".claude/skills/tide/"
	tideText      = "---\nname: tide\ndescription: Lists the tides.\n---\n"
)

// copyTide copies a skill to skills/ebb, and gives the copy's files.
func copyTide(t *testing.T, tree *fixture.Tree) (engine.Created, map[string]string) {
	t.Helper()
	created, err := engine.New(engine.NewOptions{
		Environment: tree.Environment(), Dir: tree.Root, Kind: "skill", Name: "ebb", From: originalSkill,
		Hosts: []string{"open-design"},
	})
	fixture.Must(t, err)
	return created, fixture.ReadFiles(t, tree.Key("skills/ebb"))
}

func TestACopyLeavesOutWhatMayBePrivate(t *testing.T) {
	// The rules of the repository hold whether or not they ignore the skill's own folder.
	for _, rules := range []string{"*.pem\n", ".claude/\n*.pem\n"} {
		files := map[string]string{".gitignore": rules}
		for name, content := range map[string]string{
			"SKILL.md": tideText, ".env.example": "KEY=\n", "data/.gitignore": "cache/\n*.log\n!keep.log\n",
			"data/keep.log": "kept", "data/same.log.txt": "-> keep.log", "notes.log": "kept",
			".env": "secret", ".env.production": "secret", "data/.envrc": "secret", "key.pem": "secret",
			"data/cache/token": "secret", "data/run.log": "secret",
			"scripts/config": "-> ../.env", "scripts/token": "-> ../data/cache/token",
		} {
			files[originalSkill+name] = content
		}
		created, copied := copyTide(t, fixture.New(t, files))
		want := strings.Fields(".env.example SKILL.md data/.gitignore data/keep.log data/same.log.txt notes.log")
		if got := slices.Sorted(maps.Keys(copied)); !slices.Equal(got, want) {
			t.Errorf("under %q, the copy has %v", rules, got)
		}
		for _, name := range []string{".env.production", "key.pem", "data/cache", "scripts/config"} {
			if !strings.Contains(strings.Join(created.Notes, "\n"), name) {
				t.Errorf("%s is not named in %q", name, created.Notes)
			}
		}
	}
}

func TestACopyOfAWhollyIgnoredSkillIsWhole(t *testing.T) {
	files := map[string]string{".gitignore": "*\n", originalSkill + "SKILL.md": tideText, originalSkill + "a/b.md": "b"}
	if _, copied := copyTide(t, fixture.New(t, files)); copied["a/b.md"] != "b" {
		t.Errorf("the copy has %v", copied)
	}
}

func TestACopyKeepsModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	tree := fixture.New(t, map[string]string{
		originalSkill + "SKILL.md": tideText, originalSkill + "own/notes.md": "a", originalSkill + "run.sh": "b",
	})
	modes := map[string]fs.FileMode{"own": 0o700, "own/notes.md": 0o600, "run.sh": 0o700}
	for name, mode := range modes {
		fixture.Must(t, os.Chmod(tree.Key(originalSkill+name), mode))
	}
	copyTide(t, tree)
	for name, mode := range modes {
		info, err := os.Stat(tree.Key("skills/ebb/" + name))
		fixture.Must(t, err)
		if info.Mode().Perm() != mode {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
	}
}

func TestACopyCallsItselfByItsNewName(t *testing.T) {
	_, copied := copyTide(t, fixture.New(t, map[string]string{
		originalSkill + "SKILL.md": tideText,
		originalSkill + "agents/openai.yaml": "interface:\r\n" +
			"  default_prompt: Use $tide, not $tide-table, for a tide.\r\n",
	}))
	if got := copied["agents/openai.yaml"]; !strings.HasSuffix(got, "Use $ebb, not $tide-table, for a tide.\r\n") {
		t.Errorf("got %q", got)
	}
}
