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
		if kind := node.Kind(); entering && (kind == ast.KindParagraph || kind == ast.KindTextBlock || kind == ast.KindHeading) && node.Lines().Len() > 0 {
			start, end := node.Lines().At(0).Start, node.Lines().At(node.Lines().Len()-1).Stop
			links = append(links, scanLinks(body[start:end], bodyStart+start)...)
		}
		return ast.WalkContinue, nil
	})
	return links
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
			ticks := block[i : len(block)-len(strings.TrimLeft(block[i:], "`"))]
			i += len(ticks) - 1
			if length := strings.Index(block[i+1:], ticks); length >= 0 {
				i += length + len(ticks)
			}
		case '[':
			opened = i
		case ']':
			// A definition stands at the start of a line; "items[0](x)" is code that lost its backticks.
			isDefinition := strings.HasPrefix(block[i:], "]:")
			if link, found := linkAt(block, i); found && opened >= 0 && (opened == 0 || block[opened-1] == '\n' || !isDefinition && !js.IsWordByte(block[opened-1])) {
				link.Span = link.Span.Shift(offset)
				links = append(links, link)
			}
		}
	}
	return links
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
	if err != nil || notRelative.MatchString(decoded) || !strings.ContainsAny(strings.TrimRight(decoded, "."), "./") {
		return Link{}, false
	}
	return Link{text.Span{Start: bracket + start, End: bracket + end}, decoded}, true
}

var producing = regexp.MustCompile(`(?i)\b(creat|writ|sav|generat|output|produc|emit|export)[a-z]*\b|\be\.g\.|for example|such as|生成|创建|写入|保存|输出|例如`)

// IsExample reports whether a link is not meant as a file that ships with the
// skill: its sentence tells the agent to make it, or gives it as a sample.
func (s *Skill) IsExample(link text.Span) bool {
	before := s.File.Text[max(s.File.LineAt(link.Start).Start, link.Start-longestLink):link.Start]
	before = before[:max(0, strings.LastIndexByte(before, '['))]
	for _, stop := range []string{"。", "; ", " read ", " see ", " using ", " from ", " following ", " per "} {
		before = before[strings.LastIndex(before, stop)+1:]
	}
	if end := strings.LastIndex(before, ". "); end >= 0 && !strings.HasSuffix(before[:end], "e.g") {
		before = before[end:]
	}
	return producing.MatchString(before)
}

// PathWords lists the body's words that may be relative paths: those with a slash, and the values of src and href.
func (s *Skill) PathWords() []text.Span {
	var words []text.Span
	src := s.File.Text
	for start := s.Lines.Body; start < len(src); {
		end := start
		for end < len(src) && (js.IsNameByte(src[end]) || src[end] == '.' || src[end] == '/') {
			end++
		}
		word, before := strings.TrimRight(src[start:end], "."), src[:start]
		if strings.Contains(word, "/") || word != "" && (strings.HasSuffix(before, `src="`) || strings.HasSuffix(before, `href="`)) {
			words = append(words, text.Span{Start: start, End: start + len(word)})
		}
		start = end + 1
	}
	return words
}
