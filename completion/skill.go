package completion

import (
	"net/url"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

const fence = "---"

func inPrompt(v index.View, document index.Document, offset int) []Item {
	header, hasHeader := frontmatter.Extent(v.File)
	line := v.File.LineAt(offset)
	switch {
	case hasHeader && header.Touches(offset) && !strings.HasPrefix(v.File.Slice(line), fence):
		return inYAML(v, document, header, offset)
	case v.File.LineNumber(offset) == 0 && awaitsFrontmatter(v):
		first := v.File.FirstLine()
		isOpeningFence := first.Text() == "-" || first.Text() == "--"
		return onRequestIf(!isOpeningFence, replacing(first.Span, []Item{frontmatterSnippet(v, document)}))
	}
	if items := inPlaceholder(v, line, offset); len(items) > 0 {
		return items
	}
	if v.Asset.Skill == nil {
		return nil // a subagent or a command has no files of its own
	}
	if items := inLink(v, line, offset); len(items) > 0 {
		return items
	}
	return inMention(v, line, offset)
}

// awaitsFrontmatter reports whether a skill has no frontmatter, and at most the start of one on its first line.
func awaitsFrontmatter(v index.View) bool {
	hasKeys := len(v.Asset.Prompt.Written.Entries) > 0
	return !hasKeys && !v.Asset.Prompt.Lines.Found && strings.Trim(v.File.FirstLine().Text(), "- ") == ""
}

func frontmatterSnippet(v index.View, document index.Document) Item {
	name, _ := frontmatter.Scalar(v.Asset.DefaultName())
	keys := "name: ${1:" + name + "}\ndescription: ${2:What it does, and when to use it.}\n"
	if v.Asset.Prompt.Kind == vocab.CommandRef {
		keys = "description: ${1:What it does.}\n"
	}
	if document.Keys&vocab.OpenDesign != 0 {
		keys += "od:\n  mode: ${3:prototype}\n"
	}
	item := snippet("frontmatter", "A frontmatter that every host loads.", fence+"\n"+keys+fence+"\n")
	item.Filter = fence + " frontmatter"
	return item
}

var escapeParentheses = strings.NewReplacer("(", "%28", ")", "%29")

// inLink offers the skill's files after "](".
func inLink(v index.View, line text.Span, offset int) []Item {
	span := wordAround(v.File.Text, offset, line, func(c byte) bool { return strings.IndexByte("() \t", c) < 0 })
	if !strings.HasSuffix(v.File.Text[:span.Start], "](") {
		return inProse(v, line, offset)
	}
	link := spot{View: v, field: &vocab.Field{Ref: vocab.FileRef}, typed: v.File.Text[span.Start:offset]}
	items := link.paths()
	for i, item := range items {
		if strings.ContainsAny(item.Label, " ()#?%") {
			target := url.URL{Path: item.Label}
			items[i].Template = literal(escapeParentheses.Replace(target.EscapedPath()))
		}
	}
	return replacing(span, items)
}
