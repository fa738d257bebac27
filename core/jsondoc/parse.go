// Package jsondoc reads strict JSON with spans, recovers from faults so that
// half-typed text still gives a tree, and edits documents in their own layout.
// It knows no schema.
package jsondoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// maxProblems bounds the work spent on a file that is not JSON at all.
const maxProblems = 250

// Document is a parsed file. With no problems it is exactly what JSON.parse accepts.
type Document struct {
	File     *text.File
	Root     *tree.Node
	Problems []text.Problem
	// TooDeep is set when nesting passed tree.MaxDepth, so the verdict is unknown.
	TooDeep bool
}

// Valid reports whether the document exists and is strict JSON.
func (d *Document) Valid() bool { return d != nil && len(d.Problems) == 0 && !d.TooDeep }

// Understood reports whether every problem has a sure remedy, so that the tree is what the author means.
func (d *Document) Understood() bool {
	return d != nil && !d.TooDeep && !slices.ContainsFunc(d.Problems, func(p text.Problem) bool { return p.Remedy == "" })
}

type parser struct {
	*Document
	src  string
	pos  int
	open []byte // the closing bracket of each open container

	// Nodes come from slabs and children gather on shared stacks, as allocation
	// is most of the cost of parsing.
	slab    []tree.Node
	items   []*tree.Node
	entries []tree.Entry
}

// Parse reads a file. A nil file gives a nil document.
func Parse(file *text.File) *Document {
	if file == nil {
		return nil
	}
	p := parser{Document: &Document{File: file}, src: file.Text, pos: file.Start()}
	if p.pos > 0 {
		p.mend(text.Span{End: p.pos}, "", "Remove the byte order mark", "the file starts with a byte order mark; save it as UTF-8 without one")
	}
	p.Root = p.value()
	if p.skip(); p.pos < len(p.src) {
		p.fail(text.Span{Start: p.pos, End: max(p.pos, file.LineAt(p.pos).End)}, "text follows the end of the document")
	}
	return p.Document
}

func (p *parser) fail(span text.Span, format string, args ...any) bool {
	// A second fault in the same spot is an echo of the first.
	if n := len(p.Problems); p.TooDeep || n >= maxProblems || n > 0 && p.Problems[n-1].Span == span {
		return false
	}
	p.Problems = append(p.Problems, text.Problem{Span: span, Message: fmt.Sprintf(format, args...)})
	return true
}

func (p *parser) offer(span text.Span, edit text.Edit, remedy, format string, args ...any) {
	if p.fail(span, format, args...) {
		last := &p.Problems[len(p.Problems)-1]
		last.Remedy, last.Edits = remedy, []text.Edit{edit}
	}
}

func (p *parser) mend(span text.Span, replacement, remedy, format string, args ...any) {
	p.offer(span, p.File.Replace(span, replacement), remedy, format, args...)
}

func (p *parser) node(kind tree.Kind, style tree.Style) *tree.Node {
	if len(p.slab) == 0 {
		p.slab = make([]tree.Node, min(39, 2+(len(p.src)-p.pos)/32))
	}
	node := &p.slab[0]
	p.slab = p.slab[1:]
	node.Kind, node.Style, node.Place = kind, style, p.File.Place(text.At(p.pos))
	return node
}

func (p *parser) peek() byte {
	if p.pos < len(p.src) {
		return p.src[p.pos]
	}
	return 0
}

// skip passes white space, and the comments and exotic spaces that JSON forbids.
func (p *parser) skip() {
	for p.pos < len(p.src) {
		c, start := p.src[p.pos], p.pos
		switch {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			p.pos++
		case c == '/' && (strings.HasPrefix(p.src[start:], "//") || strings.HasPrefix(p.src[start:], "/*")):
			p.comment()
		case c >= utf8.RuneSelf && js.SkipSpace(p.src, start) > start:
			for r, size := utf8.DecodeRuneInString(p.src[p.pos:]); r > ' ' && js.IsSpace(r); r, size = utf8.DecodeRuneInString(p.src[p.pos:]) {
				p.pos += size
			}
			span := text.Span{Start: start, End: p.pos}
			first, _ := utf8.DecodeRuneInString(p.src[start:])
			p.mend(span, strings.Repeat(" ", utf8.RuneCountInString(p.File.Slice(span))), "Use ordinary spaces", "%U looks like a space but is not one in JSON", first)
		default:
			return
		}
	}
}

