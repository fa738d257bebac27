package frontmatter

import (
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// MaxSize is the most bytes of frontmatter that are read.
const MaxSize = 256 << 10

// aliasLimit is the yaml package's maxAliasCount, which also stops an alias explosion.
const aliasLimit = 100

// Document is frontmatter read as YAML 1.2, as DeepSeek Harness reads it.
type Document struct {
	Block
	// Root is nil for an empty document, and for one that cannot be parsed.
	Root *tree.Node
	// Problem is why the document is not valid YAML.
	Problem *text.Problem
	// PastLimit is set when the text passed MaxSize or its nesting tree.MaxDepth.
	PastLimit bool

	// Parsers disagree on what follows, so each host judges it for itself.

	// Malformed says that no parser takes the text.
	Malformed bool
	// WrapsAtMargin says that a quoted value or an inline list goes on with no indent.
	WrapsAtMargin bool
	// Tags holds the tag of each value that has one.
	Tags map[*tree.Node]string
}

// Parse reads the frontmatter as YAML.
func Parse(file *text.File) *Document { return parseBlock(file, Find(file, Strict)) }

// ParseFile reads a whole file as YAML.
func ParseFile(file *text.File) *Document {
	return parseBlock(file, Block{Found: true, Header: text.Span{Start: file.Start(), End: len(file.Text)}})
}

// builder turns the YAML library's nodes into ours. The library gives a node no
// end, types scalars by YAML 1.1, and accepts a few things that the host refuses.
type builder struct {
	*Document
	file    *text.File
	src     string // the file up to the end of the header
	lines   []line
	masked  bool
	cursor  struct{ line, column, offset int }
	anchors map[*yaml.Node]*anchor
}

type anchor struct {
	node         *tree.Node
	uses, weight int
}

func parseBlock(file *text.File, block Block) *Document {
	if block.Header.Len() > MaxSize {
		return &Document{Block: block, PastLimit: true}
	}
	b := builder{Document: &Document{Block: block}, file: file, src: file.Text[:block.Header.End],
		lines: splitLines(file, block.Header, Strict), anchors: map[*yaml.Node]*anchor{}}
	source := mask(file.Slice(block.Header))
	b.masked = source != file.Slice(block.Header)
	documents, err := load(source)
	var failure *yaml.LoadError
	switch {
	case errors.As(err, &failure):
		b.refuse(failure)
	case err != nil:
		b.fail(file.LineAt(block.Header.Start), err.Error())
	case len(documents) > 1:
		b.fail(file.LineAt(b.offset(documents[1].Line, 1)), "a second YAML document starts here")
	case len(documents) == 1 && len(documents[0].Content) == 1:
		b.Root, _ = b.build(documents[0].Content[0], -1, 0)
		b.checkDocumentEnd()
	}
	return b.Document
}

func load(source string) ([]*yaml.Node, error) {
	loader, err := yaml.NewLoader(strings.NewReader(source))
	var documents []*yaml.Node
	for err == nil && len(documents) < 2 {
		document := new(yaml.Node)
		err = loader.Load(document)
		if err == nil {
			documents = append(documents, document)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return documents, err
}

func (b *builder) fail(span text.Span, message string) {
	b.Malformed = true
	b.report(&text.Problem{Span: span, Message: message})
}

func (b *builder) report(problem *text.Problem) {
	if b.Problem == nil {
		b.Problem = problem
	}
}

func (b *builder) refuse(failure *yaml.LoadError) {
	mark := failure.Mark
	if strings.HasPrefix(failure.ContextMsg, "while scanning") {
		mark = failure.ContextMark
	}
	b.PastLimit = strings.Contains(failure.Message, "max depth")
	start := min(b.offset(mark.Line, mark.Column), b.Header.End-1)
	line := b.file.LineAt(start)
	if start >= line.End {
		start = line.Start
	}
	b.fail(text.Span{Start: start, End: line.End}, english.Shorten(failure.Message, 100))
}

// offset converts a one-based line and column in code points. It walks on from
// the last answer, which keeps a long line of many nodes linear.
func (b *builder) offset(line, column int) int {
	if line > len(b.lines) || line < 1 {
		return b.Header.End
	}
	at, span := &b.cursor, b.lines[line-1].span
	if at.line != line || at.column > column {
		at.line, at.column, at.offset = line, 1, span.Start
	}
	for ; at.column < column && at.offset < span.End; at.column++ {
		_, size := utf8.DecodeRuneInString(b.src[at.offset:])
		at.offset += size
	}
	return at.offset
}

// inFlow stands for the margin inside brackets, where the outermost pair has been checked already.
const inFlow = -2

// build converts a node whose key or dash is at the column margin. It also
// returns the node's alias weight, as the host counts it.
func (b *builder) build(from *yaml.Node, margin, depth int) (node *tree.Node, weight int) {
	start := b.offset(from.Line, from.Column)
	node, weight = &tree.Node{Kind: tree.Null, Place: b.file.Place(text.At(start))}, 1
	if depth > tree.MaxDepth {
		b.PastLimit = true
		return node, weight
	}
	switch from.Kind {
	case yaml.AliasNode:
		return b.alias(from, node)
	case yaml.ScalarNode:
		b.scalar(from, node)
	default:
		weight = b.collection(from, node, depth)
	}
	if margin != inFlow && node.Style != tree.Plain && node.Style != tree.Block {
		b.checkMargin(node, margin)
	}
	if margin != inFlow {
		b.checkLayout(node, margin)
	}
	if from.Style&yaml.TaggedStyle != 0 {
		if b.Tags == nil {
			b.Tags = map[*tree.Node]string{}
		}
		b.Tags[node] = from.Tag
	}
	if from.Anchor != "" {
		b.anchors[from] = &anchor{node: node, uses: 1, weight: weight}
	}
	return node, weight
}

func (b *builder) alias(from *yaml.Node, node *tree.Node) (*tree.Node, int) {
	span := text.Span{Start: node.Span.Start, End: b.wordEnd(node.Span.Start)}
	weight := 1
	if target := b.anchors[from.Alias]; target != nil {
		target.uses++
		weight = target.uses * target.weight
		if weight > aliasLimit {
			b.fail(span, "the YAML aliases expand past the limit of 100")
			weight = 1
		} else {
			*node = *target.node
		}
	}
	node.Span, node.Style = span, tree.Alias
	return node, weight
}

func (b *builder) wordEnd(start int) int {
	if i := strings.IndexAny(b.src[start:], " \t\r\n,]}"); i >= 0 {
		return start + i
	}
	return len(b.src)
}

// skipGap passes white space, comments and any of the given marks.
func (b *builder) skipGap(at int, marks string) int {
	for at < len(b.src) {
		switch c := b.src[at]; {
		case c == '#':
			comment, _, _ := strings.Cut(b.src[at:], "\n")
			at += len(comment)
		case strings.IndexByte(" \t\r\n", c) >= 0 || strings.IndexByte(marks, c) >= 0:
			at++
		default:
			return at
		}
	}
	return at
}

// skipProperties passes an anchor and a tag.
func (b *builder) skipProperties(at int) int {
	for at < len(b.src) && (b.src[at] == '&' || b.src[at] == '!') {
		at = b.skipGap(b.wordEnd(at), "")
	}
	return at
}

func (b *builder) collection(from *yaml.Node, node *tree.Node, depth int) (weight int) {
	start, weight := b.skipProperties(node.Span.Start), 1
	end, margin := start, inFlow
	if from.Style&yaml.FlowStyle != 0 {
		node.Style = tree.Flow
	} else {
		margin = start - b.file.LineAt(start).Start
	}
	for _, each := range from.Content {
		child, childWeight := b.build(each, margin, depth+1)
		node.Items = append(node.Items, child)
		weight, end = max(weight, childWeight), max(end, child.Span.End)
	}
	if node.Style == tree.Flow && start < len(b.src) && (b.src[start] == '[' || b.src[start] == '{') {
		last := b.skipProperties(max(end, start+1)) // the last item may be a tag alone
		end = min(len(b.src), b.skipGap(last, ",:")+1)
	}
	node.Kind, node.Span = tree.List, text.Span{Start: start, End: end}
	if from.Kind == yaml.MappingNode {
		b.pair(node)
	}
	return weight
}

// pair turns alternating keys and values into entries, and refuses a repeated key.
func (b *builder) pair(node *tree.Node) {
	type identity struct {
		kind  tree.Kind
		value string
	}
	seen := make(map[identity]tree.Entry, len(node.Items)/2)
	node.Entries = make([]tree.Entry, 0, len(node.Items)/2)
	for pair := range slices.Chunk(node.Items, 2) {
		entry := tree.Entry{Key: pair[0], Value: pair[1]}
		node.Entries = append(node.Entries, entry)
		if entry.Key.Is(tree.List | tree.Map) {
			entry.Key.Str = entry.Key.Text()
			continue
		}
		id := identity{entry.Key.Kind, entry.Key.Str}
		if !entry.Key.Is(tree.String) {
			id.value = entry.Key.JSON("") // true and True are one key
		}
		if earlier, repeated := seen[id]; repeated && b.Problem == nil {
			b.report(duplicate(node, earlier, entry))
		}
		seen[id] = entry
	}
	node.Kind, node.Items = tree.Map, nil
}

func (b *builder) checkMargin(node *tree.Node, margin int) {
	if !strings.Contains(node.Text(), "\n") {
		return
	}
	var edits []text.Edit
	for _, l := range splitLines(b.file, node.Span, Strict)[1:] {
		source := b.file.Slice(l.span)
		rest := strings.TrimLeft(source, " ")
		indent := len(source) - len(rest)
		if l.blank() || indent > margin {
			continue
		}
		isClosingBracket := indent == margin && l.content.Len() == 1 && l.content.End == node.Span.End
		if node.Style == tree.Flow && (rest[0] == '#' || isClosingBracket) {
			continue
		}
		edits = append(edits, b.file.Insert(l.span.Start, strings.Repeat(" ", margin+2-indent)))
	}
	if len(edits) > 0 {
		b.WrapsAtMargin = true
		const message = "a wrapped value must be indented deeper than its key"
		b.report(mend(b.file.LineAt(edits[0].Span.Start), message, "Indent the wrapped lines", edits...))
	}
}

func (b *builder) scalar(from *yaml.Node, node *tree.Node) {
	start := node.Span.Start
	node.Kind, node.Str = tree.String, from.Value
	if b.masked {
		node.Str = unmask(from.Value, from.Style&yaml.DoubleQuotedStyle != 0)
	}
	if from.Value != "" || from.Style&^yaml.TaggedStyle != 0 {
		start = b.skipProperties(start)
	}
	node.Span = text.At(start)
	switch {
	case from.Style&yaml.DoubleQuotedStyle != 0:
		node.Style, node.Span.End = tree.Double, quoteEnd(b.src, start)
	case from.Style&yaml.SingleQuotedStyle != 0:
		node.Style, node.Span.End = tree.Single, quoteEnd(b.src, start)
	case from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		header, _, _ := strings.Cut(b.src[start:], "\n")
		node.Style, node.Span.End = tree.Block, b.wordEnd(start)
		if end := b.textEnd(start+len(header), node.Str); end > start+len(header) {
			node.Span.End = end
		}
	default:
		node.Span.End = b.textEnd(start, node.Str)
	}
	tagged := from.Style&yaml.TaggedStyle != 0 || from.Tag == "!"
	hasTypeTag := tagged && slices.Contains([]string{"!!int", "!!float", "!!bool", "!!null"}, from.Tag)
	if hasTypeTag || !tagged && node.Style == tree.Plain {
		resolve(node)
	}
}

// textEnd finds where unescaped text ends: folding changes only its white space.
func (b *builder) textEnd(at int, value string) int {
	if strings.HasPrefix(b.src[at:], value) && !strings.HasSuffix(value, "\n") {
		return at + len(value)
	}
	folded := func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' }
	for word := range strings.FieldsFuncSeq(value, folded) {
		at = len(b.src) - len(strings.TrimLeftFunc(b.src[at:], folded))
		at = min(len(b.src), at+len(word))
	}
	return at
}

// quoteEnd is the offset after the quote that closes the one at start, or the end of src.
func quoteEnd(src string, start int) int {
	for i := start + 1; i < len(src); i++ {
		switch quote := src[start]; {
		case quote == '"' && src[i] == '\\', quote == '\'' && strings.HasPrefix(src[i:], "''"):
			i++
		case src[i] == quote:
			return i + 1
		}
	}
	return len(src)
}

var (
	coreNumber   = regexp.MustCompile(`^([-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?|0o[0-7]+|0x[0-9a-fA-F]+)$`)
	coreInfinite = regexp.MustCompile(`^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)
)

// resolve types a plain scalar by the core schema of YAML 1.2.
func resolve(node *tree.Node) {
	switch node.Str {
	case "", "~", "null", "Null", "NULL":
		node.Kind = tree.Null
	case "true", "True", "TRUE":
		node.Kind, node.True = tree.Bool, true
	case "false", "False", "FALSE":
		node.Kind = tree.Bool
	default:
		if node.Str[0] > '9' {
			return
		}
		if coreNumber.MatchString(node.Str) {
			node.Kind = tree.Number
			node.Num, _ = js.Number(node.Str)
		} else if coreInfinite.MatchString(node.Str) {
			node.Kind, node.Num = tree.Number, math.Inf(1)
		}
	}
}
