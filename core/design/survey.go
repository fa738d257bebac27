package design

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
)

// survey is what the host's extractor finds in a fixture. It uses regular
// expressions on raw text; the scans here give the same results, mistakes included.
type survey struct {
	title, description                       string
	styleBlocks, colors, pixels, fonts       int
	selectors, classes, elements, references []string
	groups                                   []groupMembers // one for each of componentGroups
}

func surveyFixture(html string) *survey {
	lower := lowerASCII(html)
	styles := elementContents(html, lower, "style")
	sheet := css.StripComments(strings.Join(styles, "\n\n"))
	s := &survey{
		styleBlocks: len(styles),
		references:  distinct(references(html), js.Collate),
		classes:     classNames(html, lower),
		elements:    elementNames(lower),
	}
	if titles := elementContents(html, lower, "title"); len(titles) > 0 {
		s.title = readable(titles[0])
	}
	s.description = readable(metaDescription(html, lower))
	flat := flattenAtRules(sheet)
	s.selectors = findSelectors(flat)
	s.groups = groupComponents(s, selectorReferences(flat))
	rules := lowerASCII(withoutRootRules(sheet))
	s.colors = countColors(rules)
	s.pixels = countPixels(rules)
	s.fonts = countFonts(rules)
	return s
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	var lower strings.Builder
	lower.Grow(len(s))
	done := 0
	for i := range len(s) {
		if c := s[i]; c-'A' <= 'Z'-'A' {
			lower.WriteString(s[done:i])
			lower.WriteByte(c + 'a' - 'A')
			done = i + 1
		}
	}
	lower.WriteString(s[done:])
	return lower.String()
}

func elementContents(html, lower, tag string) []string {
	var contents []string
	done := 0
	for start := range text.Occurrences(lower, "<"+tag) {
		if start < done || startsWithWordByte(lower[start+len("<")+len(tag):]) {
			continue
		}
		start += strings.IndexByte(lower[start:], '>') + 1
		length := strings.Index(lower[start:], "</"+tag+">")
		if length < 0 {
			break
		}
		done = start + length
		contents = append(contents, js.Trim(html[start:done]))
	}
	return contents
}

var (
	descriptionName = regexp.MustCompile(`(?i)\bname\s*=\s*["']description["']`)
	contentValue    = regexp.MustCompile(`(?is)\bcontent\s*=\s*(?:"([^"]*)"|'([^']*)')`)
	// rootHead opens a :root block, plain or with an attribute.
	rootHead = regexp.MustCompile(`:root(?:\[[^\]]*\])?\s*\{`)
)

// withoutRootRules finds the end of each block by a plain search, as a pattern is slow over all those tokens.
func withoutRootRules(sheet string) string {
	var kept strings.Builder
	for head := rootHead.FindStringIndex(sheet); head != nil; head = rootHead.FindStringIndex(sheet) {
		_, rest, isClosed := strings.Cut(sheet[head[1]:], "}")
		if !isClosed {
			break
		}
		kept.WriteString(sheet[:head[0]])
		sheet = rest
	}
	return kept.String() + sheet
}

func metaDescription(html, lower string) string {
	for start := range text.Occurrences(lower, "<meta") {
		tag, _, _ := strings.Cut(html[start+1:], "<meta")
		head, _, _ := strings.Cut(tag, ">")
		if strings.Contains(lowerASCII(head), "description") && descriptionName.MatchString(head) {
			if match := contentValue.FindStringSubmatch(tag); match != nil {
				return match[1] + match[2]
			}
		}
	}
	return ""
}

func readable(s string) string {
	s = js.Squeeze(s)
	// One after another, as the host does, so that &amp;lt; becomes <.
	entities := [][2]string{{"&quot;", `"`}, {"&#39;", "'"}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}}
	for _, entity := range entities {
		s = strings.ReplaceAll(s, entity[0], entity[1])
	}
	return s
}

func classNames(html, lower string) []string {
	var classes []string
	for start := range text.Occurrences(lower, "class") {
		rest, assigns := strings.CutPrefix(js.TrimStart(html[start+len("class"):]), "=")
		rest = js.TrimStart(rest)
		inWord := start > 0 && js.IsWordByte(html[start-1])
		isQuoted := strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'")
		if !assigns || inWord || !isQuoted {
			continue
		}
		if value, _, closed := strings.Cut(rest[1:], rest[:1]); closed {
			classes = slices.AppendSeq(classes, strings.FieldsFuncSeq(value, js.IsSpace))
		}
	}
	return distinct(classes, js.Collate)
}

func elementNames(lower string) []string {
	var elements []string
	for bracket := range text.Occurrences(lower, "<") {
		start := js.SkipSpace(lower, bracket+1)
		if name, _, _ := strings.Cut(lower[start:js.NameEnd(lower, start)], "_"); name != "" && name[0] >= 'a' {
			elements = append(elements, name)
		}
	}
	return detached(distinct(elements, js.Collate))
}

// detached copies words out of a large temporary text, which they would otherwise keep alive.
func detached(words []string) []string {
	for i, word := range words {
		words[i] = strings.Clone(word)
	}
	return words
}

var conditionalHead = regexp.MustCompile(`@(?i:media|supports|container|layer)\b[^{]*\{`)

func flattenAtRules(sheet string) string { return conditionalHead.ReplaceAllString(sheet, "{") }

// ruleHead finds the next selector text from an offset: after the start or a brace,
// free of braces, not starting with @, and ending at an opening brace.
func ruleHead(sheet string, from int) (head text.Span, found bool) {
	for start := from; start < len(sheet); {
		length := strings.IndexAny(sheet[start:], "{}")
		if length < 0 {
			break
		}
		// A match uses up the brace that ends it, so the text right after that brace is skipped.
		followsBrace := start > from || from == 0
		isHead := length > 0 && sheet[start] != '@' && sheet[start+length] == '{'
		if followsBrace && isHead {
			return text.Span{Start: start, End: start + length}, true
		}
		start += length + 1
	}
	return head, false
}

var keyframeStop = regexp.MustCompile(`^(?i:from|to|\d+(\.\d+)?%)$`)

func splitSelectors(head string) []string {
	head = js.Trim(head)
	isKeyframeStop := len(head) < 12 && keyframeStop.MatchString(head)
	if strings.Contains(head, ":root") || isKeyframeStop {
		return nil
	}
	var selectors []string
	for _, selector := range css.Split(head, ",") {
		if selector[0] != '@' {
			selectors = append(selectors, js.Squeeze(selector))
		}
	}
	return selectors
}

func findSelectors(sheet string) []string {
	var selectors []string
	for head, found := ruleHead(sheet, 0); found; head, found = ruleHead(sheet, head.End+1) {
		selectors = append(selectors, splitSelectors(sheet[head.Start:head.End])...)
	}
	return detached(distinct(selectors, js.Collate))
}

// selectorReferences also uses up each rule's closing brace, and so sees every other rule.
func selectorReferences(sheet string) map[string][]string {
	bySelector := map[string][]string{}
	for head, found := ruleHead(sheet, 0); found; {
		next := head.End
		if length := strings.IndexAny(sheet[head.End+1:], "{}"); length >= 0 && sheet[head.End+1+length] == '}' {
			next = head.End + 2 + length
			used := references(sheet[head.End:next])
			for _, selector := range splitSelectors(sheet[head.Start:head.End]) {
				bySelector[selector] = append(bySelector[selector], used...)
			}
		}
		head, found = ruleHead(sheet, next)
	}
	return bySelector
}
