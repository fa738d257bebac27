package frontmatter

import (
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// CommentLine is the start of the nearest line, at or above an offset, before which a comment can stand.
// Inside a wrapped value a comment would be text, or would cut the value short. It goes by the layout alone,
// so the YAML need not be valid.
func CommentLine(file *text.File, header text.Span, offset int) int {
	// Lines deeper than margin, or before quotedTo, go on with the value whose key or dash is on the line owner.
	owner, margin, quotedTo := header.Start, -1, 0
	inValue := false
	for _, l := range splitLines(file, header, Strict) {
		if l.span.Start > offset {
			break
		}
		source := file.Slice(l.content)
		continuesValue := inValue && (l.indent > margin || source == "]" || source == "}")
		if l.blank() || l.span.Start < quotedTo || continuesValue {
			continue
		}
		if source[0] == '#' {
			continue
		}
		lead, value := splitLead(source)
		if lead != "" || l.indent <= margin {
			owner, margin = l.span.Start, l.indent
		}
		if startsItem(lead) && strings.Contains(lead, ":") {
			margin += len(lead) - len(strings.TrimLeft(lead, "- \t"))
		}
		inValue = !opensBlock(value)
		if inValue && isQuote(value[0]) {
			if end := quoteEnd(file.Text[:header.End], l.content.End-len(value)); end < header.End {
				quotedTo = end
			}
		}
	}
	return owner
}

// splitLead divides a line into its dash and key, either of which may be absent, and the value after them.
func splitLead(source string) (lead, value string) {
	value = source
	if startsItem(value) {
		value = js.TrimStart(value[1:])
	}
	isEnclosed := value != "" && strings.ContainsAny(value[:1], `"'[{`)
	if startsWithKey(value) || holdsKey(value) && !isEnclosed {
		_, after, _ := strings.Cut(value, ":")
		value = js.TrimStart(after)
	}
	return source[:len(source)-len(value)], value
}
