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
	return []text.Edit{
		file.Insert(file.Line(top).Start, file.Indent(line.Start)+comment.Text()+"\n"),
		file.Delete(text.Span{Start: len(strings.TrimRight(file.Text[:comment.Span.Start], " \t")), End: file.LineAt(comment.Span.Start).End}),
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
	if m.Cause != Reference || m.Entry.Value != m.Written || m.Written.Style != tree.Plain {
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
	if !a.Is(tree.List|tree.Map|tree.String) || !b.Is(a.Kind) {
		return tree.Equal(a, b)
	}
	return js.Squeeze(a.String()) == js.Squeeze(b.String()) && slices.EqualFunc(a.Items, b.Items, sameWords) &&
		slices.EqualFunc(a.Entries, b.Entries, func(x, y tree.Entry) bool { return sameWords(x.Key, y.Key) && sameWords(x.Value, y.Value) })
}

func (m Misread) rewrite() []text.Edit {
	file, value := m.Written.File, m.Written
	one := func(edit text.Edit, ok bool) []text.Edit {
		if !ok || edit.Text() == edit.New {
			return nil
		}
		return []text.Edit{edit}
	}
	// A comment after a value's last line would join the rewritten value.
	whole := func(edit text.Edit, ok bool) []text.Edit {
		edits := one(edit, ok)
		if comment, found := CommentAfter(m.Entry.Value, m.Entry.Value.Span.End); found && edits != nil {
			edits = append(edits, moveComment(file.Place(comment), m.Entry.Key.Span.Start)...)
		}
		return edits
	}
	switch blamed := file.Slice(m.Span); {
	case m.Cause == Comment:
		return MoveComment(file.Place(m.Span))
	case m.Cause == TrailingSpace:
		return one(file.Delete(m.Span), true)
	case m.Cause == BareDash:
		return one(file.Replace(m.Span, "- "), !value.Is(tree.Map) || len(value.Entries) == 1 || len(column(value)) == m.Span.Start-file.LineAt(m.Span.Start).Start+2)
	case m.Cause == QuotedKey:
		return one(m.Entry.Key.Replace(m.Entry.Key.Str), isBareKey(m.Entry.Key.Str))
	case m.Cause == SkippedLine:
		line, _, _ := strings.Cut(file.Text[m.Span.Start:], "\n")
		line = strings.TrimSuffix(line, "\r")
		span := text.Span{Start: m.Span.Start, End: m.Span.Start + len(line)}
		return one(file.Replace(span, strings.NewReplacer("\r", " ", "\u2028", " ", "\u2029", " ").Replace(line)).Smallest(), true)
	case m.Cause == Reference && blamed[0] == '&':
		removal := text.Span{Start: m.Span.Start - 1, End: m.Span.End}
		return one(file.Delete(removal), !strings.Contains(file.Text, "*"+blamed[1:]))
	case m.Entry.Key == nil:
		lines, ok := entriesText(value, "")
		return one(value.Replace(strings.TrimPrefix(lines, "\n")), ok && !holdsNotes(value))
	case m.Entry.Value == value:
		if m.Cause == Spelling {
			value = respelt(value)
		}
		edit, ok := SetValue(m.Entry, value)
		if !ok && value.Style == tree.Block { // white space at its ends cannot be kept
			edit, ok = SetValue(m.Entry, tree.NewString(js.Trim(value.Str)))
		}
		return whole(edit, ok && !holdsNotes(value))
	}
	if value.Is(tree.String) && m.Cause != Reference && !strings.Contains(value.Str, ":") {
		return one(spellItem(value))
	}
	list := *m.Entry.Value
	list.Items = slices.Clone(list.Items)
	if m.Cause == Spelling {
		list = *respelt(&list)
	}
	for i, item := range list.Items {
		if item.Style == tree.Block { // no item can hold a line break
			list.Items[i] = tree.NewString(js.Squeeze(item.Str))
		}
	}
	edit, ok := SetValue(m.Entry, &list)
	return whole(edit, ok && !holdsNotes(&list) && !strings.Contains(file.Text[m.Entry.Key.Span.End:list.Span.Start], "#"))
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

func spellItem(item *tree.Node) (text.Edit, bool) {
	spelt, ok := Scalar(js.Squeeze(item.Str))
	return item.Replace(spelt), ok
}

// holdsNotes reports whether a collection's source has a comment or an anchor between its values.
func holdsNotes(node *tree.Node) bool {
	if node.Style == tree.Alias || !node.Is(tree.List|tree.Map) {
		return false
	}
	inValues := 0
	node.Walk(func(n *tree.Node) {
		if n.File != nil && n.Is(tree.String) && n.Style != tree.Alias {
			inValues += strings.Count(n.Text(), "#") + strings.Count(n.Text(), "&")
		}
	})
	return strings.Count(node.Text(), "#")+strings.Count(node.Text(), "&") > inValues
}
