package workspace_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"weak"

	"od-lsp/core/text"
	"od-lsp/tools/fixture"
)

func named(name string) string { return strings.Replace(tide, "tide\n", name+"\n", 1) }

// flatSkills is a root of loose files, and monorepo one skill among many folders of source code.
func flatSkills(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf(".dsh/skills/s%d.md", i)] = named(fmt.Sprint("s", i))
	}
	return files
}

func monorepo(count int) map[string]string {
	files := map[string]string{".dsh/skills/s0.md": named("s0"), ".gitignore": "dist/\n", "dist/a.js": ""}
	for i := range count {
		files[fmt.Sprintf("packages/p%d/m%d/c%d/index.js", i/100, i/10%10, i%10)] = ""
	}
	return files
}

// The actions of a session. Each leaves the workspace ready for the next call.
func loadCold(tree *fixture.Tree, _ int) { fixture.Check(tree.Cold(tree.Root).Snapshot()) }

func typeAName(tree *fixture.Tree, i int) {
	tree.Edit(&text.File{Path: tree.Key(".dsh/skills/s0.md"), Text: named(fmt.Sprint("typed", i))}, 2)
}

func reopen(tree *fixture.Tree, _ int) {
	key := tree.Key(".dsh/skills/s0.md")
	tree.Open(key, named("s0"), 1)
	tree.Scan()
	tree.Close(key)
	tree.Scan()
}

func addSourceFolder(tree *fixture.Tree, i int) {
	name := fmt.Sprintf("packages/p0/m0/c0/new%d/index.js", i)
	tree.Write(name, "")
	tree.DidChangeFiles([]string{tree.Key(name)}, false)
	tree.Scan()
}

func TestAnEventThatCannotMatterNeedsNoScan(t *testing.T) {
	files := monorepo(1)
	files["~/.claude/settings.json"], files["~/.codex/config.toml"] = "{}", ""
	tree := fixture.New(t, files)
	for name, matters := range map[string]bool{
		"dist/b.js": false, ".git/index": false, "~/.claude/history.jsonl": false, "~/.codex/log/a.log": false,
		"~/.claude/settings.json": true, "~/.codex/config.toml": true, "~/.claude/skills": true,
		".git/info/exclude": true, "packages/SKILL.md": true,
	} {
		if tree.DidChangeFiles([]string{tree.Key(name)}, false) != matters {
			t.Errorf("%s: want %v", name, matters)
		}
	}
}

func TestOnlyAnOpenAssetStaysInMemory(t *testing.T) {
	tree := fixture.New(t, flatSkills(2))
	tree.Open(tree.Key(".dsh/skills/s0.md"), named("s0"), 1)
	tree.Scan()
	tree.Findings()
	open, closed := weak.Make(tree.View(".dsh/skills/s0.md").Asset), weak.Make(tree.View(".dsh/skills/s1.md").File)
	runtime.GC()
	if open.Value() == nil || closed.Value() != nil {
		t.Errorf("the open one is %p, and the closed one's text %p", open.Value(), closed.Value())
	}
	if tree.View(".dsh/skills/s1.md").File.Text != named("s1") {
		t.Error("the closed one was not read again")
	}
}

func TestALargeIgnoredFolderHidesNoMissingFile(t *testing.T) {
	files := map[string]string{
		"SKILL.md": tide + "See [it](references/gone.md).\n", "references/a.md": "", ".gitignore": ".venv\n",
	}
	tree := fixture.New(t, files)
	tree.Write(".venv/lib/0", "")
	for i := 1; i <= 20000; i++ { // links are far quicker to make than files
		fixture.Must(t, os.Link(tree.Key(".venv/lib/0"), tree.Key(fmt.Sprint(".venv/lib/", i))))
	}
	findings := fixture.Check(tree.Cold(tree.Root).Snapshot())
	if len(findings) != 1 || findings[0].Rule.Name != "missing-file" {
		t.Errorf("got %q", tree.Describe(findings))
	}
}

func benchmark(b *testing.B, files map[string]string, action func(*fixture.Tree, int)) {
	tree := fixture.New(b, files)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		action(tree, i)
	}
}

func BenchmarkLoadFlatSkills(b *testing.B) { benchmark(b, flatSkills(2000), loadCold) }

func BenchmarkTypeAName(b *testing.B) { benchmark(b, flatSkills(2000), typeAName) }

func BenchmarkReopenInAMonorepo(b *testing.B) { benchmark(b, monorepo(6000), reopen) }

func BenchmarkNewFolderInAMonorepo(b *testing.B) { benchmark(b, monorepo(6000), addSourceFolder) }

func BenchmarkPollAMonorepo(b *testing.B) {
	tree := fixture.New(b, monorepo(6000))
	b.ReportAllocs()
	for b.Loop() {
		tree.Poll()
	}
}
