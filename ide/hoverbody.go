package ide

import (
	"slices"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/explain"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
)

// hoverBody says what each target does with the placeholder or the command under the cursor.
func hoverBody(v index.View, offset int) (markdown string, span text.Span) {
	bodies := v.Asset.Bodies()
	if len(bodies) == 0 || v.File != bodies[0].File || offset < bodies[0].Start {
		return "", text.Span{}
	}
	hovered, found := markAt(bodies, offset-bodies[0].Start)
	if !found {
		return "", text.Span{}
	}
	var lines []string
	var leaving host.List
	for _, b := range bodies {
		marks := b.Marks()
		i := slices.IndexFunc(marks, func(mark body.Mark) bool { return mark.Span.Start == hovered.Span.Start })
		if i < 0 {
			leaving = append(leaving, b.Host)
		} else {
			lines = append(lines, explain.Literal(explain.Mark(b, marks[i])))
		}
	}
	if len(leaving) > 0 {
		lines = append(lines, leaving.Do("leave")+" it as it is written.")
	}
	place := bodies[0].Place(hovered.Span)
	if hovered.Kind == body.Value {
		return explain.Join(explain.Variable(hovered.Text), bullets(lines)), place.Span
	}
	return bullets(lines), place.Span
}

// markAt finds the innermost part that some target acts on, or a variable that some other host knows.
// A mention is left out, since most words that start with @ are no files.
func markAt(bodies []index.Body, offset int) (innermost body.Mark, found bool) {
	source := bodies[0].Text
	if dollar := strings.LastIndexByte(source[:min(len(source), offset+1)], '$'); dollar >= 0 {
		mark, isVariable := body.VariableAt(source, dollar)
		if isVariable && mark.Span.Touches(offset) && host.IsVariable(mark.Text) {
			return mark, true
		}
	}
	for _, b := range bodies {
		for _, mark := range b.Marks() {
			isNarrower := !found || mark.Span.Len() < innermost.Span.Len()
			if mark.Kind != body.Mention && mark.Span.Touches(offset) && isNarrower {
				innermost, found = mark, true
			}
		}
	}
	return innermost, found
}
