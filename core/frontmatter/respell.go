package frontmatter

import (
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Respell puts another string in place of a scalar, of YAML or of JSON. It keeps the scalar's
// quotes, or its lack of them, wherever they can hold the string.
func Respell(node *tree.Node, s string) text.Edit {
	if node.Style == tree.Block && !strings.Contains(s, "\n") {
		old := strings.TrimSpace(node.Str)
		if at := strings.LastIndex(node.Text(), old); at >= 0 {
			return node.File.Replace(text.Span{Start: at, End: at + len(old)}.Shift(node.Span.Start), s)
		}
	}
	if holdsAsWritten(node.Style, s) {
		return node.Content().Replace(s)
	}
	// Open Design decodes no escapes, so other quotes are better where the file can have them.
	if spelt, ok := quoted(s); ok && !strings.HasSuffix(node.File.Path, ".json") {
		return node.Replace(spelt)
	}
	return node.Replace(tree.NewString(s).JSON(""))
}

func holdsAsWritten(style tree.Style, s string) bool {
	switch {
	case s == "" || strings.ContainsFunc(s, isUnprintable) || strings.Contains(s, "\t"):
		return false
	case style == tree.Single:
		return !strings.Contains(s, "'")
	case style == tree.Double:
		return !strings.ContainsAny(s, `"\`)
	}
	plain, _ := Scalar(s)
	return plain == s && !strings.ContainsAny(s, ",[]{}") // it may stand in a flow list
}
