package kinds_test

import (
	"slices"
	"strings"
	"testing"

	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/tools/fixture"
)

const (
	examplePage = "skills/tide/example.html"
	submitting  = "submit: true\n"
)

func rulesIn(tree *fixture.Tree, name string) []string {
	var names []string
	for _, finding := range tree.Findings() {
		if finding.File.Path == tree.Key(name) {
			names = append(names, finding.Rule.Name)
		}
	}
	return names
}

func TestAPageIsHeldOnlyWhileItsAssetIsSubmitted(t *testing.T) {
	tree := fixture.New(t, diagnostics.SkillAt("skills").And(examplePage, "<p>Lorem ipsum</p>"))
	isHeld := func() bool {
		asset, _ := tree.Snapshot().Find(tree.Key(examplePage))
		return asset != nil
	}
	if isHeld() {
		t.Error("the page was read")
	}
	for _, config := range []string{submitting, "submit: false\n"} {
		tree.Write(".od-lsp.yaml", config)
		tree.Apply(text.Change{})
		want, isLinted := config == submitting, len(rulesIn(tree, examplePage)) > 0
		if isHeld() != want || isLinted != want {
			t.Errorf("with %q: held %v, findings %q", config, isHeld(), rulesIn(tree, examplePage))
		}
	}
}

func TestAPageIsLintedAsItIsTyped(t *testing.T) {
	files := diagnostics.SkillAt("skills").And(examplePage, "<p>Tides</p>").And(".od-lsp.yaml", submitting)
	tree := fixture.New(t, files)
	tree.Type(examplePage, text.BOM+"<h1>潮汐 🚀</h1>\r\n")
	if got := rulesIn(tree, examplePage); !slices.Equal(got, []string{"emoji-icon"}) {
		t.Errorf("got %q", got)
	}
}

// The hosts load no side file, so one that od-lsp cannot read must not stop the check of the skill.
func TestASideFileThatIsNotTextDoesNotStopASubmissionsCheck(t *testing.T) {
	files := diagnostics.SkillAt("skills").And(".od-lsp.yaml", submitting).
		And(examplePage, strings.Repeat("x", 5<<20)).And("skills/tide/notes.md", "\xFF\xFEa\x00")
	got := rulesIn(fixture.New(t, files), "skills/tide/SKILL.md")
	if !slices.Contains(got, "file-too-large") || !slices.Contains(got, "skill-guide") {
		t.Errorf("got %q", got)
	}
}

func TestWhatGitIgnoresIsNotSubmitted(t *testing.T) {
	files := diagnostics.SkillAt("skills").And(".od-lsp.yaml", submitting).
		And("skills/tide/cache/run.js", diagnostics.LargeContent).And("skills/gone/cache/old.txt", "")
	tree := fixture.New(t, files)
	for _, patterns := range []string{"", "cache/\n", "*.log\n"} {
		tree.Write(".gitignore", patterns)
		tree.Touch(tree.Key(".gitignore"))
		tree.Scan()
		got := append(rulesIn(tree, "skills/tide/SKILL.md"), rulesIn(tree, "skills/gone/SKILL.md")...)
		for _, rule := range []string{"file-too-large", "javascript-file", "frontmatter-fails-ci"} {
			if slices.Contains(got, rule) == (patterns == "cache/\n") {
				t.Errorf("ignoring %q gives %q", patterns, got)
			}
		}
	}
}
