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
}

var (
	markdownParser = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	// A destination is in angle brackets, or runs to a space or to the parenthesis that closes it.
	destination = regexp.MustCompile(`^\](?:\(|:) *(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))(?:\)|\s+["'(]|\s*$)`)
	// A scheme, a root, or any sign of a template rules a path out.
	notRelative = regexp.MustCompile(`^([a-zA-Z][\w+.-]*:|[/~]|www\.)|[{}$*<>|…]|\.\.\.`)
)

// LinksIn lists the links of any Markdown file.
func LinksIn(file *text.File) []Link { return findLinks(file, file.Start()) }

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
				link.Span = link.Span.Shift(offset)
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
	if strings.HasPrefix(line, "](http") || strings.HasPrefix(line, "](#") {
		return Link{}, false
	}
	match := destination.FindStringSubmatchIndex(line)
	if match == nil {
		return Link{}, false
	}
	start, end := max(match[2], match[4]), max(match[3], match[5])
	if i := strings.IndexAny(line[start:end], "#?"); i >= 0 {
		end = start + i
	}
	decoded, err := url.PathUnescape(line[start:end])
	// A bare word such as (url) or (link) is a stand-in, not a file.
	isBareWord := !strings.ContainsAny(strings.TrimRight(decoded, "."), "./")
	if err != nil || isBareWord || notRelative.MatchString(decoded) {
		return Link{}, false
	}
	return Link{Span: text.Span{Start: bracket + start, End: bracket + end}, Path: decoded}, true
}

// IsExample reports whether a link is not meant as a file that ships with the
// skill: its sentence tells the agent to make it, or gives it as a sample.
func (s *Skill) IsExample(link text.Span) bool {
	before := s.File.Text[max(s.File.LineAt(link.Start).Start, link.Start-longestLink):link.Start]
	before = before[:max(0, strings.LastIndexByte(before, '['))]
	if end := strings.LastIndex(before, ". "); end >= 0 && !strings.HasSuffix(before[:end], "e.g") {
		before = before[end:]
	}
	clause := lastClause(before)
	return making.MatchString(clause) || sampling.MatchString(clause)
}
