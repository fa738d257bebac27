package design

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
)

// statement is one declaration of a token block, to be edited without harm to the comments around it.
type statement struct {
	file        *text.File
	name, value string
	// span leaves out the semicolon.
	span text.Span
}

func (s statement) String() string {
	if s.name == "" {
		return s.value + ";"
	}
	return s.name + ": " + s.value + ";"
}

// statements gives a block's pieces, joining again those that the host cuts at a semicolon in a string or url().
func (b Block) statements(file *text.File) []statement {
	const mostPieces = 16 // that one value is cut into
	var found []statement
	for i := 0; i < len(b.Pieces); i++ {
		piece := b.Pieces[i]
		s := statement{file: file, name: piece.Name, value: piece.Value, span: piece.Span}
		for last := i + 1; !css.SelfContained(s.value) && last < min(len(b.Pieces), i+mostPieces); last++ {
			longer := s
			longer.span.End = b.Pieces[last].Span.End
			longer.value = js.Squeeze(css.StripComments(file.Slice(longer.valueSpan())))
			if css.SelfContained(longer.value) {
				s, i = longer, last
			}
		}
		found = append(found, s)
	}
	return found
}

func statementOf(file *text.File, v *css.Variable) statement {
	span := text.Span{Start: v.Span.Start, End: v.ValueSpan.End}
	if v.Important {
		span.End = v.Span.Start + len(strings.TrimSuffix(file.Slice(v.Span), ";"))
	}
	s := statement{file: file, name: v.Name, span: span}
	s.value = js.Squeeze(css.StripComments(file.Slice(s.valueSpan())))
	return s
}

func lastNamed(statements []statement, name string) (statement, bool) {
	for _, s := range slices.Backward(statements) {
		if s.name == name {
			return s, true
		}
	}
	return statement{}, false
}

func (s statement) valueSpan() text.Span {
	blanked := blankComments(s.file.Slice(s.span))
	value := strings.TrimLeftFunc(blanked[strings.IndexByte(blanked, ':')+1:], isGap)
	return text.Span{Start: s.span.End - len(value), End: s.span.End}
}

// end is the offset after the semicolon. The last statement of a block may have none.
func (s statement) end() (offset int, terminated bool) {
	for at := s.span.End; ; {
		at = js.SkipSpace(s.file.Text, at)
		rest := s.file.Text[at:]
		if strings.HasPrefix(rest, ";") {
			return at + 1, true
		}
		length := strings.Index(rest, "*/")
		if !strings.HasPrefix(rest, "/*") || length < 0 {
			return s.span.End, false
		}
		at += length + len("*/")
	}
}

// afterNotes skips the comments that start on an offset's line, if nothing else follows them there.
func afterNotes(file *text.File, offset int) int {
	for at := offset; ; {
		rest := file.Text[at:file.LineAt(at).End]
		if js.Trim(rest) == "" {
			return at + len(rest)
		}
		length := strings.Index(file.Text[at:], "*/")
		if !strings.HasPrefix(js.TrimStart(rest), "/*") || length < 0 {
			return offset
		}
		at += length + len("*/")
	}
}

// comments gives the comments of a text, each after a space.
func comments(source string) string {
	var out strings.Builder
	for {
		_, rest, _ := strings.Cut(source, "/*")
		inside, after, closed := strings.Cut(rest, "*/")
		if !closed {
			return out.String()
		}
		out.WriteString(" /*" + inside + "*/")
		source = after
	}
}

// withValue changes the value. A comment that stood inside the old one follows the new.
func (s statement) withValue(value string) text.Edit {
	old := s.file.Place(s.valueSpan())
	return old.Replace(value + comments(old.Text())).Smallest()
}

// remove deletes a span, and its lines if they hold nothing else.
func remove(file *text.File, span text.Span) text.Edit {
	lines := file.WholeLines(span)
	if text.TrimSpan(file.Text, lines) == text.TrimSpan(file.Text, span) {
		return file.Delete(lines)
	}
	return file.Delete(span)
}

// drop deletes the statement and leaves its comments.
func (s statement) drop() text.Edit {
	end, _ := s.end()
	whole := s.file.Place(text.Span{Start: s.span.Start, End: end})
	if notes := comments(whole.Text()); notes != "" {
		return whole.Replace(js.Trim(notes))
	}
	if rest := js.TrimStart(s.file.Text[end:s.file.LineAt(end).End]); rest != "" {
		whole.Span.End = s.file.LineAt(end).End - len(rest) // what follows takes its place
	}
	return remove(s.file, whole.Span)
}

// cut deletes the statement with the comments at the end of its line, and gives those for its new place.
func (s statement) cut() (deletion text.Edit, notes string) {
	end, _ := s.end()
	whole := text.Span{Start: s.span.Start, End: afterNotes(s.file, end)}
	return remove(s.file, whole), comments(s.file.Slice(whole))
}

// appendLines puts lines after the statement. A comment at the end of its line stays with it.
func (s statement) appendLines(lines []string) []text.Edit {
	var edits []text.Edit
	end, terminated := s.end()
	if !terminated {
		edits = append(edits, s.file.Insert(end, ";"))
	}
	return append(edits, insertLines(s.file, end, s.file.Indent(s.span.Start), lines))
}

func insertLines(file *text.File, after int, indent string, lines []string) text.Edit {
	return file.Insert(afterNotes(file, after), "\n"+indent+strings.Join(lines, "\n"+indent))
}

// prependLines puts lines right before the statement, and so below any comment that heads it.
func (s statement) prependLines(lines []string) text.Edit {
	lineBreak := "\n" + s.file.Indent(s.span.Start)
	return s.file.Insert(s.span.Start, strings.Join(lines, lineBreak)+lineBreak)
}

// kinship is how many leading words two names share: --radius-sm is closer to --radius-md than to --space-12.
func kinship(a, b string) int {
	wordsA, wordsB := strings.Split(a, "-"), strings.Split(b, "-")
	shared := 0
	for shared < min(len(wordsA), len(wordsB)) && wordsA[shared] == wordsB[shared] {
		shared++
	}
	return shared
}

// addition is a line to be put into a block.
type addition struct {
	name, line string
	// headsNext says that it belongs with the statement that follows it, whatever their names.
	headsNext bool
}

// gap is the room between two statements of a block. Either is nil at the block's edge.
type gap struct {
	file           *text.File
	head, body     text.Span
	previous, next *statement
}

// fill puts each line beside the neighbour that it is akin to, so that it lands under the right heading comment.
func (g gap) fill(additions []addition) []text.Edit {
	var after, before []string
	for _, a := range additions {
		if len(before) > 0 || g.belongsWithNext(a) {
			before = append(before, a.line)
		} else {
			after = append(after, a.line)
		}
	}
	var edits []text.Edit
	switch {
	case len(after) == 0:
	case g.previous != nil:
		edits = g.previous.appendLines(after)
	default:
		edits = append(edits, insertLines(g.file, g.body.Start, g.file.Indent(g.head.Start)+"  ", after))
	}
	if len(before) > 0 {
		edits = append(edits, g.next.prependLines(before))
	}
	return edits
}

func (g gap) belongsWithNext(a addition) bool {
	switch {
	case g.next == nil:
		return false
	case g.previous == nil:
		return true
	}
	return a.headsNext || kinship(a.name, g.next.name) > kinship(a.name, g.previous.name)
}
