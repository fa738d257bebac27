package tree

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"od-lsp/core/text"
)

// Content is the place of a scalar without its quotes.
func (n *Node) Content() text.Place {
	content := n.Place
	if n.Style == Single || n.Style == Double {
		content.Span.Start++
		if raw := n.Text(); len(raw) > 1 && raw[len(raw)-1] == raw[0] {
			content.Span.End--
		}
	}
	return content
}

// Parts finds spans of Str, in rising order, in the source. An escape such as
// \u003e is longer there.
func (n *Node) Parts(spans ...text.Span) []text.Place {
	content := n.Content()
	raw, source, decoded := content.Text(), 0, 0
	seek := func(offset int) int {
		for source < len(raw) && decoded < offset {
			written, read := 1, 1
			if raw[source] == '\\' && n.Style == Double && raw != n.Str {
				r, size := Unescape(raw[source:])
				written, read = max(size, 1), utf8.RuneLen(r)
			}
			source, decoded = source+written, decoded+read
		}
		return content.Span.Start + min(source, len(raw))
	}
	places := make([]text.Place, len(spans))
	for i, span := range spans {
		places[i] = n.File.Place(text.Span{Start: seek(span.Start), End: seek(span.End)})
	}
	return places
}

// Part finds one span of Str in the source.
func (n *Node) Part(span text.Span) text.Place { return n.Parts(span)[0] }

// Unescape decodes the JSON escape that s starts with. The size is 0 if it is not one.
func Unescape(s string) (r rune, size int) {
	if len(s) >= 2 {
		if i := strings.IndexByte(`"\/bfnrt`, s[1]); i >= 0 {
			return rune("\"\\/\b\f\n\r\t"[i]), 2
		}
	}
	first, ok := codeUnit(s)
	switch {
	case !ok:
		return utf8.RuneError, 0
	case !utf16.IsSurrogate(first):
		return first, 6
	}
	second, _ := codeUnit(s[6:])
	r = utf16.DecodeRune(first, second)
	if r != utf8.RuneError {
		return r, 12
	}
	return r, 6
}

func codeUnit(s string) (unit rune, ok bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	number, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(number), err == nil
}
