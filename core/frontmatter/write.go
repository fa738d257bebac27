package frontmatter

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Everything written here reads the same as YAML and in Open Design's reader,
// which decodes no escapes. Where no such spelling exists, the result is false.

func isUnwritable(r rune) bool { return r != '\t' && isUnprintable(r) }

// quoted spells a string in the quotes that need no escape.
func quoted(s string) (string, bool) {
	switch {
	case strings.ContainsFunc(s, isUnwritable):
		return "", false
	case !strings.ContainsAny(s, `"\`):
		return `"` + s + `"`, true
	}
	return "'" + s + "'", !strings.Contains(s, "'")
}

// Scalar spells a string on one line, with quotes only if it needs them.
func Scalar(s string) (string, bool) {
	if canBePlain(s) {
		return s, true
	}
	return quoted(s)
}

// indicators are the characters that mean something to YAML at the start of a value.
const indicators = "-?:,[]{}#&*!|>'\"%@`"

func canBePlain(s string) bool {
	typed := tree.Node{Kind: tree.String, Str: s}
	resolve(&typed)
	switch {
	case typed.Kind != tree.String, s != js.Trim(s), strings.ContainsFunc(s, isUnprintable):
		return false
	case strings.ContainsAny(s[:1], indicators), strings.Contains(s+" ", ": "), strings.Contains(s, " #"):
		return false
	}
	// Open Design's own test of a submitted skill takes a quote at one end for a broken pair.
	return !strings.ContainsAny(s[len(s)-1:], `"'`)
}

// asSpelt is how the author wrote a scalar, if both readers take that spelling anywhere.
func asSpelt(value *tree.Node) (string, bool) {
	switch {
	case value.Is(tree.Number):
		return value.Str, coreNumber.MatchString(value.Str)
	case value.Is(tree.String) && (value.Style == tree.Single || value.Style == tree.Double):
		return value.Text(), value.Content().Text() == value.Str && !strings.Contains(value.Str, "\n")
	}
	return "", false
}

// valueText spells what follows the colon of a key at the given indent.
func valueText(value *tree.Node, indent string, spell func(string) (string, bool)) (string, bool) {
	if spelt, ok := asSpelt(value); ok {
		return " " + spelt, true
	}
	switch {
	case value.Is(tree.String):
		if line, ok := spell(value.Str); ok {
			return " " + line, true
		}
		return blockText(value.Str, indent+"  ")
	case value.Is(tree.List):
		if inline, ok := inlineText(value); ok {
			return " " + inline, true
		}
		return itemsText(value, indent+"  ")
	case value.Is(tree.Map):
		return entriesText(value, indent+"  ")
	}
	return " " + value.JSON(""), true
}

func blockText(s, indent string) (string, bool) {
	header, body := " |-", strings.TrimSuffix(s, "\n")
	if body != s {
		header = " |"
	}
	if body == "" || body != js.Trim(body) || strings.ContainsFunc(strings.ReplaceAll(body, "\n", ""), isUnwritable) {
		return "", false
	}
	var out strings.Builder
	for line := range strings.SplitSeq(body, "\n") {
		out.WriteByte('\n')
		if js.Trim(line) != "" {
			out.WriteString(indent + line)
		} else if line != "" {
			return "", false // the line reader would empty it
		}
	}
	return header + out.String(), true
}

func inlineText(list *tree.Node) (string, bool) {
	var items []string
	for _, item := range list.Items {
		spelt, ok := inlineItem(item)
		if !ok {
			return "", false
		}
		items = append(items, spelt)
	}
	return "[" + strings.Join(items, ", ") + "]", true
}

func inlineItem(item *tree.Node) (string, bool) {
	// The line reader knows no nesting in brackets, and drops an empty item.
	if item.Is(tree.List|tree.Map) || item.Is(tree.String) && item.Str == "" {
		return "", false
	}
	if spelt, ok := asSpelt(item); ok {
		return spelt, true
	}
	switch {
	case !item.Is(tree.String):
		return item.JSON(""), true
	case strings.ContainsAny(item.Str, ",[]{}:"):
		return quoted(item.Str)
	}
	return Scalar(item.Str)
}

func itemsText(list *tree.Node, indent string) (string, bool) {
	var out strings.Builder
	for _, item := range list.Items {
		if len(item.Entries) == 0 {
			return "", false
		}
		// The line reader takes only a one-line scalar after an item's first key.
		if first := item.Entries[0].Value; first.Is(tree.List|tree.Map) || strings.Contains(first.Str, "\n") {
			return "", false
		}
		entries, ok := entriesText(item, indent+"  ")
		if !ok {
			return "", false
		}
		out.WriteString("\n" + indent + "- " + strings.TrimLeft(entries, "\n "))
	}
	return out.String(), true
}

func entriesText(node *tree.Node, indent string) (string, bool) {
	var out strings.Builder
	for _, entry := range node.Entries {
		value, ok := valueText(entry.Value, indent, Scalar)
		if !ok || !isBareKey(entry.Key.Str) {
			return "", false
		}
		out.WriteString("\n" + indent + entry.Key.Str + ":" + value)
	}
	return out.String(), true
}

func isBareKey(key string) bool {
	return key != "" && key[0] != '-' && js.NameEnd(key, 0) == len(key)
}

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
	return []text.Edit{file.Insert(end, moved.String()), removal},
		ok && parent.Value.Style == tree.Plain && (parent.Value.Is(tree.Map) || parent.Value.Span.Len() == 0)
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
	message := "the key " + english.Quote(later.Key.Str) + " appears twice"
	file := parent.File
	first, firstAlone := Remove(earlier)
	second, secondAlone := Remove(later)
	a, b := earlier.Value, later.Value
	switch {
	case parent.Style == tree.Flow || !secondAlone:
	case tree.Equal(a, b) && !strings.ContainsAny(second.Text(), "#&"):
		problem := mend(later.Key.Span, message, "Remove the repeat", second)
		problem.Removes = second.Span
		return problem
	case a.Kind == b.Kind && a.Is(tree.Map|tree.List) && a.Style == tree.Plain && b.Style == tree.Plain && column(a) == column(b):
		children := text.Span{Start: file.WholeLines(later.Key.Span).End, End: second.Span.End}
		return guess(later.Key.Span, message, "Join the two blocks", file.Insert(first.Span.End, file.Slice(children)), second)
	case firstAlone:
		return guess(later.Key.Span, message, "Keep only the last value", first)
	}
	return &text.Problem{Span: later.Key.Span, Message: message}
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
