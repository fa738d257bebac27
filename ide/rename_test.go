package ide_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/ide"
	"od-lsp/tools/fixture"
)

type named struct {
	view index.View
	ref  index.Ref
}

func sideFiles(tree *fixture.Tree) ide.SideFiles {
	return tree.SideFiles(tree.Snapshot(), []string{tree.Root})
}

func move(t *testing.T, tree *fixture.Tree, moves []text.Move) {
	followed, err := ide.FollowFileRenames(tree.Snapshot(), sideFiles(tree), moves)
	fixture.Must(t, err)
	tree.Apply(text.Change{Edits: followed.Edits, Moves: moves})
}

func renamables(tree *fixture.Tree) []named {
	var found []named
	for _, asset := range tree.Snapshot().Assets() {
		for ref := range asset.AllRefs() {
			view := index.View{Snapshot: tree.Snapshot(), Asset: asset, File: ref.File}
			// A retired id is replaced by the current one, so its spelling does not come back.
			isRetired := vocab.SkillAliases[ref.Name] != ""
			under, err := ide.Renamable(view, ref.Span.Start)
			if err == nil && under == ref && !isRetired {
				found = append(found, named{view, ref})
			}
		}
	}
	return found
}

func ruleNames(tree *fixture.Tree) []string {
	var names []string
	for _, finding := range tree.Findings() {
		names = append(names, finding.Rule.Name)
	}
	return slices.Sorted(slices.Values(names))
}

func TestRenameAddsNoFindingAndCanBeUndone(t *testing.T) {
	files := fixture.Read(t, "navigation/names.txtar").Files
	for _, c := range fixture.Cases(t) {
		if c.ID == "tokens/rich-package-fresh" {
			maps.Copy(files, c.Files)
		}
	}
	tree, random := fixture.New(t, files), rand.New(rand.NewPCG(1, 2))
	original, findings, kinds := tree.Files(), ruleNames(tree), map[vocab.Ref]bool{}
	for range 150 {
		all := renamables(tree)
		target := all[random.IntN(len(all))]
		name := []string{"zeta", "a1-b2", "x", "much-longer-than-it-was"}[random.IntN(4)]
		if target.ref.Kind == vocab.TokenRef && strings.HasPrefix(target.ref.Name, vocab.ExtensionPrefix) {
			name = vocab.ExtensionPrefix + name
		} else if target.ref.Kind == vocab.TokenRef {
			name = "--" + name
		}
		change, err := ide.Rename(target.view, sideFiles(tree), target.ref.Span.Start, name)
		if err != nil {
			if target.ref.Kind != vocab.StageRef {
				t.Fatalf("%s: %v", target.ref.Name, err)
			}
			continue
		}
		tree.Apply(change)
		if !slices.Equal(ruleNames(tree), findings) {
			t.Fatalf("%s to %s gives %q", target.ref.Name, name, tree.Describe(tree.Findings()))
		}
		all = renamables(tree)
		isRenamed := func(n named) bool { return n.ref.Name == name && n.ref.Kind == target.ref.Kind }
		back := all[slices.IndexFunc(all, isRenamed)]
		change, err = ide.Rename(back.view, sideFiles(tree), back.ref.Span.Start, target.ref.Name)
		fixture.Must(t, err)
		tree.Apply(change)
		if !maps.Equal(tree.Files(), original) {
			t.Fatalf("renaming %s to %s and back changed a file", target.ref.Name, name)
		}
		kinds[target.ref.Kind] = true
	}
	for _, kind := range []vocab.Ref{
		vocab.SkillRef, vocab.PluginRef, vocab.DesignRef, vocab.CraftRef,
		vocab.InputRef, vocab.StageRef, vocab.TokenRef,
	} {
		if !kinds[kind] {
			t.Errorf("no %s was renamed", kind)
		}
	}
}

func TestRenameRefusals(t *testing.T) {
	tree := fixture.New(t, fixture.Read(t, "navigation/names.txtar").Files)
	for _, test := range []struct{ from, to, reason string }{
		{"tide", "Not Kebab", "must be lower-case"},
		{"tide", "ferry", "already in use"},
		{"tide", "taste-skill", "retired id"},
		{"dish", "venue", "already in use"},
		{"dish", "1st", "must be ASCII"},
		{"tides", "color", "already in use"},
		{"harbor", "quay", "already in use"},
		{"--sea", "--bg", "already in use"},
	} {
		all := renamables(tree)
		target := all[slices.IndexFunc(all, func(n named) bool { return n.ref.Name == test.from })]
		_, err := ide.Rename(target.view, sideFiles(tree), target.ref.Span.Start, test.to)
		if err == nil || !strings.Contains(err.Error(), test.reason) {
			t.Errorf("%s to %s: got %v", test.from, test.to, err)
		}
	}
}

func TestPathsFollowARenamedFile(t *testing.T) {
	tree := fixture.New(t, fixture.Read(t, "navigation/names.txtar").Files)
	moves := []text.Move{
		{From: tree.Key("skills/tide/references"), To: tree.Key("skills/tide/notes (old)")},
		{From: tree.Key("plugins/menu/preview.html"), To: tree.Key("plugins/menu/pages/index.html")},
		{From: tree.Key("craft/tides.md"), To: tree.Key("craft/sea.md")},
	}
	findings := ruleNames(tree)
	move(t, tree, moves)
	files := tree.Files()
	for name, want := range map[string]string{
		"skills/tide/SKILL.md":          "(notes%20%28old%29/list.md#top)",
		"skills/ferry/SKILL.md":         "(../tide/SKILL.md)",
		"plugins/menu/open-design.json": `"./pages/index.html"`,
	} {
		if !strings.Contains(files[name], want) {
			t.Errorf("%s lacks %s:\n%s", name, want, files[name])
		}
	}
	if !slices.Equal(ruleNames(tree), findings) {
		t.Errorf("got %q", tree.Describe(tree.Findings()))
	}
}

func TestMovesReachTheConfigAndPathsInProse(t *testing.T) {
	files := map[string]string{
		".od-lsp.yaml": "exclude: [\"!old/*.md\", older]\nroots:\n  dsh-custom: [./old]\n" +
			"overrides:\n  - paths:\n      - /old/\n    host: dsh\n",
		"skills/a/SKILL.md": "Run `./old/a.py`, not `old/b.py` or `x/old/a.py`. <img src=\"old.png\">\n",
		"skills/a/old/a.py": "", "skills/a/old.png": "", "old/notes.txt": "",
	}
	tree := fixture.New(t, files)
	var moves []text.Move
	for _, name := range []string{"old", "skills/a/old", "skills/a/old.png"} {
		moves = append(moves, text.Move{From: tree.Key(name), To: tree.Key(strings.Replace(name, "old", "new", 1))})
	}
	move(t, tree, moves)
	for name, want := range map[string]string{
		".od-lsp.yaml": "exclude: [\"!new/*.md\", older]\nroots:\n  dsh-custom: [./new]\n" +
			"overrides:\n  - paths:\n      - /new/\n    host: dsh\n",
		"skills/a/SKILL.md": "Run `./new/a.py`, not `old/b.py` or `x/old/a.py`. <img src=\"new.png\">\n",
	} {
		if got := tree.Files()[name]; got != want {
			t.Errorf("%s is:\n%s", name, got)
		}
	}
}
