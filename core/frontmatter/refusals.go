package frontmatter

import (
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// The YAML library takes a few layouts that the hosts' parsers refuse.

// checkLayout refuses those of a value in a block, whose key or dash is at the column margin.
func (b *builder) checkLayout(node *tree.Node, margin int) {
	switch {
	case node.Style == tree.Block:
		b.checkBlockHeader(node, margin)
	case node.Style == tree.Plain && node.Is(tree.Map):
		b.checkEmptyKeys(node)
	case node.Style == tree.Plain && node.Is(tree.String):
		b.checkTabLines(node)
	}
}

func (b *builder) checkBlockHeader(node *tree.Node, margin int) {
	start := node.Span.Start
	column := start - b.file.LineAt(start).Start
	if column <= margin {
		indent := b.file.Insert(start, strings.Repeat(" ", margin+1-column))
		header := text.Span{Start: start, End: start + 1}
		b.report(mend(header, `the "|" or ">" that starts a block of text must follow its key, or be indented deeper`,
			"Indent it", indent))
		b.Malformed = true
	}
}

func (b *builder) checkEmptyKeys(node *tree.Node) {
	for _, entry := range node.Entries {
		if entry.Key.Span.Len() > 0 || !entry.Value.Is(tree.Map) {
			continue
		}
		line := b.file.LineAt(entry.Value.Span.Start)
		lead := text.Span{Start: text.TrimSpan(b.src, line).Start, End: entry.Value.Span.Start}
		if strings.HasPrefix(b.file.Slice(lead), ":") {
			b.report(guess(lead, "this colon has no key before it", "Remove the colon", b.file.Delete(lead)))
			b.Malformed = true
		}
	}
}

func (b *builder) checkTabLines(node *tree.Node) {
	if !strings.Contains(node.Text(), "\n\t") {
		return
	}
	for _, l := range splitLines(b.file, node.Span, Strict) {
		if l.blank() && strings.HasPrefix(b.file.Slice(l.span), "\t") {
			const message = "a blank line in a wrapped value cannot hold a tab"
			b.report(mend(l.span, message, "Remove it", b.file.Delete(l.span)))
		}
	}
}

// checkDocumentEnd refuses a "..." above the keys, which makes them a second document.
func (b *builder) checkDocumentEnd() {
	for _, l := range b.lines {
		if l.span.Start >= b.Root.Span.Start {
			return
		}
		if b.file.Slice(l.content) == "..." {
			removal := b.file.Delete(b.file.WholeLines(l.span))
			b.report(mend(l.span, `"..." ends the YAML document before it has begun`, "Remove the line", removal))
		}
	}
}
