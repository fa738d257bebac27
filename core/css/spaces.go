package css

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/text"
)

// falseSpaces come with text that is pasted from a page, or from an input method. To a browser they are letters.
var falseSpaces = []string{"\u00a0", "\u3000"}

// withTrueSpaces gives a text as its author sees it, and keeps every offset.
func withTrueSpaces(source string) string {
	for _, space := range falseSpaces {
		source = strings.ReplaceAll(source, space, strings.Repeat(" ", len(space)))
	}
	return source
}

// checkGap reports the false spaces between two tokens. They are one slip, however many lines have them.
func (r *reader) checkGap(gap text.Span) {
	written := r.File.Slice(gap)
	first := strings.IndexFunc(written, func(c rune) bool { return c >= utf8.RuneSelf })
	if first < 0 || r.isHarmless(gap, gap.Start+first) {
		return
	}
	space, size := utf8.DecodeRuneInString(written[first:])
	message := fmt.Sprintf("%U looks like a space but is not one in CSS, so a browser misreads what it touches", space)
	mended := written
	for _, each := range falseSpaces {
		mended = strings.ReplaceAll(mended, each, " ")
	}
	edit := r.File.Replace(gap, mended)
	if i := slices.IndexFunc(r.Problems, func(p text.Problem) bool { return p.Message == message }); i >= 0 {
		r.Problems[i].Edits = append(r.Problems[i].Edits, edit)
		return
	}
	r.mend(text.Span{End: size}.Shift(gap.Start+first), message, "Use ordinary spaces", edit)
}

// isHarmless holds for a false space that touches no declaration, or that may be part of a font's full-width name.
func (r *reader) isHarmless(gap text.Span, space int) bool {
	if len(r.statement) > 0 {
		return space == gap.Start && r.File.Text[space-1] >= utf8.RuneSelf
	}
	rest := r.File.Text[gap.End:r.end]
	return rest == "" || rest[0] == '}' || rest[0] == ';'
}