func (p *parser) comment() {
	span := text.Span{Start: p.pos, End: p.File.LineAt(p.pos).End}
	closed := true
	if p.src[p.pos+1] == '*' {
		var body string
		if body, _, closed = strings.Cut(p.src[p.pos+2:], "*/"); closed {
			span.End = p.pos + len(body) + 4
		} else {
			span.End = len(p.src)
		}
	}
	p.pos = span.End
	if !closed {
		p.fail(text.Span{Start: span.Start, End: span.Start + 2}, "JSON has no comments, and this one is never closed")
		return
	}
	removal := p.File.WholeLines(span)
	if text.TrimSpan(p.src, removal) != text.TrimSpan(p.src, span) {
		removal = text.Span{Start: len(strings.TrimRight(p.src[:span.Start], " \t")), End: span.End}
	}
	p.offer(span, p.File.Delete(removal), "Remove the comment", "JSON has no comments")
}

func (p *parser) value() *tree.Node {
	before := p.pos
	p.skip()
	switch c := p.peek(); {
	case c == '{' || c == '[':
		return p.container()
	case p.atString():
		return p.string()
	case p.pos == len(p.src) || c == ',' || c == '}' || c == ']':
		return p.missing(before)
	default:
		return p.word(false)
	}
}

// missing supplies a value with no kind that spans the gap where it belongs.
func (p *parser) missing(from int) *tree.Node {
	node := p.node(0, tree.Plain)
	node.Span.Start = from
	p.fail(text.Span{Start: max(0, from-1), End: from}, "a value is missing")
	return node
}

// word reads an unquoted run: a literal, a number, or a mistake.
func (p *parser) word(isKey bool) *tree.Node {
	node := p.node(0, tree.Plain)
	_, size := utf8.DecodeRuneInString(p.src[p.pos:])
	for p.pos += size; p.pos < len(p.src); p.pos += size {
		var r rune
		if r, size = utf8.DecodeRuneInString(p.src[p.pos:]); js.IsSpace(r) || strings.ContainsRune(`,:[]{}"/，：`, r) {
			break
		}
	}
	node.Span.End = p.pos
	node.Str = node.Text()
	switch word := node.Str; {
	case isKey:
		node.Kind = tree.String
		if js.NameEnd(word, 0) == len(word) {
			p.mend(node.Span, `"`+word+`"`, "Quote the key", "a key needs double quotes")
		} else {
			p.fail(node.Span, "expected a key in double quotes, found %s", english.Quote(word))
		}
	case word == "true" || word == "false":
		node.Kind, node.True = tree.Bool, word == "true"
	case word == "null":
		node.Kind = tree.Null
	case isNumber(word):
		node.Kind = tree.Number
		node.Num, _ = strconv.ParseFloat(word, 64) // overflow gives an infinity, as in JavaScript
	case word == "True" || word == "False":
		p.mend(node.Span, strings.ToLower(word), "Write "+strings.ToLower(word), "JSON writes %s in lower case", word)
	default:
		p.fail(node.Span, "%s is not a JSON value; text needs double quotes", english.Quote(word))
	}
	return node
}

func isNumber(s string) bool {
	digits := func() bool {
		before := len(s)
		s = strings.TrimLeft(s, "0123456789")
		return len(s) < before
	}
	skip := func(set string) bool {
		found := s != "" && strings.IndexByte(set, s[0]) >= 0
		if found {
			s = s[1:]
		}
		return found
	}
	skip("-")
	if !skip("0") && !digits() || skip(".") && !digits() {
		return false
	}
	if skip("eE") {
		skip("+-")
		return digits() && s == ""
	}
	return s == ""
}

func (p *parser) container() *tree.Node {
	node, closer := p.node(tree.List, tree.Flow), byte(']')
	if p.peek() == '{' {
		node.Kind, closer = tree.Map, '}'
	}
	if len(p.open) >= tree.MaxDepth {
		p.TooDeep, p.pos = true, len(p.src)
		node.Span.End = p.pos
		return node
	}
	p.pos++
	p.open = append(p.open, closer)
	firstItem, firstEntry := len(p.items), len(p.entries)
	p.members(node, closer)
	node.Items = append(node.Items, p.items[firstItem:]...)
	node.Entries = append(node.Entries, p.entries[firstEntry:]...)
	p.items, p.entries, p.open = p.items[:firstItem], p.entries[:firstEntry], p.open[:len(p.open)-1]
	node.Span.End = p.pos
	return node
}

