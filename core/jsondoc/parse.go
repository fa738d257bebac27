// Package jsondoc reads strict JSON with spans, recovers from faults so that
// half-typed text still gives a tree, and edits documents in their own layout.
// It knows no schema.
package jsondoc

import (
	"fmt"
	"regexp"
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

// Understood reports whether every problem has a remedy, so that the tree is what the author means.
func (d *Document) Understood() bool {
	hasNoRemedy := func(p text.Problem) bool { return p.Remedy == "" }
	return d != nil && !d.TooDeep && !slices.ContainsFunc(d.Problems, hasNoRemedy)
}

// Findings words the problems for the file's author. It ends where the parser starts to guess.
func (d *Document) Findings() []text.Problem {
	var problems []text.Problem
	for _, problem := range d.Problems {
		problem.Message = "this file is not valid JSON: " + problem.Message
		problems = append(problems, problem)
		if problem.Remedy == "" {
			break
		}
	}
	return problems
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
		const message = "it starts with a byte order mark; save it as UTF-8 without one"
		p.mend(text.Span{End: p.pos}, "", "Remove the byte order mark", message)
	}
	p.Root = p.value()
	p.skip()
	if p.pos < len(p.src) {
		rest := text.Span{Start: p.pos, End: max(p.pos, file.LineAt(p.pos).End)}
		p.fail(rest, "there is more text after the end of the JSON value; remove it")
	}
	p.doubtNeighbours()
	return p.Document
}

// Shared is Parse for a small file that several readers need. They get one document, which lasts as long as the file.
func Shared(file *text.File) *Document {
	if file == nil {
		return nil
	}
	return text.Derived(file, Parse)
}

func (p *parser) report(problem text.Problem) {
	count := len(p.Problems)
	// A second fault in the same spot is an echo of the first.
	isEcho := count > 0 && p.Problems[count-1].Span == problem.Span
	if !p.TooDeep && count < maxProblems && !isEcho {
		p.Problems = append(p.Problems, problem)
	}
}

// fail records a problem that has no remedy.
func (p *parser) fail(span text.Span, message string) {
	p.report(text.Problem{Span: span, Message: message})
}

// mend records a problem whose remedy is to replace its span.
func (p *parser) mend(span text.Span, replacement, remedy, message string) {
	edits := []text.Edit{p.File.Replace(span, replacement)}
	p.report(text.Problem{Span: span, Message: message, Remedy: remedy, Edits: edits})
}

// doubtNeighbours makes a guess of each remedy on a line where the parser has lost its way. One stray
// quote turns text into syntax, and the faults that then seem to be there are not.
func (p *parser) doubtNeighbours() {
	lost := map[int]bool{}
	for _, problem := range p.Problems {
		if problem.Remedy == "" {
			lost[p.File.LineNumber(problem.Span.Start)] = true
		}
	}
	for i, problem := range p.Problems {
		if lost[p.File.LineNumber(problem.Span.Start)] && p.File.Slice(problem.Span) != text.BOM {
			p.Problems[i].Guess = true
		}
	}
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

func (p *parser) at(prefix string) bool { return strings.HasPrefix(p.src[p.pos:], prefix) }

func byteAt(offset int) text.Span { return text.Span{Start: offset, End: offset + 1} }

// skip passes white space, and the comments and exotic spaces that JSON forbids.
func (p *parser) skip() {
	for p.pos < len(p.src) {
		switch c := p.src[p.pos]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			p.pos++
		case c == '/' && (p.at("//") || p.at("/*")):
			p.comment()
		case c >= utf8.RuneSelf && js.SkipSpace(p.src, p.pos) > p.pos:
			p.exoticSpaces()
		default:
			return
		}
	}
}

func (p *parser) exoticSpaces() {
	rest := strings.TrimLeftFunc(p.src[p.pos:], func(r rune) bool { return r > ' ' && js.IsSpace(r) })
	span := text.Span{Start: p.pos, End: len(p.src) - len(rest)}
	p.pos = span.End
	exotic := []rune(p.File.Slice(span))
	message := fmt.Sprintf("the character %U looks like a space, but JSON does not allow it", exotic[0])
	p.mend(span, strings.Repeat(" ", len(exotic)), "Use ordinary spaces", message)
}

