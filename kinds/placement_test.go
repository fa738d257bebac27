package kinds_test

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/tools/fixture"
)

// disk is a repository, by the paths of its files.
type disk map[string]string

// describeFolder says what a folder is, and whose.
func describeFolder(t *testing.T, files disk, folder string) string {
	files[".git/HEAD"] = ""
	tree := fixture.New(t, files)
	asset := tree.Snapshot().Asset(tree.Key(folder))
	if asset == nil {
		return "nothing"
	}
	var words []string
	for _, verdict := range asset.Verdicts {
		words = append(words, describeVerdict(verdict))
	}
	if len(asset.Verdicts) > 0 && asset.Verdicts[0].Why.Kind == host.NoEvidence {
		words = []string{"anyone's"}
	}
	for _, role := range asset.Roles {
		if role.Kind.ID == "plugin" || role.Kind.ID == "design-system" {
			words = append(words, role.Kind.ID.Noun())
		}
	}
	return cmp.Or(strings.Join(words, ", "), "nothing")
}

func describeVerdict(verdict index.Verdict) string {
	switch {
	case verdict.Miss != host.Found:
		return verdict.Host.ID + " misses it"
	case verdict.Scanned():
		return verdict.Host.ID + " finds it"
	}
	return verdict.Host.ID + " once installed"
}

func ourTokens() string {
	var declarations string
	for _, token := range vocab.Tokens {
		declarations += fmt.Sprintf("%s: %s;", token.Name, token.Default)
	}
	return ":root {" + declarations + "}"
}

func TestWhatAFolderIsAndWhose(t *testing.T) {
	const (
		tide        = "---\nname: tide\ndescription: Tides.\n---\n"
		forOD       = "---\nname: tide\ndescription: Tides.\nod:\n  mode: deck\n---\n"
		otherTokens = ":root { --lt-paper: #fff; --lt-ink: #000; --lt-line: #ccc; }"
		claudes     = ".claude-plugin/plugin.json"
		inOD        = "open-design finds it"
	)
	for _, test := range []struct {
		folder, main, content string
		beside                disk
		want                  string
	}{
		{"skills/tide", "SKILL.md", tide, nil, "anyone's"},
		{"skills/tide", "SKILL.md", tide, disk{"CLAUDE.md": "", "AGENTS.md": ""}, "anyone's"},
		{"skills/tide", "SKILL.md", tide, disk{"craft/color.md": ""}, inOD},
		{"skills/tide", "SKILL.md", tide, disk{"craft/SKILL.md": tide}, "anyone's"},
		{"skills/tide", "SKILL.md", tide, disk{"design-systems/a/tokens.css": ourTokens()}, inOD},
		{"skills/tide", "SKILL.md", tide, disk{"design-systems/a/tokens.css": otherTokens}, "anyone's"},
		{"skills/tide", "SKILL.md", tide, disk{claudes: "{}"}, "claude-code once installed"},
		{"skills/tide", "SKILL.md", tide, disk{"package.json": `{"dsh": {}}`}, "dsh once installed"},
		{"skills/tide", "SKILL.md", tide, disk{"package.json": `{"name": "dshell"}`}, "anyone's"},
		{"skills/tide", "SKILL.md", tide, disk{"skills/tide/agents/openai.yaml": ""}, "codex once installed"},
		{"skills/tide", "SKILL.md", tide, disk{"agents/openai.yaml": ""}, "anyone's"},
		{"skills/tide", "SKILL.md", forOD, nil, inOD},
		{"skills/tide", "SKILL.md", "\n" + forOD, nil, inOD},
		{"skills/coast/tide", "SKILL.md", forOD, nil, "open-design misses it"},
		{"docs/skills/coast/tide", "SKILL.md", forOD, nil, "open-design once installed"},
		{"docs/tide", "SKILL.md", tide, disk{"craft/color.md": ""}, "anyone's"},
		{"docs/tide", "skill.md", tide, nil, "nothing"},
		{
			"kit/skills/tide", "SKILL.md", tide,
			disk{claudes: "{}", "kit/gemini-extension.json": "{}"}, "gemini-cli once installed",
		},

		{".claude/skills/tide", "SKILL.md", tide, disk{"craft/color.md": ""}, "claude-code finds it"},
		{".claude/skills/tide", "skill.md", tide, nil, "claude-code misses it"},
		{".claude/Skills/tide", "SKILL.md", tide, nil, "claude-code misses it"},
		{".claude/skills/coast/tide", "SKILL.md", tide, nil, "claude-code misses it"},
		{
			".claude/skills/kit/skills/tide", "SKILL.md", tide,
			disk{".claude/skills/kit/" + claudes: "{}"}, "claude-code finds it",
		},
		{
			".claude/skills/maker/sample", "SKILL.md", tide,
			disk{".claude/skills/maker/SKILL.md": tide}, "claude-code once installed",
		},
		{".codex/skills/coast/tide", "SKILL.md", tide, nil, "codex finds it"},
		{".opencode/skill/tide", "SKILL.md", tide, nil, "opencode finds it"},
		{".dsh/skill/tide", "SKILL.md", tide, nil, "dsh misses it"},
		{"app/.dsh/skills/tide", "SKILL.md", tide, nil, "dsh misses it"},

		{"plugins/menu", "open-design.json", `{"targets": {}}`, nil, "plugin"},
		{"menu", "open-design.json", `{"name": "menu", "version": "1"}`, nil, "plugin"},
		{"menu", "open-design.json", `{"name": "menu", "ver`, nil, "plugin"},
		{"menu", "open-design.json", `{}`, disk{"menu/SKILL.md": tide}, "open-design once installed, plugin"},
		{"ship", "open-design.json", `{"name": "nightly", "bucket": "builds"}`, nil, "nothing"},

		{"design-systems/a", "tokens.css", ourTokens(), nil, "design system"},
		{"design-systems/a", "tokens.css", ":root { --bg: #fff; }", nil, "design system"},
		{"design-systems/a", "tokens.css", otherTokens, nil, "nothing"},
		{"design-systems/a", "tokens.css", otherTokens, disk{"craft/color.md": ""}, "design system"},
		{"design-systems/a", "manifest.json", `{"schemaVersion": "loom/v2"}`, disk{"craft/color.md": ""}, "nothing"},
		{"src/theme", "tokens.css", ourTokens(), disk{"src/theme/manifest.json": "{}"}, "nothing"},
		{".", "tokens.css", ourTokens(), disk{"DESIGN.md": "# A"}, "design system"},
	} {
		files := disk{path.Join(test.folder, test.main): test.content}
		maps.Copy(files, test.beside)
		if got := describeFolder(t, files, test.folder); got != test.want {
			t.Errorf("%s in %v is %q, want %q", test.folder, slices.Sorted(maps.Keys(files)), got, test.want)
		}
	}
}
