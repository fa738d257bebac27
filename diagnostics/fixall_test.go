package diagnostics

import (
	"testing"

	"od-lsp/core/text"
)

func TestChangesCollideWhereTheirEditsMeet(t *testing.T) {
	file, other := &text.File{Path: "/a.md"}, &text.File{Path: "/b.md"}
	edit := func(in *text.File, start, end int) text.Edit { return in.Delete(text.Span{Start: start, End: end}) }
	many := text.Change{Edits: []text.Edit{edit(file, 20, 25), edit(other, 8, 9), edit(file, 2, 5), edit(file, 12, 12)}}
	for start := range 30 {
		for end := start; end < 30; end++ {
			one := edit(file, start, end)
			want := false
			for _, each := range many.Edits {
				want = want || each.File == file && each.Span.Meets(one.Span)
			}
			single := text.Change{Edits: []text.Edit{one}}
			if collides(single, many) != want || collides(many, single) != want {
				t.Errorf("an edit from %d to %d: want %v", start, end, want)
			}
		}
	}
}
