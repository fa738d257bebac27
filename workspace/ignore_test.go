package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"od-lsp/tools/fixture"
)

func TestTheSearchSkipsWhatGitIgnores(t *testing.T) {
	cases := []struct {
		name   string
		files  map[string]string
		target string
		want   string
	}{
		{"nothing", nil, ".", "keep other"},
		{"an exception", map[string]string{".gitignore": "pkgs/**\n!pkgs/keep/\n"}, ".", "keep"},
		{"an exception from above", map[string]string{".gitignore": "pkgs/**\n!pkgs/keep/\n"}, "pkgs", "keep"},
		{"no exception in an ignored folder", map[string]string{".gitignore": "pkgs/\n!pkgs/keep/\n"}, ".", ""},
		{"an ignored target", map[string]string{".gitignore": "pkgs/\n"}, "pkgs", "keep other"},
		{"a BOM and CRLF", map[string]string{".gitignore": "\ufeffother\r\n"}, ".", "keep"},
		{"info/exclude", map[string]string{".git/info/exclude": "/pkgs/other\n"}, ".", "keep"},
		{"info/exclude from above", map[string]string{".git/info/exclude": "/pkgs/other\n"}, "pkgs", "keep"},
		{"info/exclude overruled", map[string]string{
			".git/info/exclude": "keep\nother\n",
			"pkgs/.gitignore":   "!keep\n",
		}, ".", "keep"},
		{"a submodule", map[string]string{
			".gitignore":                     "keep\n",
			"pkgs/.git":                      "gitdir: ../.git/modules/pkgs\n",
			".git/modules/pkgs/info/exclude": "/other\n",
		}, ".", "keep"},
		{"a linked worktree", map[string]string{
			"pkgs/.git":                     "gitdir: ../.git/worktrees/pkgs\n",
			".git/worktrees/pkgs/commondir": "../..\n",
			".git/info/exclude":             "/other\n",
		}, "pkgs", "keep"},
		{"the config", map[string]string{".od-lsp.yaml": `exclude: [pkgs/**, "!pkgs/keep/"]`}, ".", "keep"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			tree := fixture.New(t, c.files)
			tree.Write("pkgs/keep/SKILL.md", "")
			tree.Write("pkgs/other/SKILL.md", "")
			var found []string
			for _, asset := range tree.Cold(tree.Key(c.target)).Snapshot().Assets() {
				if name, isSkill := strings.CutPrefix(tree.Name(asset.Key), "pkgs/"); isSkill {
					found = append(found, name)
				}
			}
			slices.Sort(found)
			if got := strings.Join(found, " "); got != c.want {
				t.Errorf("found %q, want %q", got, c.want)
			}
		})
	}
}
