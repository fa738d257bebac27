package completion

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/text"
)

// Kind is what an item stands for.
type Kind uint8

// The kinds of item.
const (
	Word Kind = iota
	Key
	Name
	Operator
	Token
	Color
	File
	Folder
	Snippet
)

// Item is one thing to offer. Items come in the order in which to show them.
type Item struct {
	// Label is the bare word.
	Label string
	Kind  Kind
	// Detail is one plain line, and Doc is Markdown. Read it with Documentation.
	Detail, Doc string
	// Hex is the value of a Color, of which editors draw a swatch.
	Hex string
	// Replace always holds the cursor, and lies on its line.
	Replace text.Span
	// Template is in snippet syntax, with line ends as LF and each line's indent relative to the cursor's line.
	Template string
	// Also is what must change elsewhere, such as a comma on the line above.
	Also []text.Edit
	// Filter is what typed text is matched against, if not the label.
	Filter string
	// LeadsOn says that there is more to offer where the item leaves the cursor.
	LeadsOn bool
	// Fleeting says that the item depends on what is typed so far, so an editor must ask again at the next key.
	Fleeting bool

	onlyOnRequest bool
	// explain stands in for a Doc that costs too much to write for every item of a list.
	explain func() string
}

// Documentation is the item's Markdown.
func (item Item) Documentation() string {
	if item.Doc == "" && item.explain != nil {
		return item.explain()
	}
	return item.Doc
}

// isWrittenIn reports whether the item is a value that already stands where it would go.
func (item Item) isWrittenIn(file *text.File) bool {
	return item.Kind != Key && item.Kind != Snippet && file.Slice(item.Replace) == item.Label
}

// replacing gives each item the same span, and a template of its label if it has none.
func replacing(span text.Span, items []Item) []Item {
	for i := range items {
		items[i].Replace = span
		if items[i].Template == "" {
			items[i].Template = literal(items[i].Label)
		}
	}
	return items
}

// onRequestIf holds items back from Suggest at a place where a line may end.
func onRequestIf(lineMayEnd bool, items []Item) []Item {
	for i := range items {
		items[i].onlyOnRequest = items[i].onlyOnRequest || lineMayEnd
	}
	return items
}

// untilFinished closes the list once one of its words is typed out, since the line may end there.
func untilFinished(typed string, items []Item) []Item {
	for i := range items {
		items[i].Fleeting = true
	}
	return onRequestIf(slices.ContainsFunc(items, func(item Item) bool { return item.Label == typed }), items)
}

// distinct keeps the first item of each label, and none that has no label.
func distinct(items []Item) []Item {
	var kept []Item
	seen := map[string]bool{}
	for _, item := range items {
		if item.Label != "" && !seen[item.Label] {
			kept = append(kept, item)
		}
		seen[item.Label] = true
	}
	return kept
}

var (
	snippetEscapes = strings.NewReplacer(`\`, `\\`, "$", `\$`, "}", `\}`)
	snippetSyntax  = regexp.MustCompile(`\\[\\$}]|\$\d|\$\{\d:(?:[^\\}]|\\.)*\}`)
)

// literal keeps text as it is inside a template.
func literal(s string) string { return snippetEscapes.Replace(s) }

// Text is the item with each placeholder at its default, for a client with no snippets.
func (item Item) Text() string { return expand(item.Template) }

// HasStops reports whether the template has a place for the cursor.
func (item Item) HasStops() bool {
	return strings.Contains(strings.ReplaceAll(item.Template, `\$`, ""), "$")
}

// Edit is the item as a plain edit, indented like the cursor's line.
func (item Item) Edit(file *text.File) text.Edit {
	return file.Replace(item.Replace, strings.ReplaceAll(item.Text(), "\n", "\n"+file.Indent(item.Replace.Start)))
}

func expand(template string) string {
	if !strings.ContainsAny(template, `\$`) {
		return template
	}
	return snippetSyntax.ReplaceAllStringFunc(template, func(match string) string {
		switch {
		case match[0] == '\\':
			return match[1:]
		case match[1] == '{':
			return expand(match[4 : len(match)-1])
		}
		return ""
	})
}
