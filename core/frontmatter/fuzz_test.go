package frontmatter_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/tools/fixture"
)

func FuzzRead(f *testing.F) {
	fixture.Seed(f, "SKILL.md")
	f.Fuzz(func(t *testing.T, source string) {
		file := &text.File{Text: source}
		document, reading := frontmatter.Parse(file), frontmatter.Read(file, frontmatter.Registry)
		// Slicing panics on any span that is out of order or out of range.
		asPlugin, asConfig := frontmatter.Read(file, frontmatter.Plugin), frontmatter.ParseFile(file)
		for _, root := range []*tree.Node{document.Root, reading.Root, asPlugin.Root, asConfig.Root} {
			root.Walk(func(node *tree.Node) { _ = node.Text() })
		}
		problems := slices.Concat(frontmatter.Slips(file, document, vocab.Skill.KindsAt),
			frontmatter.Slips(file, asConfig, vocab.Skill.KindsAt))
		if fence := frontmatter.FenceProblem(file); fence != nil {
			problems = append(problems, *fence)
		}
		for _, problem := range problems {
			_ = file.Slice(problem.Span) + text.Apply(source, problem.Edits)
		}
		if document.Problem == nil && document.Block == reading.Block {
			checkRepairs(t, file, document.Root, reading)
		}
	})
}

func checkRepairs(t *testing.T, file *text.File, written *tree.Node, reading *frontmatter.Reading) {
	for _, misread := range frontmatter.Compare(written, reading) {
		repaired := frontmatter.Parse(&text.File{Text: text.Apply(file.Text, misread.Repair(written))})
		before, after := words(written), words(repaired.Root)
		if utf8.ValidString(file.Text) && (repaired.Problem != nil || after != before) {
			t.Fatalf("repairing %q changes %s to %s", file.Slice(misread.Span), before, after)
		}
	}
}

// words is a value without its white space, which a repair may change.
func words(node *tree.Node) string {
	if !node.Is(tree.List | tree.Map | tree.String) {
		return node.JSON("")
	}
	all := strings.Join(strings.FieldsFunc(node.String(), js.IsSpace), "")
	for _, item := range node.Items {
		all += "[" + words(item) + "]"
	}
	for _, entry := range node.Entries {
		all += "{" + words(entry.Key) + ":" + words(entry.Value) + "}"
	}
	return all
}

func FuzzWrittenTextReadsAlikeInBothHosts(f *testing.F) {
	for _, seed := range []string{
		"plain", "a: b", `it's "x"`, "two\nlines", "ends\n", " padded ", "true", "1.", "# x", "a #b", `C:\x`,
		"潮汐：表", "- x", "", "a\tb", "x:",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		file := &text.File{Text: "---\nod:\n  key: old\nnext: 1\n---\n"}
		entry, _ := frontmatter.Parse(file).Root.Get("od").Entry("key")
		for _, node := range []*tree.Node{tree.NewString(value), tree.NewStrings(value, "b")} {
			edit, writable := frontmatter.SetValue(entry, node)
			if !writable || !utf8.ValidString(value) {
				continue
			}
			written := &text.File{Text: text.Apply(file.Text, []text.Edit{edit})}
			strict, lenient := frontmatter.Parse(written), frontmatter.Read(written, frontmatter.Registry)
			readsBack := strict.Problem == nil && tree.Equal(strict.Root.Get("od", "key"), node)
			if !readsBack || len(frontmatter.Compare(strict.Root, lenient)) > 0 {
				t.Fatalf("%q", written.Text)
			}
		}
	})
}

// Where the YAML library and the host's parser part, we follow the host.
func TestStrictYAMLFollowsTheHost(t *testing.T) {
	const refused = ""
	for source, want := range map[string]string{
		"a: 0b101\nb: 1_000\nc: 017\n":                  `{"a":"0b101","b":"1_000","c":17}`,
		"d: 0X1F\ne: 2027-03-14\n":                      `{"d":"0X1F","e":"2027-03-14"}`,
		"a: \"\\ud83c\\udf89 \\\\ud83c\"\nb: \\ud83c\n": `{"a":"🎉 \\ud83c","b":"\\ud83c"}`,
		"a: x\x1by\u0085z\rw\n":                         "{\"a\":\"x\\u001by\u0085z\\rw\"}",
		"a: &名 x\nb: *名\n":                              `{"a":"x","b":"x"}`,
		"a: !!int x\nb: !!str 1\nc: !x 1\n":             `{"a":"x","b":"1","c":"1"}`,
		"a: [\n  x\n]\n":                                `{"a":["x"]}`,
		"1: a\n\"1\": b\n":                              `{"1":"b"}`,
		"true: a\nTrue: b\n":                            refused,
		"a:\n  b: [x,\n  y]\n":                          refused,
		"a: 1\n...\nb: 2\n":                             refused,
	} {
		document, got := frontmatter.ParseFile(&text.File{Text: source}), refused
		if document.Problem == nil {
			got = document.Root.JSON("")
		}
		if got != want {
			t.Errorf("%q gives %s %+v", source, got, document.Problem)
		}
	}
}
