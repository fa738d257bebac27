// Package completion offers what can be typed at a cursor. It first finds the
// context, with no need for a valid document, and then asks the vocabulary or
// the catalog. It knows no protocol.
package completion

import (
	"regexp"
	"strings"

	"od-lsp/core/index"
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
	// Detail is one plain line. For a Color it is the hex value, of which editors draw a swatch.
	Detail string
	// Doc is Markdown.
	Doc string
	// Replace always holds the cursor, and lies on its line.
	Replace text.Span
	// Template is in snippet syntax, with line ends as LF and each line's indent relative to the cursor's line.
	Template string
	// Also is what must change elsewhere, such as a comma on the line above.
	Also []text.Edit
	// Filter is what typed text is matched against, if not the label.
	Filter string
}

// Complete lists the items for a cursor.
func Complete(v index.View, offset int) []Item {
	offset = max(offset, v.File.Start())
	document, isStructured := v.Asset.Document(v.File)
	switch d := v.Asset.Design; {
	case isStructured && document.JSON != nil:
		return inJSON(v, document, offset)
	case isStructured && v.Asset.OwnConfig != nil:
		return inYAML(v, document, text.Span{Start: v.File.Start(), End: len(v.File.Text)}, offset)
	case isStructured:
		return inSkill(v, document, offset)
	case d != nil && d.Tokens != nil:
		return inDesign(v, offset)
	}
	return nil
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

// around widens a cursor over the bytes that belong to a word, within bounds.
func around(source string, offset int, bounds text.Span, belongs func(byte) bool) text.Span {
	span := text.At(offset)
	for span.Start > bounds.Start && belongs(source[span.Start-1]) {
		span.Start--
	}
	for span.End < bounds.End && belongs(source[span.End]) {
		span.End++
	}
	return span
}

// replacing gives each item the same span, and a template of its label if it has none.
func replacing(span text.Span, items []Item) []Item {
	for i := range items {
		if items[i].Replace = span; items[i].Template == "" {
			items[i].Template = literal(items[i].Label)
		}
	}
	return items
}
