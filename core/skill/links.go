package skill

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	markdown "github.com/yuin/goldmark/text"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// Link is a Markdown link or image that points at a relative path.
type Link struct {
	// Span is the path as written, with no fragment or query.
	Span text.Span
	// Path has its percent escapes decoded.
	Path string
	// fragment is what follows the #, if anything.
	fragment text.Span
}

// Fragment is a link to a heading.
type Fragment struct {
	// Span and Name are what follows the #. Path is empty for a heading of the same file.
	Span       text.Span
	Name, Path string
}

// Text is a Markdown file of a skill, and where it points.
type Text struct {
	File *text.File
	// Links are the body's links and images.
	Links     []Link
	Fragments []Fragment
}

// ParseText reads a Markdown file other than the skill's own.
func ParseText(file *text.File) *Text { return parseText(file, file.Start()) }

func parseText(file *text.File, bodyStart int) *Text {
	t := &Text{File: file}
	for _, link := range findLinks(file, bodyStart) {
		if link.Path != "" {
			t.Links = append(t.Links, link)
		}
		if name, err := url.PathUnescape(file.Slice(link.fragment)); err == nil && name != "" && !isTemplated(name) {
			t.Fragments = append(t.Fragments, Fragment{Span: link.fragment, Name: name, Path: link.Path})
		}
	}
	return t
}

func isTemplated(fragment string) bool { return strings.ContainsAny(fragment, "{}$*<>|…/=") }

var (
	markdownParser = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	// A destination is in angle brackets, or runs to a space or to the parenthesis that closes it.
	destination = regexp.MustCompile(`^\](?:\(|:) *(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))(?:\)|\s+["'(]|\s*$)`)
	// A scheme, a root, or any sign of a template rules a path out.
	notRelative = regexp.MustCompile(`^([a-zA-Z][\w+.-]*:|[/~]|www\.)|[{}$*<>|…]|\.\.\.`)
)

// LinksIn lists the links of any Markdown file.
func LinksIn(file *text.File) []Link { return ParseText(file).Links }

// findLinks leaves the block structure to a Markdown parser, which knows where
// code is, and scans the text blocks itself, since that parser keeps no offset of a destination.
func findLinks(file *text.File, bodyStart int) []Link {
	body := file.Text[bodyStart:]
	if !hasRelativeLink(body) {
		return nil
	}
	var links []Link
	document := markdownParser.Parse(markdown.NewReader([]byte(body)))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the callback never fails
		if entering && holdsText(node) {
			lines := node.Lines()
			start, end := lines.At(0).Start, lines.At(lines.Len()-1).Stop
			links = append(links, scanLinks(body[start:end], bodyStart+start)...)
		}
		return ast.WalkContinue, nil
	})
	return links
}

func holdsText(node ast.Node) bool {
	switch node.Kind() {
	case ast.KindParagraph, ast.KindTextBlock, ast.KindHeading:
		return node.Lines().Len() > 0
	}
	return false
}

// hasRelativeLink spares most bodies the cost of parsing.
func hasRelativeLink(body string) bool {
	for _, opener := range []string{"](", "]: "} {
		for i := range text.Occurrences(body, opener) {
			if _, found := linkAt(body, i); found {
				return true
			}
		}
	}
	return false
}

func scanLinks(block string, offset int) []Link {
	var links []Link
	opened := -1
	for i := 0; i < len(block); i++ {
		switch block[i] {
		case '\\':
			i++
		case '`':
			i = codeSpanEnd(block, i) - 1
		case '[':
			opened = i
		case ']':
			link, found := linkAt(block, i)
			if found && isLabel(block, opened, i) {
				link.Span, link.fragment = link.Span.Shift(offset), link.fragment.Shift(offset)
				links = append(links, link)
			}
		}
	}
	return links
}

// codeSpanEnd is the end of the code that some backticks open, or of the backticks if nothing closes them.
func codeSpanEnd(block string, start int) int {
	rest := strings.TrimLeft(block[start:], "`")
	end := len(block) - len(rest)
	ticks := block[start:end]
	if length := strings.Index(rest, ticks); length >= 0 {
		return end + length + len(ticks)
	}
	return end
}

// isLabel reports whether two brackets hold a link's text. A definition stands at the start
// of a line, and "items[0](x)" is code that lost its backticks.
func isLabel(block string, opened, closed int) bool {
	if opened < 0 {
		return false
	}
	if opened == 0 || block[opened-1] == '\n' {
		return true
	}
	isDefinition := strings.HasPrefix(block[closed:], "]:")
	return !isDefinition && !js.IsWordByte(block[opened-1])
}

// longestLink keeps the search linear on a line full of brackets.
const longestLink = 400

func linkAt(source string, bracket int) (Link, bool) {
	line, _, _ := strings.Cut(source[bracket:min(len(source), bracket+longestLink)], "\n")
	if strings.HasPrefix(line, "](http") {
		return Link{}, false
	}
	match := destination.FindStringSubmatchIndex(line)
	if match == nil {
		return Link{}, false
	}
	start, end := max(match[2], match[4]), max(match[3], match[5])
	var fragment text.Span
	if i := strings.IndexByte(line[start:end], '#'); i >= 0 {
		fragment = text.Span{Start: start + i + 1, End: end}.Shift(bracket)
	}
	if line[start] == '#' {
		return Link{fragment: fragment}, true
	}
	if i := strings.IndexAny(line[start:end], "#?"); i >= 0 {
		end = start + i
	}
	decoded, err := url.PathUnescape(line[start:end])
	// A bare word such as (url) or (link) is a stand-in, not a file.
	isBareWord := !strings.ContainsAny(strings.TrimRight(decoded, "."), "./")
	if err != nil || isBareWord || notRelative.MatchString(decoded) {
		return Link{}, false
	}
	return Link{Span: text.Span{Start: bracket + start, End: bracket + end}, Path: decoded, fragment: fragment}, true
}
