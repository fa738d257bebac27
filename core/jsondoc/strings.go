package jsondoc

import (
	"strings"
	"unicode/utf8"

	"od-lsp/core/tree"
)

func (p *parser) atString() bool { return p.peek() == '"' || p.peek() == '\'' || p.at("“") }

// string reads a quoted string. One that is left open ends with its line.
func (p *parser) string() *tree.Node {
	node := p.node(tree.String, tree.Double)
	if p.peek() != '"' {
		return p.misquoted(node)
	}
	p.pos++
	node.Str = p.content()
	isClosed := p.peek() == '"'
	if isClosed {
		p.pos++
	}
	node.Span.End = p.pos
	if !isClosed {
		p.fail(node.Span, `this string is not closed on its line; write \n for a line break`)
	}
	return node
}

// content decodes a string up to its closing quote or the end of its line.
func (p *parser) content() string {
	var decoded []byte
	copied, badEscape := p.pos, false
	for {
		p.pos += plainLength(p.src[p.pos:])
		switch c := p.peek(); {
		case c == '"' || c == '\n' || c == '\r' || p.pos == len(p.src):
			if decoded == nil {
				return p.src[copied:p.pos]
			}
			return string(decoded) + p.src[copied:p.pos]
		case c == '\\':
			r, size := tree.Unescape(p.src[p.pos:])
			if size == 0 {
				// One problem serves a whole Windows path. It has no remedy: the \n of
				// "docs\new" is a valid escape, and not meant as one.
				if !badEscape {
					const advice = "write \"/\" in a path, or \"\\\\\" for a backslash"
					p.fail(byteAt(p.pos), "this backslash does not start a valid JSON escape; "+advice)
				}
				badEscape = true
				p.pos++
				continue
			}
			decoded = append(decoded, p.src[copied:p.pos]...)
			decoded = utf8.AppendRune(decoded, r)
			p.pos += size
			copied = p.pos
		default:
			escape := strings.Trim(tree.NewString(string(c)).JSON(""), `"`)
			p.mend(byteAt(p.pos), escape, "Write "+escape, "a control character in a string must be written as "+escape)
			p.pos++
		}
	}
}

// plainLength counts the leading bytes that stand for themselves in a string.
func plainLength(s string) int {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' {
			return i
		}
	}
	return len(s)
}

// misquoted reads a string in single or curly quotes.
func (p *parser) misquoted(node *tree.Node) *tree.Node {
	opener, closer := "'", "'"
	node.Style = tree.Single
	if p.peek() != '\'' {
		opener, closer, node.Style = "“", "”", tree.Plain
	}
	content, _, closed := strings.Cut(p.src[p.pos+len(opener):p.File.LineAt(p.pos).End], closer)
	p.pos += len(opener) + len(content)
	if closed {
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
