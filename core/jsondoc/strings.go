package jsondoc

import (
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

func (p *parser) atString() bool {
	c := p.peek()
	return c == '"' || c == '\'' || strings.HasPrefix(p.src[p.pos:], "“")
}

// string reads a quoted string. One that is left open ends with its line.
func (p *parser) string() *tree.Node {
	node := p.node(tree.String, tree.Double)
	if p.peek() != '"' {
		return p.misquoted(node)
	}
	var decoded []byte
	p.pos++
	copied, badEscape := p.pos, false
	for {
		rest, plain := p.src[p.pos:], 0
		for plain < len(rest) && rest[plain] >= ' ' && rest[plain] != '"' && rest[plain] != '\\' {
			plain++
		}
		p.pos += plain
		switch c := p.peek(); {
		case c == '"' || c == '\n' || c == '\r' || p.pos == len(p.src):
			if node.Str = p.src[copied:p.pos]; decoded != nil {
				node.Str = string(decoded) + node.Str
			}
			if node.Span.End = p.pos; c == '"' {
				p.pos++
				node.Span.End++
			} else {
				p.fail(node.Span, `this string is not closed on its line; write \n for a line break`)
			}
			return node
		case c == '\\':
			r, size := tree.Unescape(p.src[p.pos:])
			if size == 0 {
				// One problem serves a whole Windows path. It has no remedy: the \n of
				// "docs\new" is a valid escape, and not meant as one.
				if !badEscape {
					p.fail(text.Span{Start: p.pos, End: p.pos + 1}, `this backslash starts no JSON escape; write / in a path, or \\ for a backslash`)
				}
				badEscape = true
				p.pos++
				continue
			}
			decoded = append(append(decoded, p.src[copied:p.pos]...), string(r)...)
			p.pos += size
			copied = p.pos
		default:
			escape := strings.Trim(tree.NewString(string(c)).JSON(""), `"`)
			p.mend(text.Span{Start: p.pos, End: p.pos + 1}, escape, "Write "+escape, "a control character in a string must be written as %s", escape)
			p.pos++
		}
	}
}

// misquoted reads a string in single or curly quotes.
func (p *parser) misquoted(node *tree.Node) *tree.Node {
	opener, closer := "'", "'"
	if node.Style = tree.Single; p.peek() != '\'' {
		opener, closer, node.Style = "“", "”", tree.Plain
	}
	content, _, closed := strings.Cut(p.src[p.pos+len(opener):p.File.LineAt(p.pos).End], closer)
	if p.pos += len(opener) + len(content); closed {
		p.pos += len(closer)
	}
	node.Str, node.Span.End = content, p.pos
	const message = "JSON strings need straight double quotes"
	if closed && !strings.Contains(content, `\`) {
		p.mend(node.Span, tree.NewString(content).JSON(""), "Use double quotes", message)
	} else {
		p.fail(node.Span, message)
	}
	return node
}
