package frontmatter

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Cause is why the line reader and YAML disagree about a value.
type Cause uint8

// The causes of a misreading.
const (
	Comment       Cause = iota // a trailing comment joins the value
	Escape                     // escapes stay as typed
	Wrapped                    // only the key's own line is read
	Folded                     // a folded block keeps its line breaks
	BlockHeader                // only four block headers are known
	FlowMap                    // braces make a string
	TrailingSpace              // a space after ] makes a string
	Nested                     // an inline list is split at every comma
	ColonInItem                // any colon makes an item a map
	BareDash                   // a dash alone on its line is no item
	Reference                  // anchors, aliases and tags stay as typed
	QuotedKey                  // a key keeps its quotes
	Spelling                   // True, +1 and their like are strings
	SkippedLine                // a line with a stray line-break character is passed over
)

// Misread is a value that the line reader does not take as YAML does.
type Misread struct {
	Cause Cause
	Path  []string
	// Entry is the key at or above the value, as written. It is empty for the whole document.
	Entry tree.Entry
	// Written is the value in YAML, and Read what the line reader got, if anything.
	Written, Read *tree.Node
	// Span is the smallest text to blame.
	Span text.Span
}

// Compare lists each place where a reading departs from valid YAML, with none for its knock-on effects.
func Compare(written *tree.Node, reading *Reading) []Misread {
	if !written.Is(tree.Map) {
		return nil
	}
	if written.Style == tree.Flow {
		return []Misread{{Cause: FlowMap, Written: written, Span: firstByte(written)}}
	}
	c := comparer{Reading: reading, file: written.File}
	c.keys(written, nil)
	return c.found
}

func firstByte(node *tree.Node) text.Span {
	return text.Span{Start: node.Span.Start, End: min(node.Span.Start+1, node.Span.End)}
}

type comparer struct {
	*Reading
	file  *text.File
	found []Misread
}

func (c *comparer) keys(node *tree.Node, path []string) {
	for _, entry := range node.Live() {
		read, seen := c.entries[entry.Key.Span.Start]
		m := Misread{
			Path:    append(slices.Clip(path), entry.Key.Str),
			Entry:   entry,
			Written: entry.Value,
			Read:    read.Value,
			Span:    entry.Key.Span,
		}
		line := c.file.Text[entry.Key.Span.Start:c.lineEnd(entry.Key.Span.Start)]
		switch {
		case !seen && strings.ContainsAny(line, "\r\u2028\u2029"):
			m.Cause = SkippedLine
			c.found = append(c.found, m)
		case !seen: // lost to an earlier misreading
		case entry.Key.Style != tree.Plain:
			m.Cause = QuotedKey
			c.found = append(c.found, m)
		default:
			c.value(m, entry.Key.Span.End)
		}
	}
}

// lineEnd is where the line reader ends the line, which is not at a lone CR.
func (c *comparer) lineEnd(offset int) int {
	line, _, _ := strings.Cut(c.file.Text[offset:], "\n")
	return offset + len(strings.TrimSuffix(line, "\r"))
}

// value compares what follows a key or a dash, which ends at the offset from.
func (c *comparer) value(m Misread, from int) {
	written := m.Written
	if written.Style == tree.Plain && written.Is(tree.Map|tree.List) && m.Read.Is(tree.Map|tree.List) {
		c.keys(written, m.Path)
		c.listItems(m)
	} else if !readsAlike(written, m.Read) {
		m.Cause, m.Span = c.diagnose(m, from)
		c.found = append(c.found, m)
	}
}

func (c *comparer) listItems(list Misread) {
	for _, item := range list.Written.Items {
		m := list
		m.Written, m.Read = item, c.items[item.Span.Start]
		dash := strings.LastIndexByte(c.file.Text[:item.Span.Start], '-') + 1
		gap := c.file.Text[dash:item.Span.Start]
		followsOnLine := strings.HasPrefix(gap, " ") && !strings.Contains(gap, "\n")
		switch {
		case item.Span.Len() == 0:
		case js.Trim(gap) == "" && !followsOnLine:
			m.Cause, m.Span = BareDash, text.Span{Start: dash - 1, End: item.Span.Start}
			c.found = append(c.found, m)
		case m.Read != nil || js.Trim(gap) != "":
			c.value(m, dash)
		}
	}
}

