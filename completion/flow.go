package completion

import (
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// flow is a YAML list or map in brackets, which may be unfinished.
type flow struct {
	isMap   bool
	members []*flowMember
}

// flowMember is the text between two commas.
type flowMember struct {
	text.Span
	parent *flow
	// value is the offset after a map entry's colon, and zero if there is none.
	value int
}

// name is an entry's key, or the text of an item.
func (m *flowMember) name(source string) string {
	if m.value > 0 {
		return unquoted(source[m.Start : m.value-1])
	}
	return unquoted(source[m.Start:m.End])
}

// otherNames lists the names of the members beside this one.
func (m *flowMember) otherNames(source string) []string {
	var names []string
	for _, other := range m.parent.members {
		if other != m {
			names = append(names, other.name(source))
		}
	}
	return names
}

// flowReader follows brackets, commas and colons. Open holds the current member of each open bracket.
type flowReader struct {
	source string
	extent text.Span
	open   []*flowMember
}

// membersAround reads the flow that starts an extent, and lists the members that hold a cursor, outermost first.
func membersAround(source string, extent text.Span, offset int) []*flowMember {
	r := flowReader{source: source, extent: extent}
	at := r.readUpTo(extent.Start, offset)
	around := append([]*flowMember(nil), r.open...)
	r.readUpTo(at, extent.End)
	return around
}

func (r *flowReader) readUpTo(at, end int) int {
	for at < end && (len(r.open) > 0 || at == r.extent.Start) {
		at = r.read(at)
	}
	return at
}

// read takes the token at an offset, and gives the offset after it.
func (r *flowReader) read(at int) int {
	switch c := r.source[at]; c {
	case '[', '{':
		r.startMember(&flow{isMap: c == '{'}, at+1)
	case ']', '}':
		r.endMember(at)
	case ',':
		ended := r.endMember(at)
		r.startMember(ended.parent, at+1)
	case ':':
		if member := r.open[len(r.open)-1]; member.parent.isMap && member.value == 0 {
			member.value = at + 1
		}
	case '"', '\'':
		return r.skipQuoted(at)
	case '#':
		if strings.HasSuffix(r.source[:at], " ") {
			return at + len(r.restOfLine(at))
		}
	}
	return at + 1
}

func (r *flowReader) startMember(parent *flow, start int) {
	member := &flowMember{Span: text.Span{Start: start, End: r.extent.End}, parent: parent}
	parent.members = append(parent.members, member)
	r.open = append(r.open, member)
}

func (r *flowReader) endMember(end int) *flowMember {
	member := r.open[len(r.open)-1]
	member.End = end
	r.open = r.open[:len(r.open)-1]
	return member
}

// skipQuoted passes a quoted scalar. An apostrophe in a word, or a quote that is not closed, is a plain character.
func (r *flowReader) skipQuoted(at int) int {
	before := js.TrimEnd(r.source[r.extent.Start:at])
	startsScalar := strings.IndexByte("[{,:", before[len(before)-1]) >= 0
	length := strings.IndexByte(r.restOfLine(at+1), r.source[at])
	if !startsScalar || length < 0 {
		return at + 1
	}
	return at + length + len(`""`)
}

func (r *flowReader) restOfLine(at int) string {
	line, _, _ := strings.Cut(r.source[at:r.extent.End], "\n")
	return line
}