func (p *parser) comment() {
	span := text.Span{Start: p.pos, End: p.File.LineAt(p.pos).End}
	if p.at("/*") {
		body, _, closed := strings.Cut(p.src[p.pos+len("/*"):], "*/")
		if !closed {
			opener := text.Span{Start: p.pos, End: p.pos + len("/*")}
			p.fail(opener, "JSON does not allow comments, and this one is never closed")
			p.pos = len(p.src)
			return
		}
		span.End = p.pos + len("/*") + len(body) + len("*/")
	}
	p.pos = span.End
	before := strings.TrimRight(p.src[:span.Start], " \t")
	// In "A 12" // 30 cm ruler", the comment is the rest of a string.
	if strings.HasSuffix(before, `"`) && strings.Count(p.File.Slice(span), `"`)%2 == 1 {
		p.report(text.Problem{Span: byteAt(len(before) - 1), Message: quoteInside, Former: span})
		return
	}
	removal := p.File.WholeLines(span)
	if text.TrimSpan(p.src, removal) != text.TrimSpan(p.src, span) {
		removal = text.Span{Start: len(before), End: span.End}
	}
	// JSON has nowhere to keep the words, so only their author may drop them.
	p.report(text.Problem{
		Span:    span,
		Message: "JSON does not allow comments",
		Remedy:  "Remove the comment",
		Edits:   []text.Edit{p.File.Delete(removal)},
		Guess:   true,
	})
}

func (p *parser) value() *tree.Node {
	before := p.pos
	p.skip()
	switch c := p.peek(); {
	case p.atContainer():
		return p.container()
	case p.atString():
		return p.string()
	case p.pos == len(p.src) || c == ',' || c == '}' || c == ']':
		return p.missing(before)
	default:
		return p.literal()
	}
}

// missing supplies a value with no kind that spans the gap where it belongs.
func (p *parser) missing(from int) *tree.Node {
	node := p.node(0, tree.Plain)
	node.Span.Start = from
	message := "a value must follow here, such as text in double quotes, a number, a list or an object"
	if len(p.open) == 0 {
		message = `it must start with a value, such as the empty object "{}"`
	}
	p.fail(text.Span{Start: max(0, from-1), End: from}, message)
	return node
}

// word reads an unquoted run: a literal, a number, or a mistake.
func (p *parser) word() *tree.Node {
	node := p.node(0, tree.Plain)
	_, first := utf8.DecodeRuneInString(p.src[p.pos:])
	rest := strings.TrimLeftFunc(p.src[p.pos+first:], func(r rune) bool {
		return !js.IsSpace(r) && !strings.ContainsRune(`,:[]{}"/，：`, r)
	})
	p.pos = len(p.src) - len(rest)
	node.Span.End = p.pos
	node.Str = node.Text()
	return node
}

func (p *parser) bareKey() *tree.Node {
	node := p.word()
	node.Kind = tree.String
	if js.NameEnd(node.Str, 0) == len(node.Str) {
		p.mend(node.Span, `"`+node.Str+`"`, "Quote the key", "a key needs double quotes")
	} else {
		p.fail(node.Span, "expected a key in double quotes, found "+english.Quote(node.Str))
	}
	return node
}

func (p *parser) literal() *tree.Node {
	node := p.word()
	switch word := node.Str; {
	case word == "true" || word == "false":
		node.Kind, node.True = tree.Bool, word == "true"
	case word == "null":
		node.Kind = tree.Null
	case isNumber(word):
		node.Kind = tree.Number
		node.Num, _ = strconv.ParseFloat(word, 64) // overflow gives an infinity, as in JavaScript
	case word == "True" || word == "False":
		lower := strings.ToLower(word)
		p.mend(node.Span, lower, "Write "+lower, "JSON writes "+word+" in lower case")
	default:
		p.unknownWord(node)
	}
	return node
}

// unknownWord reads a slip for true or false as that, where the word is the whole value.
func (p *parser) unknownWord(node *tree.Node) {
	near, isSlip := english.Nearest(node.Str, []string{"true", "false"})
	rest := strings.TrimLeft(p.src[node.Span.End:], " \t")
	endsValue := strings.IndexAny(rest, ",]}\r\n") == 0
	if !isSlip || !endsValue {
		p.fail(node.Span, english.Quote(node.Str)+" is not a JSON value; text needs double quotes")
		return
	}
	p.report(text.Problem{
		Span:    node.Span,
		Message: english.Quote(node.Str) + " is not a JSON value, and looks like a typo for " + near,
		Remedy:  "Write " + near,
		Edits:   []text.Edit{node.Replace(near)},
		Guess:   true,
	})
	node.Kind, node.True = tree.Bool, near == "true"
}

var number = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)

