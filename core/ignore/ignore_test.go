package ignore_test

import (
	"fmt"
	"strings"
	"testing"

	"od-lsp/core/ignore"
)

func TestAFolderComesBackFromAllInsideItsParent(t *testing.T) {
	for _, top := range []string{"/repo", "/", "C:/repo [old]"} {
		rules := ignore.Rules{}.With(top, "pkgs/**\n!pkgs/keep/\n")
		for name, want := range map[string]bool{"pkgs": false, "pkgs/keep": false, "pkgs/other": true} {
			key := strings.TrimSuffix(top, "/") + "/" + name
			if got := rules.Ignores(key, true); got != want {
				t.Errorf("Ignores(%s) = %v", key, got)
			}
		}
	}
}

func TestStackingLeavesTheRulesBelowAlone(t *testing.T) {
	shared := ignore.Rules{}.With("/repo", "build/").With("/repo", "a").With("/repo", "b")
	left := shared.With("/repo/left", "!build/")
	right := shared.With("/repo/right", "docs/")
	if left.With("/repo/left", "c").Ignores("/repo/left/build", true) {
		t.Error("a branch lost its own file")
	}
	if !shared.Ignores("/repo/left/build", true) || !right.Ignores("/repo/left/build", true) {
		t.Error("a branch changed the rules that it shares")
	}
}

func TestRulesEndAtTheirFolder(t *testing.T) {
	rules := ignore.Rules{}.With("/repo", "*")
	for _, key := range []string{"/", "/repo", "/repository/a"} {
		if rules.Ignores(key, true) {
			t.Errorf("%s is ignored", key)
		}
	}
}

func TestSelection(t *testing.T) {
	// A name that ends in a slash is a folder.
	cases := []struct{ patterns, picked, left string }{
		{"vendor/", "vendor/ vendor/a/SKILL.md deep/vendor/a.md", "vendor vendors/"},
		{"/skills/tide", "skills/tide/ skills/tide/SKILL.md", "skills/ deep/skills/tide/"},
		{"**/fixtures/", "fixtures/ a/b/fixtures/c.md", "a/"},
		{"skills/*", "skills/tide/ skills/tide/SKILL.md", "skills/"},
		{"skills/tide/**", "skills/tide/ skills/tide/SKILL.md", "skills/ skills/tides/"},
		{"tide/**", "tide/", "skills/tide/"},
		{"skills/ !skills/keep/", "skills/a/SKILL.md", "skills/keep/ skills/keep/SKILL.md"},
		{"skills/** !skills/keep/", "skills/a/", "skills/ skills/keep/ skills/keep/SKILL.md"},
		{"skills/** !skills/keep/**", "skills/a/", "skills/ skills/keep/ skills/keep/SKILL.md"},
		{"!skills/keep/ skills/", "skills/keep/SKILL.md", "other/"},
		{`/a\[1]/b\*.md`, "a[1]/b*.md", "a1/b*.md a[1]/bc.md"},
		{"#drafts", "#drafts/a.md", "drafts/"},
		{"[a ! /", "", "a [a !"},
	}
	for _, c := range cases {
		selection := ignore.Select("C:/repo", strings.Fields(c.patterns))
		for want, names := range map[bool]string{true: c.picked, false: c.left} {
			for _, name := range strings.Fields(names) {
				key, isFolder := strings.CutSuffix("C:/repo/"+name, "/")
				if got := selection.Has(key, isFolder); got != want {
					t.Errorf("%s: Has(%s) = %v", c.patterns, name, got)
				}
			}
		}
	}
}

func BenchmarkIgnores(b *testing.B) {
	var content strings.Builder
	for i := range 50 {
		fmt.Fprintf(&content, "*.ext%d\n/out%d/\n", i, i)
	}
	rules := ignore.Rules{}.With("/repo", content.String())
	for b.Loop() {
		rules.Ignores("/repo/packages/app/src/components", true)
	}
}
