package frontmatter

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Reading is what Open Design's line reader makes of a file. It mirrors
// parseFrontmatter and parseYamlSubset, quirks included.
type Reading struct {
	Block
	// Root is always a map.
	Root *tree.Node
	// Crash is the first line on which the reader throws. We read on past it.
	Crash *text.Span
	// PastLimit is set when the text passed MaxSize or its nesting tree.MaxDepth.
	PastLimit bool

	// Every key and item that the reader took, by where it starts, even if it was lost later.
	entries map[int]tree.Entry
	items   map[int]*tree.Node
}

type line struct {
	span    text.Span // without the line end
	content text.Span // trimmed
	indent  int       // in characters
}

func (l line) blank() bool { return l.content.Len() == 0 }

func splitLines(file *text.File, header text.Span, dialect Dialect) []line {
	breaks := "\n"
	if dialect == Plugin {
		breaks = "\r\n"
	}
	lines := make([]line, 0, strings.Count(file.Slice(header), "\n")+1)
	for start := header.Start; start < header.End; {
		end := header.End
		if i := strings.IndexAny(file.Text[start:end], breaks); i >= 0 {
			end = start + i
		}
		next := end + 1
		if strings.HasPrefix(file.Text[end:], "\r\n") {
			next++
		}
		span := text.Span{Start: start, End: start + len(strings.TrimSuffix(file.Text[start:end], "\r"))}
		content := text.TrimSpan(file.Text, span)
		indent := utf8.RuneCountInString(file.Text[start:content.Start])
		lines = append(lines, line{span: span, content: content, indent: indent})
		start = next
	}
	return lines
}

type scope struct {
	indent int
	node   *tree.Node
	ofKey  bool // a key opened it, and not an item
}

type lineReader struct {
	*Reading
	file   *text.File
	lines  []line // those not yet read
	scopes []scope
}

// Read runs the line reader.
func Read(file *text.File, dialect Dialect) *Reading {
	block := Find(file, dialect)
	root := &tree.Node{Kind: tree.Map, Place: file.Place(text.At(block.Header.Start))}
	if block.Header.Len() > MaxSize {
		return &Reading{Block: block, Root: root, PastLimit: true}
	}
	r := lineReader{
		Reading: &Reading{Block: block, Root: root, entries: map[int]tree.Entry{}, items: map[int]*tree.Node{}},
		file:    file,
		lines:   splitLines(file, block.Header, dialect),
		scopes:  []scope{{indent: -1, node: root}},
	}
	for len(r.lines) > 0 && !r.PastLimit {
		l := r.lines[0]
		r.lines = r.lines[1:]
		if l.blank() || file.Text[l.content.Start] == '#' {
			continue
		}
		isItem := strings.HasPrefix(file.Text[l.content.Start:l.span.End], "- ")
		r.closeScopes(l.indent, isItem)
		if isItem {
			r.item(l)
		} else {
			r.key(l)
		}
		r.PastLimit = len(r.scopes) > tree.MaxDepth
	}
	return r.Reading
}

func (r *lineReader) top() scope { return r.scopes[len(r.scopes)-1] }

func (r *lineReader) closeScopes(indent int, isItem bool) {
	for top := r.top(); top.indent >= indent; top = r.top() {
		if isItem && top.indent == indent && top.ofKey && len(top.node.Entries) == 0 {
			return
		}
		r.scopes = r.scopes[:len(r.scopes)-1]
	}
}

// grow stretches the open scopes over something that was just added.
func (r *lineReader) grow(span text.Span) {
	if node := r.top().node; len(node.Entries)+len(node.Items) == 1 {
		node.Span.Start = span.Start
	}
	for _, open := range r.scopes {
		open.node.Span.End = span.End
	}
}

func (r *lineReader) item(l line) {
	list := r.top().node
	if !r.top().ofKey {
		return
	}
	list.Kind, list.Entries = tree.List, nil
	rest := text.TrimSpan(r.file.Text, text.Span{Start: l.content.Start + 1, End: l.span.End})
	item := r.scalar(rest)
	if colon := strings.IndexByte(r.file.Slice(rest), ':'); colon >= 0 {
		item = &tree.Node{Kind: tree.Map, Place: r.file.Place(rest)}
		if value := r.scalar(text.Span{Start: rest.Start + colon + 1, End: rest.End}); value.Span.Len() > 0 {
			r.set(item, text.Span{Start: rest.Start, End: rest.Start + colon}, value)
		}
	}
	list.Items = append(list.Items, item)
	r.items[rest.Start] = item
	r.grow(l.content)
	if item.Kind == tree.Map {
		r.scopes = append(r.scopes, scope{indent: l.indent, node: item})
	}
}

