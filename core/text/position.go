package text

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is the unit in which a column is counted.
type Encoding uint8

// The position encodings of the Language Server Protocol.
const (
	UTF16 Encoding = iota
	UTF8
	UTF32
)

func (e Encoding) width(r rune, size int) int {
	switch e {
	case UTF8:
		return size
	case UTF16:
		return utf16.RuneLen(r)
	default:
		return 1
	}
}

// Position is a zero-based line and column.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Position converts an offset.
func (f *File) Position(offset int, encoding Encoding) Position {
	line := f.LineNumber(offset)
	return Position{line, f.width(f.visibleStart(line), offset, encoding)}
}

func (f *File) width(from, to int, encoding Encoding) int {
	width := 0
	for from < to {
		r, size := utf8.DecodeRuneInString(f.Text[from:])
		width += encoding.width(r, size)
		from += size
	}
	return width
}

func (f *File) visibleStart(line int) int {
	if line == 0 && f.HiddenBOM {
		return len(BOM)
	}
	return f.wholeLine(line).Start
}

// Offset converts a position, clamping it to its line and to the file.
func (f *File) Offset(p Position, encoding Encoding) int {
	offset, end := f.visibleStart(p.Line), f.Line(p.Line).End
	for column := 0; offset < end; {
		r, size := utf8.DecodeRuneInString(f.Text[offset:])
		column += encoding.width(r, size)
		if column > p.Character {
			break
		}
		offset += size
	}
	return offset
}
