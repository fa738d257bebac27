package jsondoc_test

import (
	"encoding/json"
	"reflect"
	"testing"
	"unicode/utf8"

	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/tools/fixture"
)

func FuzzParse(f *testing.F) {
	fixture.Seed(f, "open-design.json")
	f.Fuzz(func(t *testing.T, source string) {
		document := jsondoc.Parse(&text.File{Text: source})
		document.Root.Walk(func(node *tree.Node) {
			_ = node.Text() + node.Content().Text() + node.Part(text.Span{End: len(node.Str)}).Text()
		})
		for _, problem := range document.Problems {
			_ = document.File.Slice(problem.Span) + text.Apply(source, problem.Edits)
		}
		if document.TooDeep {
			return
		}
		if document.Valid() != json.Valid([]byte(source)) {
			t.Fatalf("the verdict differs from encoding/json's: %v", document.Problems)
		}
		var got, want any
		if json.Unmarshal([]byte(source), &want) == nil && utf8.ValidString(source) {
			fixture.Must(t, json.Unmarshal([]byte(document.Root.JSON(" ")), &got))
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