// readsAlike overlooks what no author would mind: white space at the ends, and empty items.
func readsAlike(written, read *tree.Node) bool {
	switch {
	case read == nil:
		return false
	case written.Is(tree.Null) && written.Str == "":
		return read.Is(tree.Map) && len(read.Entries) == 0
	case written.Is(tree.String) && read.Is(tree.String):
		if written.Style == tree.Block && written.Text()[0] == '|' {
			return js.Squeeze(written.Str) == js.Squeeze(read.Str)
		}
		return js.Trim(written.Str) == js.Trim(read.Str)
	case written.Is(tree.List) && read.Is(tree.List):
		isEmpty := func(item *tree.Node) bool { return item.Is(tree.String) && item.Str == "" }
		filled := slices.DeleteFunc(slices.Clone(written.Items), isEmpty)
		return slices.EqualFunc(filled, read.Items, readsAlike)
	}
	return tree.Equal(written, read)
}

func (c *comparer) diagnose(m Misread, from int) (Cause, text.Span) {
	written := m.Written
	lineEnd := c.lineEnd(from)
	head := text.TrimSpan(c.file.Text, text.Span{Start: from, End: lineEnd})
	if strings.HasPrefix(c.file.Slice(head), ":") {
		head = text.TrimSpan(c.file.Text, text.Span{Start: head.Start + 1, End: lineEnd})
	}
	if comment, found := CommentAfter(written, from); found {
		return Comment, comment
	}
	isItem := m.isItem()
	switch {
	case head.Len() > 0 && strings.ContainsAny(c.file.Slice(head)[:1], "&*!"):
		word, _, _ := strings.Cut(c.file.Slice(head), " ")
		return Reference, text.Span{Start: head.Start, End: head.Start + len(word)}
	case written.Is(tree.Map):
		return FlowMap, firstByte(written)
	case written.Style == tree.Block && m.Read.Is(tree.String) && m.Read.Style == tree.Block:
		return Folded, head
	case written.Style == tree.Block:
		return BlockHeader, text.Span{Start: head.Start, End: lineEnd}
	case written.Span.End > lineEnd:
		return Wrapped, text.TrimSpan(c.file.Text, text.Span{Start: lineEnd, End: written.Span.End})
	case isItem && m.Read.Is(tree.Map):
		return ColonInItem, written.Span
	case written.Is(tree.List) && !isItem && written.Span.End < lineEnd:
		return TrailingSpace, text.Span{Start: written.Span.End, End: lineEnd}
	case isItem && written.Is(tree.List), slices.ContainsFunc(written.Items, isCollection):
		return Nested, written.Span
	}
	if escape, found := firstEscape(written.Text()); found {
		return Escape, escape.Shift(written.Span.Start)
	}
	return Spelling, written.Span
}

// isItem reports whether what is misread is one item of its key's list.
func (m Misread) isItem() bool { return m.Entry.Value != m.Written }

func isCollection(node *tree.Node) bool { return node.Is(tree.List | tree.Map) }

// firstEscape finds a backslash in double quotes, or else a doubled apostrophe.
func firstEscape(raw string) (text.Span, bool) {
	if i := strings.IndexByte(raw, '\\'); i >= 0 && strings.Contains(raw[:i], `"`) {
		escaped := js.CutUnits(raw[i+1:], 1)
		return text.Span{Start: i, End: i + 1 + len(escaped)}, true
	}
	i := strings.Index(raw, "''")
	return text.Span{Start: i, End: i + 2}, i >= 0
}

// CommentAfter finds a comment on the line where a value's key or dash ends, at the offset from.
func CommentAfter(value *tree.Node, from int) (text.Span, bool) {
	file := value.File
	end := file.LineAt(from).End
	startsOnLine := value.Span.Len() > 0 && value.Span.Start <= end && value.Style != tree.Block
	if startsOnLine {
		if value.Span.End > end {
			return text.Span{}, false
		}
		from = value.Span.End
	}
	i := strings.IndexByte(file.Text[from:end], '#')
	return text.TrimSpan(file.Text, text.Span{Start: from + max(i, 0), End: end}), i >= 0
}
