package frontmatter

import (
	"strings"

	"od-lsp/core/js"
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
