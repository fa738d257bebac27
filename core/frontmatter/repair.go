package frontmatter

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// MoveComment puts a trailing comment on a line of its own, above.
func MoveComment(comment text.Place) []text.Edit { return moveComment(comment, comment.Span.Start) }

func moveComment(comment text.Place, above int) []text.Edit {
	file := comment.File
	line := file.LineAt(above)
	// It goes above any comments already there, since one of them may have to stay next to the line.
	top := file.LineNumber(line.Start)
	for top > 1 && strings.HasPrefix(file.Slice(file.Line(top-1)), file.Indent(line.Start)+"#") {
		top--
	}
	valueEnd := len(strings.TrimRight(file.Text[:comment.Span.Start], " \t"))
	return []text.Edit{
		file.Insert(file.Line(top).Start, file.Indent(line.Start)+comment.Text()+"\n"),
		file.Delete(text.Span{Start: valueEnd, End: file.LineAt(comment.Span.Start).End}),
	}
}

// Repair rewrites the misread text so that both readers get what YAML gets now, which
// is written. It gives nothing where that would lose a comment or an anchor in use.
func (m Misread) Repair(written *tree.Node) []text.Edit {
	edits := m.rewrite()
	if len(edits) == 0 {
		return nil
	}
	// YAML has too many layouts to foresee, so each rewrite is read back before it is offered.
	repaired := Parse(&text.File{Text: text.Apply(written.File.Text, edits)})
	if repaired.Problem != nil || !sameWords(repaired.Root, written) {
		return nil
	}
	return edits
}

// Syntax is the text that Repair does away with, such as an anchor. Every other word stays.
func (m Misread) Syntax() text.Place {
	switch m.Cause {
	case Reference, BlockHeader, Spelling:
		return m.Written.File.Place(m.Span)
	default:
		return m.Written.File.Place(text.Span{})
	}
}

// KeepAsText quotes a value whose first word YAML takes for a tag or an anchor, as in "!important Check
// the dates". It gives nothing for any other misreading.
func (m Misread) KeepAsText() []text.Edit {
	if m.Cause != Reference || m.isItem() || m.Written.Style != tree.Plain {
		return nil
	}
	file := m.Written.File
	word := file.Slice(m.Span)
	isOwnTag := word[0] == '!' && !strings.HasPrefix(word, "!!")
	isIdleAnchor := word[0] == '&' && !strings.Contains(file.Text, "*"+word[1:])
	if m.Written.Is(tree.List|tree.Map) || !isOwnTag && !isIdleAnchor {
		return nil
	}
	whole := text.Span{Start: m.Span.Start, End: max(m.Span.End, m.Written.Span.End)}
	entry := tree.Entry{Key: m.Entry.Key, Value: &tree.Node{Place: file.Place(whole)}}
	edit, ok := QuoteValue(entry, js.Squeeze(file.Slice(whole)))
	if !ok {
		return nil
	}
	return []text.Edit{edit}
}

// sameWords compares values in order, apart from white space.
func sameWords(a, b *tree.Node) bool {
	switch {
	case a.Is(tree.String) && b.Is(tree.String):
		return js.Squeeze(a.Str) == js.Squeeze(b.Str)
	case a.Is(tree.List) && b.Is(tree.List):
		return slices.EqualFunc(a.Items, b.Items, sameWords)
	case a.Is(tree.Map) && b.Is(tree.Map):
		return slices.EqualFunc(a.Entries, b.Entries, func(x, y tree.Entry) bool {
			return sameWords(x.Key, y.Key) && sameWords(x.Value, y.Value)
		})
	}
	return tree.Equal(a, b)
}

// ifPossible gives an edit as a list, which is empty if it cannot be made or changes nothing.
func ifPossible(edit text.Edit, ok bool) []text.Edit {
	if !ok || edit.Text() == edit.New {
		return nil
	}
	return []text.Edit{edit}
}