func (r *lineReader) set(parent *tree.Node, key text.Span, value *tree.Node) {
	key = text.TrimSpan(r.file.Text, key)
	keyNode := &tree.Node{Kind: tree.String, Place: r.file.Place(key), Str: r.file.Slice(key)}
	entry := tree.Entry{Key: keyNode, Value: value}
	parent.Entries = append(parent.Entries, entry)
	r.entries[key.Start] = entry
}

var blockHeaders = []string{"|", "|-", ">", ">-"}

func (r *lineReader) key(l line) {
	colon := strings.IndexByte(r.file.Slice(l.content), ':')
	if colon <= 0 {
		return
	}
	colon += l.content.Start
	raw := js.TrimStart(r.file.Text[colon+1 : l.span.End])
	if strings.ContainsAny(raw, "\r\u2028\u2029") { // the host's pattern uses a dot, which stops at these
		return
	}
	if r.top().node.Kind == tree.List {
		if r.Crash == nil {
			r.Crash = &l.content
		}
		return
	}
	span := text.Span{Start: l.span.End - len(raw), End: l.span.End}
	var value *tree.Node
	switch {
	case raw == "":
		value = &tree.Node{Kind: tree.Map, Place: r.file.Place(text.At(colon + 1))}
	case slices.Contains(blockHeaders, raw):
		value = r.blockText(span, l.indent)
	case raw[0] == '[' && raw[len(raw)-1] == ']':
		value = r.inlineList(span)
	default:
		value = r.scalar(span)
	}
	r.set(r.top().node, text.Span{Start: l.content.Start, End: colon}, value)
	r.grow(text.Span{Start: l.content.Start, End: value.Span.End})
	if raw == "" {
		r.scopes = append(r.scopes, scope{indent: l.indent, node: value, ofKey: true})
	}
}

func (r *lineReader) blockText(span text.Span, keyIndent int) *tree.Node {
	var content strings.Builder
	for margin := -1; len(r.lines) > 0; r.lines = r.lines[1:] {
		if l := r.lines[0]; !l.blank() {
			if l.indent <= keyIndent || l.indent < margin {
				break
			}
			if margin < 0 {
				margin = l.indent
			}
			source := r.file.Slice(l.span)
			content.WriteString(source[len(js.CutUnits(source, margin)):])
			span.End = l.content.End
		}
		content.WriteByte('\n')
	}
	return &tree.Node{
		Kind:  tree.String,
		Style: tree.Block,
		Place: r.file.Place(span),
		Str:   js.TrimEnd(content.String()),
	}
}

func (r *lineReader) inlineList(span text.Span) *tree.Node {
	list := &tree.Node{Kind: tree.List, Style: tree.Flow, Place: r.file.Place(span)}
	src := r.file.Text[:span.End-1]
	for start := span.Start + 1; start <= len(src); {
		end := js.SkipSpace(src, start)
		if end < len(src) && (src[end] == '"' || src[end] == '\'') {
			quoted, _, _ := strings.Cut(src[end+1:], src[end:end+1])
			end += 1 + len(quoted)
		}
		rest, _, _ := strings.Cut(src[end:], ",")
		end += len(rest)
		if item := r.scalar(text.Span{Start: start, End: end}); item.Str != "" {
			list.Items = append(list.Items, item)
		}
		start = end + 1
	}
	return list
}

var lenientNumber = regexp.MustCompile(`^-?(\d+|\d*\.\d+)$`)

func (r *lineReader) scalar(span text.Span) *tree.Node {
	node := &tree.Node{Kind: tree.String, Place: r.file.Place(text.TrimSpan(r.file.Text, span))}
	raw := node.Text()
	node.Str = raw
	switch {
	case len(raw) >= 2 && raw[0] == '"' && raw[len(raw)-1] == '"':
		node.Str, node.Style = raw[1:len(raw)-1], tree.Double
	case len(raw) >= 2 && raw[0] == '\'' && raw[len(raw)-1] == '\'':
		node.Str, node.Style = raw[1:len(raw)-1], tree.Single
	case raw == "true" || raw == "false":
		node.Kind, node.True = tree.Bool, raw == "true"
	case raw == "null" || raw == "~":
		node.Kind = tree.Null
	case raw < ":" && lenientNumber.MatchString(raw):
		node.Kind = tree.Number
		node.Num, _ = strconv.ParseFloat(raw, 64) // overflow gives an infinity, as in JavaScript
	}
	return node
}
