package workspace_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

const tide = "---\nname: tide\ndescription: Lists the tides.\n---\n"

// describe lists the findings that an editor would show, with their places.
func describe(tree *fixture.Tree, checker *diagnostics.Checker, snapshot *index.Snapshot) []string {
	var lines []string
	for _, asset := range snapshot.Assets() {
		findings := checker.Check(asset, snapshot.Catalog)
		for i, line := range tree.Describe(findings) {
			if asset.Reported {
				lines = append(lines, fmt.Sprint(line, findings[i].Span))
			}
		}
	}
	return lines
}

func statuses(tree *fixture.Tree, w *workspace.Workspace) []string {
	var lines []string
	for _, asset := range w.Snapshot().Assets() {
		for _, status := range w.Snapshot().Catalog.Statuses(asset) {
			name, rank := tree.Name(asset.Key), asset.Root.Rank
			lines = append(lines, fmt.Sprintf("%s %d %s reported=%v", name, rank, status.State, asset.Reported))
		}
	}
	return lines
}

func TestRootsFollowTheEnvironmentAndTheConfig(t *testing.T) {
	tree := fixture.New(t, map[string]string{
		".od-lsp.yaml":                   "roots:\n  dsh-custom: [~/second, ~/first]\n",
		"design-templates/.keep":         "",
		"skills/tide/SKILL.md":           tide,
		"~/second/tide/SKILL.md":         tide,
		"~/first/tide.md":                tide,
		"~/dsh/skills/tide/SKILL.md":     tide,
		"~/dsh/skills/.system/SKILL.md":  tide,
		"~/.dsh/skills/unused/SKILL.md":  tide,
		"~/.agents/skills/tide/SKILL.md": tide,
		"~/bundled/tide/SKILL.md":        text.BOM + tide,
		"~/data/skills/tide/SKILL.md":    tide,
	})
	tree.Env = map[string]string{
		"DSH_HOME":              "~/dsh",
		"DSH_BUNDLED_SKILL_DIR": tree.Key("~/bundled"),
		"OD_DATA_DIR":           " $HOME/data ",
	}
	tree.Write("~/dsh/dsh-skills-manager/state.json", `{"version": 1, "overrides": {
		"custom@`+tree.Key("~/second")+`": {"tide": {"enabled": false}},
		"dsh": {"tide": {"enabled": true}}}}`)
	want := []string{
		"~/.agents/skills/tide 500 loads reported=false",
		"~/bundled/tide 600 dropped reported=false",
		"~/data/skills/tide 1 loads reported=false",
		"~/dsh/skills/tide 400 shadowed reported=false",
		"~/first/tide.md 300 shadowed reported=false",
		"~/second/tide 300 switched-off reported=false",
		"skills/tide 3 shadowed reported=true",
	}
	if got := statuses(tree, tree.Cold(tree.Root)); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestOnePathResolvesNamesAgainstItsProject(t *testing.T) {
	const menu = "plugins/group/menu/open-design.json"
	const manifest = `{"name": "menu", "version": "1", "od": {"context": {"craft": ["tides", "color"]}}}`
	for _, withGit := range []bool{true, false} {
		tree := fixture.New(t, map[string]string{
			menu:                     manifest,
			"craft/tides.md":         "# Tides",
			"skills/broken/SKILL.md": "",
		})
		if !withGit {
			fixture.Must(t, os.Remove(tree.Key(".git")))
		}
		got := describe(tree, diagnostics.NewChecker(kinds.Rules()), tree.Cold(tree.Key(menu)).Snapshot())
		if len(got) != 1 || !strings.Contains(got[0], "craft/color.md") {
			t.Errorf("with .git %v: %q", withGit, got)
		}
	}
}

func TestADesignSystemAloneInARepository(t *testing.T) {
	demo := fixture.ReadFiles(t, fixture.Testdata("demo/design-systems/harbor"))
	tree := fixture.New(t, demo)
	if findings := tree.Findings(); len(findings) != 2 || findings[0].Rule.Name != "fixture-drift" {
		t.Errorf("got %q", tree.Describe(findings))
	}
	app := fixture.New(t, map[string]string{
		"tokens.css":    ":root { --brand: var(--x); }",
		"DESIGN.md":     "# Architecture",
		"manifest.json": `{"name": "app"}`,
	})
	if len(app.Findings()) > 0 {
		t.Errorf("an application's theme gives %q", app.Describe(app.Findings()))
	}
}

func TestLinksAreFollowedOnlyWhereHostsFollowThem(t *testing.T) {
	tree := fixture.New(t, map[string]string{
		"store/tide/SKILL.md":        tide,
		".claude/skills/tide":        "-> ../../store/tide",
		"loop/self":                  "-> .",
		"skills/loop":                "-> ..",
		"skills/dangling":            "-> nowhere",
		"~/secret.json":              "{",
		"design-systems/a/DESIGN.md": "# A",
		"design-systems/a/out":       "-> ../../../home",
		"design-systems/a/link.json": "-> ../../../home/secret.json",
		"design-systems/a/manifest.json": `{"sourceFiles": {
			"tokens": "out/secret.json", "report": "../../../home/secret.json", "scanned": "link.json"}}`,
	})
	if files := tree.Snapshot().Asset(tree.Key("design-systems/a")).Files; len(files) != 2 {
		t.Errorf("a path in a manifest led to %v", slices.Collect(maps.Keys(files)))
	}
	tree.Write("store/tide/SKILL.md", "changed")
	tree.Touch(tree.Key("store/tide/SKILL.md"))
	tree.Scan()
	if tree.View("store/tide/SKILL.md").File.Text != "changed" {
		t.Error("a change did not reach the linked file")
	}
}

func TestAnOpenedSkillHasItsOwnFindingsBeforeAnyScan(t *testing.T) {
	for name, want := range map[string]string{"Tide": "invalid-name", "ferry": "name-differs-from-folder"} {
		content := "---\nname: " + name + "\ndescription: Tides.\nod:\n  craft:\n    requires: [nope]\n---\n"
		tree := fixture.New(t, map[string]string{"skills/tide/SKILL.md": content})
		w := workspace.New(tree.Environment(), kinds.Loaders(), kinds.RuleSummaries())
		w.Open(tree.Key("skills/tide/SKILL.md"), content, 1)
		if findings := fixture.Check(w.Snapshot()); len(findings) != 1 || findings[0].Rule.Name != want {
			t.Errorf("%s gives %q", name, tree.Describe(findings))
		}
	}
}

func TestTheLastGoodConfigHolds(t *testing.T) {
	tree := fixture.New(t, map[string]string{
		".od-lsp.yaml":      "rules:\n  missing-frontmatter: off\n",
		"skills/a/SKILL.md": "",
	})
	for _, step := range []struct{ config, want string }{
		{"rules: [", "invalid-config"},
		{"rules:\n  nope: off\n", "invalid-config"},
		{"", "missing-frontmatter"},
		// Saving in place goes through an empty file, which is no version to go back to.
		{"rules: [", "invalid-config"},
	} {
		tree.Write(".od-lsp.yaml", step.config)
		tree.Apply(text.Change{})
		if findings := tree.Findings(); len(findings) != 1 || findings[0].Rule.Name != step.want {
			t.Errorf("%q gives %q", step.config, tree.Describe(findings))
		}
	}
}

func TestRewriteLosesNothing(t *testing.T) {
	tree := fixture.New(t, map[string]string{
		"a.md":         "old",
		"in.md":        "-> a.md",
		"~/outside.md": "old",
		"out.md":       "-> ../home/outside.md",
	})
	allowed := []string{tree.Root}
	file := func(name, content string) *text.File { return &text.File{Path: tree.Key(name), Text: content} }
	fixture.Must(t, os.Chmod(tree.Key("a.md"), 0o750))
	if err := workspace.Rewrite(file("a.md", "older"), "new", allowed); !errors.Is(err, workspace.ErrChanged) {
		t.Errorf("a changed file: %v", err)
	}
	if workspace.Rewrite(file("out.md", "old"), "new", allowed) == nil {
		t.Error("a write left the workspace")
	}
	if workspace.Create(file("a.md", "new"), allowed) == nil {
		t.Error("a new file replaced another")
	}
	if workspace.Move(text.Move{From: tree.Key("in.md"), To: tree.Key("a.md")}, allowed) == nil {
		t.Error("a move replaced a file")
	}

	fixture.Must(t, workspace.Rewrite(file("in.md", "old"), "new", allowed))
	info, err := os.Stat(tree.Key("a.md"))
	fixture.Must(t, err)
	if info.Mode().Perm() != 0o750 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if !maps.Equal(tree.Files(), map[string]string{"a.md": "new"}) {
		t.Errorf("the files are %v", tree.Files())
	}
	if outside := fixture.ReadFiles(t, tree.Home)["outside.md"]; outside != "old" {
		t.Errorf("the file outside is %q", outside)
	}
}