func (p *parser) members(node *tree.Node, closer byte) {
	var comma text.Span // the separator since the last member, if any
	var last *tree.Node
	for {
		p.skip()
		c, here := p.peek(), text.Span{Start: p.pos, End: p.pos + 1}
		switch {
		case c == closer:
			if comma.Len() > 0 {
				p.mend(comma, "", "Remove the comma", "JSON allows no comma before %c", closer)
			}
			p.pos++
			return
		case p.pos == len(p.src), (c == '}' || c == ']') && strings.IndexByte(string(p.open), c) >= 0,
			node.Kind == tree.List && len(p.open) > 1 && p.atKey():
			p.fail(text.Span{Start: node.Span.Start, End: node.Span.Start + 1}, "this %c is never closed with %c", p.src[node.Span.Start], closer)
			return
		case c == '}' || c == ']':
			p.fail(here, "%c closes nothing", c)
			p.pos++
		case c == ',' || strings.HasPrefix(p.src[p.pos:], "，"):
			if span := p.punctuation(",", "，"); last == nil || comma.Len() > 0 {
				p.mend(span, "", "Remove the comma", "this comma follows no value")
			} else {
				comma = span
			}
		default:
			if last != nil && comma.Len() == 0 {
				p.missingComma(last)
			}
			comma = text.Span{}
			if node.Kind == tree.Map {
				last = p.member()
			} else {
				last = p.value()
				p.items = append(p.items, last)
			}
		}
	}
}

func (p *parser) missingComma(after *tree.Node) {
	// After a fault in the value itself, the comma is not the cause.
	if n := len(p.Problems); after.Kind == 0 || n > 0 && after.Is(tree.String) && p.Problems[n-1].Span.Meets(after.Span) {
		return
	}
	_, size := utf8.DecodeLastRuneInString(p.src[:after.Span.End])
	span := text.Span{Start: after.Span.End - size, End: after.Span.End}
	if after.Is(tree.String) && p.pos == after.Span.End && !p.atString() {
		p.fail(span, `the string ends here; write \" for a quote inside it`)
		return
	}
	p.offer(span, p.File.Insert(after.Span.End, ","), "Add a comma", "a comma is missing after this value")
}

// punctuation takes a mark or the full-width form that an input method types for it.
func (p *parser) punctuation(mark, fullWidth string) text.Span {
	span := text.Span{Start: p.pos, End: p.pos}
	switch {
	case strings.HasPrefix(p.src[p.pos:], mark):
		span.End += len(mark)
	case strings.HasPrefix(p.src[p.pos:], fullWidth):
		span.End += len(fullWidth)
		p.mend(span, mark, fmt.Sprintf("Replace with %q", mark), "the full-width %s is not JSON's %q", fullWidth, mark)
	}
	p.pos = span.End
	return span
}

// atKey reports whether a string and a colon come next: the sign of an unclosed list or a missing value.
func (p *parser) atKey() bool {
	if p.peek() != '"' {
		return false
	}
	end := js.NameEnd(p.src, p.pos+1)
	return strings.HasPrefix(p.src[end:], `":`)
}

func (p *parser) member() *tree.Node {
	var key, value *tree.Node
	switch c := p.peek(); {
	case p.atString():
		key = p.string()
	case c == '{' || c == '[':
		p.fail(text.Span{Start: p.pos, End: p.pos + 1}, "a key is missing before this value")
		return p.container()
	default:
		key = p.word(true)
	}
	p.skip()
	colon := p.punctuation(":", "：")
	if colon.Len() == 0 {
		p.fail(key.Span, "a colon and a value must follow this key")
		value = p.node(0, tree.Plain)
		value.Span = text.At(key.Span.End)
		if c := p.peek(); c == '{' || c == '[' {
			value = p.container()
		}
	} else if p.skip(); p.atKey() {
		value = p.missing(colon.End)
	} else if value = p.value(); value.Kind == 0 && value.Str == "" {
		value.Span.Start = colon.End
	}
	p.entries = append(p.entries, tree.Entry{Key: key, Value: value})
	return value
}
