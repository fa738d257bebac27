package frontmatter

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// column is the indent that lines up with a node.
func column(node *tree.Node) string {
	return strings.Repeat(" ", node.Span.Start-node.File.LineAt(node.Span.Start).Start)
}

// SetValue rewrites the value of a key.
func SetValue(entry tree.Entry, value *tree.Node) (text.Edit, bool) {
	return setValue(entry, value, Scalar)
}

// QuoteValue rewrites the value of a key as quoted text.
func QuoteValue(entry tree.Entry, s string) (text.Edit, bool) {
	return setValue(entry, tree.NewString(s), quoted)
}

func setValue(entry tree.Entry, value *tree.Node, spell func(string) (string, bool)) (text.Edit, bool) {
	file := entry.Key.File
	span := text.Span{Start: entry.Key.Span.End, End: entry.Span().End}
	if rest := file.Text[span.End:file.LineAt(span.End).End]; js.Trim(rest) == "" || js.Trim(rest) == ":" {
		span.End += len(rest) // a trailing space changes what the line reader sees
	}
	spelt, ok := valueText(value, column(entry.Key), spell)
	return file.Replace(span, ":"+spelt).Smallest(), ok
}

// Add inserts a value at a path of keys, creating the maps on the way. A new key goes last, or
// first if it is at the top level and first is set.
func Add(root *tree.Node, value *tree.Node, first bool, keys ...string) (text.Edit, bool) {
	parent, owner := root, tree.Entry{}
	for len(keys) > 1 && parent.Get(keys[0]) != nil {
		owner, _ = parent.Entry(keys[0])
		parent, keys = owner.Value, keys[1:]
	}
	for i := len(keys) - 1; i >= 0; i-- {
		value = tree.NewMap().Set(keys[i], value)
	}
	if len(parent.Entries) == 0 && owner.Key != nil && parent.Span.Len() == 0 {
		return SetValue(owner, value)
	}
	if !parent.Is(tree.Map) || parent.Style != tree.Plain || parent.Get(keys[0]) != nil {
		return text.Edit{}, false
	}
	file, indent := parent.File, ""
	if len(parent.Entries) > 0 {
		indent = column(parent.Entries[0].Key)
	}
	lines, ok := entriesText(value, indent)
	if len(parent.Entries) == 0 || first && parent == root {
		return file.Insert(file.LineAt(parent.Span.Start).Start, strings.TrimPrefix(lines, "\n")+"\n"), ok
	}
	return file.Insert(file.LineAt(parent.Span.End).End, lines), ok
}

// Remove deletes the lines of an entry in a block map.
func Remove(entry tree.Entry) (text.Edit, bool) {
	file := entry.Key.File
	lines := file.WholeLines(entry.Span())
	return file.Delete(lines), js.SkipSpace(file.Text, lines.Start) == entry.Key.Span.Start
}

// Nest moves a top-level entry, as it is written, to the end of another key's block.
func Nest(root *tree.Node, entry tree.Entry, under string) ([]text.Edit, bool) {
	file := root.File
	removal, ok := Remove(entry)
	parent, exists := root.Entry(under)
	indent := column(entry.Key) + "  "
	if exists && len(parent.Value.Entries) > 0 {
		indent = column(parent.Value.Entries[0].Key)
	}
	var moved strings.Builder
	for line := range strings.Lines(removal.Text()) {
		if js.Trim(line) != "" {
			moved.WriteString(strings.TrimPrefix(indent, column(entry.Key)))
		}
		moved.WriteString(line)
	}
	if !exists {
		return []text.Edit{removal.Replace(column(entry.Key) + under + ":\n" + moved.String())}, ok
	}
	end := file.WholeLines(parent.Span()).End
	takesKeys := parent.Value.Style == tree.Plain && (parent.Value.Is(tree.Map) || parent.Value.Span.Len() == 0)
	return []text.Edit{file.Insert(end, moved.String()), removal}, ok && takesKeys
}

// Expand replaces a merge key with the keys that it was meant to bring.
func Expand(parent *tree.Node, merge tree.Entry) []text.Edit {
	brought := tree.NewMap()
	for _, entry := range merge.Value.Live() {
		if parent.Get(entry.Key.Str) == nil {
			brought.Set(entry.Key.Str, entry.Value)
		}
	}
	lines, writable := entriesText(brought, column(merge.Key))
	removal, alone := Remove(merge)
	if !writable || !alone || len(brought.Entries) == 0 {
		return nil
	}
	return []text.Edit{removal.Replace(lines[1:] + "\n")}
}

// duplicate describes a repeated key. Two blocks are joined; otherwise the last value wins, as it does in Open Design.
func duplicate(parent *tree.Node, earlier, later tree.Entry) *text.Problem {
	at, message := later.Key.Span, "the key "+english.Quote(later.Key.Str)+" appears twice"
	file := parent.File
	first, firstAlone := Remove(earlier)
	second, secondAlone := Remove(later)
	switch {
	case parent.Style == tree.Flow || !secondAlone:
	case tree.Equal(earlier.Value, later.Value) && !strings.ContainsAny(second.Text(), "#&"):
		problem := mend(at, message, "Remove the repeat", second)
		problem.Removes = second.Span
		return problem
	case canJoin(earlier.Value, later.Value):
		children := text.Span{Start: file.WholeLines(at).End, End: second.Span.End}
		return guess(at, message, "Join the two blocks", file.Insert(first.Span.End, file.Slice(children)), second)
	case firstAlone:
		return guess(at, message, "Keep only the last value", first)
	}
	return &text.Problem{Span: at, Message: message}
}

// canJoin reports whether two values are blocks of one kind, at one indent.
func canJoin(a, b *tree.Node) bool {
	areBlocks := isCollection(a) && a.Style == tree.Plain && b.Style == tree.Plain
	return areBlocks && a.Kind == b.Kind && column(a) == column(b)
}

// Truth is the boolean that a person means by a value, whether or not any host takes it so.
func Truth(node *tree.Node) (value, known bool) {
	switch js.Lowered(node.Str) {
	case "true", "yes", "y", "on", "1", "enabled":
		return true, true
	case "false", "no", "n", "off", "0", "disabled":
		return false, true
	}
	return false, false
}