func isNumber(s string) bool { return number.MatchString(s) }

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
		switch c := p.peek(); {
		case c == closer:
			if comma.Len() > 0 {
				p.mend(comma, "", "Remove the comma", "JSON allows no comma before "+string(closer))
			}
			p.pos++
			return
		case p.hasLeft(node):
			opener := node.Span.Start
			p.fail(byteAt(opener), fmt.Sprintf(`this "%c" is never closed with "%c"`, p.src[opener], closer))
			return
		case c == '}' || c == ']':
			p.fail(byteAt(p.pos), english.Quote(string(c))+" has no opening bracket to close")
			p.pos++
		case c == ',' || p.at("，"):
			span := p.punctuation(",", "，")
			if last == nil || comma.Len() > 0 {
				p.mend(span, "", "Remove the comma", "there is no value before this comma")
			} else {
				comma = span
			}
		default:
			if last != nil && comma.Len() == 0 {
				p.missingComma(node, last)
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

// hasLeft reports whether what comes next can only belong outside a container.
func (p *parser) hasLeft(container *tree.Node) bool {
	if p.pos == len(p.src) || slices.Contains(p.open, p.peek()) {
		return true
	}
	return container.Kind == tree.List && len(p.open) > 1 && p.atKey()
}

const quoteInside = `the string ends here; write \" for a quote inside it`

func (p *parser) missingComma(container, after *tree.Node) {
	// After a fault in the value itself, the comma is not the cause.
	count := len(p.Problems)
	isFaulty := after.Is(tree.String) && count > 0 && p.Problems[count-1].Span.Meets(after.Span)
	if after.Kind == 0 || isFaulty {
		return
	}
	_, size := utf8.DecodeLastRuneInString(p.src[:after.Span.End])
	span := text.Span{Start: after.Span.End - size, End: after.Span.End}
	touches := after.Is(tree.String) && p.pos == after.Span.End
	if touches && !p.atString() {
		p.fail(span, quoteInside)
		return
	}
	problem := text.Problem{
		Span:    span,
		Message: "a comma is missing after this value",
		Remedy:  "Add a comma",
		Edits:   []text.Edit{p.File.Insert(after.Span.End, ",")},
	}
	// Within a line, "say ""hi""" and "say " "hi" may be one text with quotes in it.
	sameLine := !strings.Contains(p.src[after.Span.End:p.pos], "\n")
	midSentence := after.Is(tree.String) && strings.HasSuffix(after.Str, " ") || p.at(`" `)
	nextIsKey := container.Kind == tree.Map && p.atKey()
	if sameLine && !nextIsKey && (touches || midSentence) {
		problem.Message, problem.Guess = quoteInside+", or add a comma", true
		if touches && midSentence {
			problem.Remedy, problem.Edits = `Write \"`, p.escapeDoubledQuotes(span.Start)
		}
	}
	p.report(problem)
}

// escapeDoubledQuotes respells each "" of a text that was quoted as in CSV, from the first one on.
func (p *parser) escapeDoubledQuotes(at int) []text.Edit {
	var edits []text.Edit
	line := p.src[:p.File.LineAt(at).End]
	for strings.HasPrefix(line[at:], `""`) {
		doubled := text.Span{Start: at, End: at + len(`""`)}
		edits = append(edits, p.File.Replace(doubled, `\"`))
		between, _, _ := strings.Cut(line[doubled.End:], `"`)
		at = doubled.End + len(between)
	}
	return edits
}

// punctuation takes a mark or the full-width form that an input method types for it.
func (p *parser) punctuation(mark, fullWidth string) text.Span {
	span := text.At(p.pos)
	switch {
	case p.at(mark):
		span.End += len(mark)
	case p.at(fullWidth):
		span.End += len(fullWidth)
		message := fmt.Sprintf(`JSON does not accept the full-width "%s" in place of %q`, fullWidth, mark)
		p.mend(span, mark, fmt.Sprintf("Replace with %q", mark), message)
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
	var key *tree.Node
	switch {
	case p.atString():
		key = p.string()
	case p.atContainer():
		p.fail(byteAt(p.pos), "a key in double quotes and a colon must come before this value")
		return p.container()
	default:
		key = p.bareKey()
	}
	value := p.valueOf(key)
	p.entries = append(p.entries, tree.Entry{Key: key, Value: value})
	return value
}

func (p *parser) atContainer() bool { return p.peek() == '{' || p.peek() == '[' }

// valueOf reads the colon and the value that follow a key.
func (p *parser) valueOf(key *tree.Node) *tree.Node {
	p.skip()
	colon := p.punctuation(":", "：")
	if colon.Len() == 0 {
		p.fail(key.Span, "a colon and a value must follow this key")
		if p.atContainer() {
			return p.container()
		}
		value := p.node(0, tree.Plain)
		value.Span = text.At(key.Span.End)
		return value
	}
	p.skip()
	if p.atKey() {
		return p.missing(colon.End)
	}
	value := p.value()
	if value.Kind == 0 && value.Str == "" {
		value.Span.Start = colon.End
	}
	return value
}
