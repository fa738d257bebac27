// Package text holds source files, byte spans, edits and the one conversion
// between offsets and editor positions. It knows nothing of assets or hosts.
package text

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// BOM is the byte order mark as it appears in UTF-8 text.
const BOM = "\uFEFF"

// File is the immutable content of one path. Paths are absolute and use
// forward slashes on every system.
type File struct {
	Path string
	Text string
	// HiddenBOM says that Text starts with a byte order mark that the editor
	// does not show, so positions must not count it.
	HiddenBOM bool
	// Transcoded says that an editor decoded Text from a file that is not UTF-8 on disk.
	Transcoded bool

	indexOnce  sync.Once
	lineStarts []int
	// Most of an asset's files outlive a keystroke, so what takes a pass over the text is remembered.
	validOnce sync.Once
	isValid   bool
	words     sync.Map
	derived   sync.Map
}

// IsUTF8 reports whether the hosts will find the file to be UTF-8.
func (f *File) IsUTF8() bool {
	f.validOnce.Do(func() { f.isValid = utf8.ValidString(f.Text) })
	return f.isValid && !f.Transcoded
}

// Contains reports whether a word stands anywhere in the text.
func (f *File) Contains(word string) bool {
	found, isKnown := f.words.Load(word)
	if !isKnown {
		found = strings.Contains(f.Text, word)
		f.words.Store(word, found)
	}
	return found.(bool)
}

// Derived works a value out from a file once, for a file that many assets read. A file keeps one value of each type.
func Derived[T any](file *File, derive func(*File) *T) *T {
	key := (*T)(nil)
	value, isKnown := file.derived.Load(key)
	if !isKnown {
		value, _ = file.derived.LoadOrStore(key, derive(file))
	}
	return value.(*T)
}

// Span is the half-open byte range [Start, End).
type Span struct{ Start, End int }

// At is the empty span at an offset.
func At(offset int) Span { return Span{offset, offset} }

// Len is the span's size in bytes.
func (s Span) Len() int { return s.End - s.Start }

// Touches reports whether a cursor at offset is inside the span or at its end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Covers reports whether inner lies within s.
func (s Span) Covers(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Meets reports whether two spans overlap or touch.
func (s Span) Meets(other Span) bool { return s.Start <= other.End && other.Start <= s.End }

// Shift moves the span by n bytes.
func (s Span) Shift(n int) Span { return Span{s.Start + n, s.End + n} }

// Place is a span in a file.
type Place struct {
	File *File
	Span Span
}

// Text is the source text of the place.
func (p Place) Text() string { return p.File.Slice(p.Span) }

// Place pairs the file with a span.
func (f *File) Place(span Span) Place { return Place{f, span} }

// Whole is all of the file, with any byte order mark.
func (f *File) Whole() Place { return Place{f, Span{End: len(f.Text)}} }

// Slice is the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// Start is the offset of the first character, after any byte order mark.
func (f *File) Start() int { return len(f.Text) - len(strings.TrimPrefix(f.Text, BOM)) }

// FirstLine is where a finding about the file as a whole goes.
func (f *File) FirstLine() Place {
	return Place{f, Span{f.Start(), max(f.Start(), f.Line(0).End)}}
}

// newline is the line end to use in inserted text.
func (f *File) newline() string {
	if i := strings.IndexByte(f.Text, '\n'); i > 0 && f.Text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func (f *File) lines() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = make([]int, 1, strings.Count(f.Text, "\n")+1)
		if !strings.Contains(f.Text, "\r") {
			for end := range Occurrences(f.Text, "\n") {
				f.lineStarts = append(f.lineStarts, end+1)
			}
			return
		}
		for i := 0; i < len(f.Text); i++ {
			// Editors also end a line at a lone CR.
			if c := f.Text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n") {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}

// LineNumber is the zero-based line that holds an offset.
func (f *File) LineNumber(offset int) int { return sort.SearchInts(f.lines(), offset+1) - 1 }

// Line is the span of a zero-based line without its line end.
func (f *File) Line(number int) Span {
	whole := f.wholeLine(number)
	return Span{whole.Start, whole.Start + len(strings.TrimRight(f.Slice(whole), "\r\n"))}
}

func (f *File) wholeLine(number int) Span {
	starts := f.lines()
	switch {
	case number >= len(starts):
		return At(len(f.Text))
	case number == len(starts)-1:
		return Span{starts[number], len(f.Text)}
	}
	return Span{starts[number], starts[number+1]}
}

// LineAt is the span of the line that holds an offset, without its line end.
func (f *File) LineAt(offset int) Span { return f.Line(f.LineNumber(offset)) }

// WholeLines widens a span to the lines that it touches, last line end included.
func (f *File) WholeLines(s Span) Span {
	return Span{f.LineAt(s.Start).Start, f.wholeLine(f.LineNumber(s.End)).End}
}

// Indent is the leading white space of the line that holds an offset.
func (f *File) Indent(offset int) string {
	line := f.Slice(f.LineAt(offset))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Reparse parses a file that may be absent, unless the old result, whose source
// the last argument gives, came from the same file.
func Reparse[T any](file *File, old *T, parse func(*File) *T, source func(*T) *File) *T {
	switch {
	case file == nil:
		return nil
	case old != nil && source(old) == file:
		return old
	}
	return parse(file)
}
