package kinds_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/tools/fixture"
)

func TestHostileFilesGiveOneClearFinding(t *testing.T) {
	explosion := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		explosion += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	const (
		skill    = ".dsh/skills/tide/SKILL.md"
		manifest = "plugins/menu/open-design.json"
		tokens   = "design-systems/harbor/tokens.css"
	)
	for name, test := range map[string]struct{ path, content, want string }{
		"large file":      {skill, strings.Repeat("x", index.MaxFileSize+1), "larger than 4 MiB"},
		"nested JSON":     {manifest, strings.Repeat("[", 100_000), "nests more than 100"},
		"nested YAML":     {skill, "---\nx: " + strings.Repeat("[", 100_000) + "\n---\n", "nests more than 100"},
		"nested CSS":      {tokens, strings.Repeat("a{", 100_000), "nests more than 100"},
		"long header":     {skill, "---\n" + strings.Repeat("key: value\n", 30_000) + "---\n", "longer than 256 KiB"},
		"alias explosion": {skill, "---\nname: tide\ndescription: Tides.\n" + explosion + "---\n", "aliases expand"},
		"UTF-16":          {skill, "\xff\xfe-\x00-\x00-\x00\n\x00", "saved as UTF-16"},
		"Latin-1":         {skill, "---\nname: tide\ndescription: Mar\xe9e\n---\n", "not UTF-8"},
		"link to itself":  {skill, "-> SKILL.md", "is the link itself"},
	} {
		t.Run(name, func(t *testing.T) {
			tree := fixture.New(t, map[string]string{test.path: test.content})
			if got := tree.Describe(tree.Findings()); len(got) != 1 || !strings.Contains(got[0], test.want) {
				t.Errorf("want one finding that says %q, got %.500q", test.want, got)
			}
		})
	}
}

func TestFindingsPerFileAreLimitedAndKeepTheErrors(t *testing.T) {
	capabilities := `"capabilities": [` + strings.Repeat(`"bsah", `, 500) + `"x"]`
	tree := fixture.New(t, diagnostics.Plugin(capabilities+`, "context": { "atoms": ["nope"] }`))
	findings := tree.Findings()
	has := func(rule string) bool {
		return slices.ContainsFunc(findings, func(f *diagnostics.Finding) bool { return f.Rule.Name == rule })
	}
	if len(findings) != diagnostics.MaxPerFile || !has("limit-exceeded") || !has("unknown-atom") {
		t.Errorf("got %d findings; notice %v, error %v", len(findings), has("limit-exceeded"), has("unknown-atom"))
	}
}

// Sound assets, as people save them.
func TestSavedVariantsStayClean(t *testing.T) {
	variants := map[string]func(name, content string) string{
		"CRLF": func(_, content string) string {
			return strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), "\n", "\r\n")
		},
		"no final newline": func(_, content string) string { return strings.TrimRight(content, "\r\n") },
		"tabs outside YAML": func(name, content string) string {
			if slices.Contains([]string{".md", ".yml", ".yaml"}, path.Ext(name)) {
				return content
			}
			return strings.ReplaceAll(content, "\n  ", "\n\t")
		},
		"BOM where hosts allow it": func(name, content string) string {
			// Codex drops a skill with a mark, and Open Design then sends a plugin's frontmatter along.
			isRegistered := strings.Contains(content, "\nod:") && !strings.HasPrefix(name, "plugins/")
			isStrict := strings.HasSuffix(name, ".json") || strings.HasSuffix(name, "SKILL.md") && !isRegistered
			if isStrict || strings.HasPrefix(content, "\uFEFF") || strings.HasPrefix(content, "-> ") {
				return content
			}
			return "\uFEFF" + content
		},
	}
	for _, c := range fixture.Cases(t) {
		// The guards compare derived files byte for byte.
		isDerived := func(name string) bool { return strings.HasSuffix(name, vocab.TailwindFile) }
		if !c.Clean || slices.ContainsFunc(slices.Collect(maps.Keys(c.Files)), isDerived) {
			continue
		}
		for variant, save := range variants {
			files := map[string]string{}
			for name, content := range c.Files {
				files[name] = save(name, content)
			}
			tree := fixture.New(t, files)
			isQuiet := func(f *diagnostics.Finding) bool { return f.Severity > vocab.Warning }
			if loud := slices.DeleteFunc(tree.Findings(), isQuiet); len(loud) > 0 {
				t.Errorf("%s with %s: %q", c.ID, variant, tree.Describe(loud))
			}
		}
	}
}
