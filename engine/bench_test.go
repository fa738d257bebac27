package engine_test

import (
	"testing"

	"od-lsp/core/text"
	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

func demoTree(b *testing.B) *fixture.Tree {
	return fixture.New(b, fixture.ReadFiles(b, fixture.Testdata("demo")))
}

func BenchmarkCheck(b *testing.B) {
	tree := demoTree(b)
	b.ReportAllocs()
	for b.Loop() {
		_, err := tree.Project().Check(engine.CheckOptions{})
		fixture.Must(b, err)
	}
}

// BenchmarkKeystroke is the time from an edit to its findings.
func BenchmarkKeystroke(b *testing.B) {
	tree := demoTree(b)
	for _, name := range []string{
		"skills/tide-table/SKILL.md", "plugins/ferry-guide/open-design.json", "design-systems/harbor/tokens.css",
	} {
		b.Run(name, func(b *testing.B) {
			v, file := follow(b, tree), tree.View(name).File
			v.Open(file.Path, file.Text, 1)
			v.awaitScans()
			b.ReportAllocs()
			for b.Loop() {
				v.Edit(&text.File{Path: file.Path, Text: file.Text}, 2)
				v.CheckFile(v.Snapshot(), file.Path)
			}
		})
	}
}