func (m Misread) rewrite() []text.Edit {
	file := m.Written.File
	blamed := file.Slice(m.Span)
	switch {
	case m.Cause == Comment:
		return MoveComment(file.Place(m.Span))
	case m.Cause == TrailingSpace:
		return []text.Edit{file.Delete(m.Span)}
	case m.Cause == BareDash:
		return m.joinDash()
	case m.Cause == QuotedKey:
		return ifPossible(m.Entry.Key.Replace(m.Entry.Key.Str), isBareKey(m.Entry.Key.Str))
	case m.Cause == SkippedLine:
		return m.removeLineBreaks()
	case m.Cause == Reference && blamed[0] == '&':
		withSpace := text.Span{Start: m.Span.Start - 1, End: m.Span.End}
		isUsed := strings.Contains(file.Text, "*"+blamed[1:])
		return ifPossible(file.Delete(withSpace), !isUsed)
	case m.Entry.Key == nil:
		lines, ok := entriesText(m.Written, "")
		return ifPossible(m.Written.Replace(strings.TrimPrefix(lines, "\n")), ok && !holdsNotes(m.Written))
	case m.isItem():
		return m.rewriteItem()
	default:
		return m.rewriteValue()
	}
}

func (m Misread) joinDash() []text.Edit {
	file, item := m.Written.File, m.Written
	dashColumn := m.Span.Start - file.LineAt(m.Span.Start).Start
	// A map's first key moves, so its others must line up with where that lands.
	staysLevel := len(item.Entries) <= 1 || len(column(item)) == dashColumn+len("- ")
	return ifPossible(file.Replace(m.Span, "- "), staysLevel)
}

func (m Misread) removeLineBreaks() []text.Edit {
	file := m.Written.File
	line, _, _ := strings.Cut(file.Text[m.Span.Start:], "\n")
	line = strings.TrimSuffix(line, "\r")
	span := text.Span{Start: m.Span.Start, End: m.Span.Start + len(line)}
	spaced := strings.NewReplacer("\r", " ", "\u2028", " ", "\u2029", " ").Replace(line)
	return ifPossible(file.Replace(span, spaced).Smallest(), true)
}

func (m Misread) rewriteValue() []text.Edit {
	value := m.Written
	if holdsNotes(value) {
		return nil
	}
	if m.Cause == Spelling {
		value = respelt(value)
	}
	edit, ok := SetValue(m.Entry, value)
	if !ok && value.Style == tree.Block { // white space at its ends cannot be kept
		edit, ok = SetValue(m.Entry, tree.NewString(js.Trim(value.Str)))
	}
	return m.keepingComment(ifPossible(edit, ok))
}

// rewriteItem respells one item if that is enough, and otherwise its whole list.
func (m Misread) rewriteItem() []text.Edit {
	item := m.Written
	if item.Is(tree.String) && m.Cause != Reference && !strings.Contains(item.Str, ":") {
		spelt, ok := Scalar(js.Squeeze(item.Str))
		return ifPossible(item.Replace(spelt), ok)
	}
	list := *m.Entry.Value
	list.Items = slices.Clone(list.Items)
	if m.Cause == Spelling {
		list = *respelt(&list)
	}
	for i, each := range list.Items {
		if each.Style == tree.Block { // no item can hold a line break
			list.Items[i] = tree.NewString(js.Squeeze(each.Str))
		}
	}
	beforeItems := list.File.Text[m.Entry.Key.Span.End:list.Span.Start]
	if holdsNotes(&list) || strings.Contains(beforeItems, "#") {
		return nil
	}
	return m.keepingComment(ifPossible(SetValue(m.Entry, &list)))
}

// keepingComment also moves a comment after the value's last line, which would join the rewritten value.
func (m Misread) keepingComment(rewrite []text.Edit) []text.Edit {
	value := m.Entry.Value
	comment, found := CommentAfter(value, value.Span.End)
	if !found || rewrite == nil {
		return rewrite
	}
	return append(rewrite, moveComment(value.File.Place(comment), m.Entry.Key.Span.Start)...)
}

// respelt copies a number or a list of them without the spellings that the line reader does not know.
func respelt(value *tree.Node) *tree.Node {
	copied := *value
	if value.Is(tree.Number) && !lenientNumber.MatchString(value.Str) {
		copied.Str = ""
	}
	copied.Items = nil
	for _, item := range value.Items {
		copied.Items = append(copied.Items, respelt(item))
	}
	return &copied
}

// holdsNotes reports whether a collection's source has a comment or an anchor between its values.
func holdsNotes(node *tree.Node) bool {
	if node.Style == tree.Alias || !node.Is(tree.List|tree.Map) {
		return false
	}
	marks := func(n *tree.Node) int { return strings.Count(n.Text(), "#") + strings.Count(n.Text(), "&") }
	inValues := 0
	node.Walk(func(n *tree.Node) {
		if n.File != nil && n.Is(tree.String) && n.Style != tree.Alias {
			inValues += marks(n)
		}
	})
	return marks(node) > inValues
}
