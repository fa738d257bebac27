package artifact

import (
	"regexp"
	"sort"
	"strings"

	"od-lsp/core/text"
)

// excerpt is what is left of a file after some deletions. The linter deletes
// before it searches, and gives no positions; an excerpt remembers the way back.
type excerpt struct {
	text string
	// lower is text with its ASCII capitals lowered, for the patterns that ignore case. Offsets are the same in both.
	lower string
	// parent is what it was taken from, or nil for the file itself.
	parent *excerpt
	runs   []run
}

// run is a stretch that was kept: where it starts in the excerpt, and where in the parent.
type run struct{ start, origin int }

func wholeFile(source string) *excerpt {
	lower := []byte(source)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return &excerpt{text: source, lower: string(lower)}
}

// part keeps one span.
func (e *excerpt) part(span text.Span) *excerpt {
	return &excerpt{e.text[span.Start:span.End], e.lower[span.Start:span.End], e, []run{{0, span.Start}}}
}

// without deletes spans, which are in order and do not overlap.
func (e *excerpt) without(spans []text.Span) *excerpt {
	if len(spans) == 0 {
		return e
	}
	var kept, lower strings.Builder
	var runs []run
	keep := func(start, end int) {
		runs = append(runs, run{kept.Len(), start})
		kept.WriteString(e.text[start:end])
		lower.WriteString(e.lower[start:end])
	}
	from := 0
	for _, span := range spans {
		keep(from, span.Start)
		from = span.End
	}
	keep(from, len(e.text))
	return &excerpt{kept.String(), lower.String(), e, runs}
}

// fileOffset finds a byte of the excerpt in the file.
func (e *excerpt) fileOffset(offset int) int {
	if e.parent == nil {
		return offset
	}
	after := sort.Search(len(e.runs), func(i int) bool { return e.runs[i].start > offset })
	holder := e.runs[after-1]
	return e.parent.fileOffset(holder.origin + offset - holder.start)
}

// inFile finds spans of the excerpt, none of them empty, in the file.
func (e *excerpt) inFile(spans ...text.Span) []text.Span {
	var found []text.Span
	for _, span := range spans {
		found = append(found, text.Span{Start: e.fileOffset(span.Start), End: e.fileOffset(span.End-1) + 1})
	}
	return found
}

// find gives each match of a pattern, or of its first group if it has one.
func find(pattern *regexp.Regexp, source string) []text.Span {
	group := 2 * min(1, pattern.NumSubexp())
	var spans []text.Span
	for _, match := range pattern.FindAllStringSubmatchIndex(source, -1) {
		spans = append(spans, text.Span{Start: match[group], End: match[group+1]})
	}
	return spans
}

// between gives each stretch from an opener through the nearest closer.
func between(source, opener, closer string) []text.Span {
	var spans []text.Span
	for rest := source; ; {
		before, inside, _ := strings.Cut(rest, opener)
		_, after, closed := strings.Cut(inside, closer)
		if !closed {
			return spans
		}
		spans = append(spans, text.Span{Start: len(source) - len(rest) + len(before), End: len(source) - len(after)})
		rest = after
	}
}
