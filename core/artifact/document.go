package artifact

import (
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// document is a page as every rule sees it: without its HTML comments.
type document struct {
	*excerpt
	styles []style
}

// style is the content of one <style> element.
type style struct {
	// span is where it lies in the document.
	span text.Span
	// css has lost its comments.
	css    *excerpt
	blocks []block
}

// block is an innermost pair of braces, and the brace-free text before it.
type block struct {
	// span is where the whole lies in the style's css.
	span      text.Span
	selectors []string
	body      *excerpt
}

const styleOpener, styleCloser = "<style", "</style>"

func readDocument(source string) *document {
	page := &document{excerpt: wholeFile(source).without(between(source, "<!--", "-->"))}
	for _, element := range between(page.lower, styleOpener, styleCloser) {
		tagLength := strings.IndexByte(page.text[element.Start:element.End], '>') + 1
		span := text.Span{Start: element.Start + tagLength, End: element.End - len(styleCloser)}
		if span.Len() < 0 {
			continue // the opening tag is never closed
		}
		content := page.part(span)
		css := content.without(between(content.text, "/*", "*/"))
		page.styles = append(page.styles, style{span, css, readBlocks(css)})
	}
	return page
}

func readBlocks(css *excerpt) []block {
	var blocks []block
	head, open := 0, -1
	for i := range len(css.text) {
		switch css.text[i] {
		case '{':
			head, open = max(head, open+1), i
		case '}':
			if open >= head {
				body := css.part(text.Span{Start: open + 1, End: i})
				whole := text.Span{Start: head, End: i + 1}
				blocks = append(blocks, block{whole, pieces(css.text[head:open], ","), body})
			}
			head = i + 1
		}
	}
	return blocks
}

// pieces splits a list, and leaves out what is blank.
func pieces(list, separator string) []string {
	var found []string
	for piece := range strings.SplitSeq(list, separator) {
		piece = js.Trim(piece)
		if piece != "" {
			found = append(found, piece)
		}
	}
	return found
}

var themeSwitch = js.Regexp(`^(?::root|html|body)?` +
	`\[(?i:data-theme|data-color-scheme|data-mode)(?:[*^$|~]?=[^\]]*)?\]$`)

// appliesAlways reports whether a selector styles the page in every theme.
func appliesAlways(selector string) bool {
	return selector == ":root" || selector == "html" || selector == "body"
}

// isTheme reports whether the block styles only the page as a whole.
func (b block) isTheme() bool {
	for _, selector := range b.selectors {
		if !appliesAlways(selector) && !themeSwitch.MatchString(selector) {
			return false
		}
	}
	return len(b.selectors) > 0
}

var oneLineVariable = js.Regexp(`^(--[\w-]+)\s*:\s*([^\r\n\x{2028}\x{2029}]+)$`)

// variable reads the declaration of a custom property. The linter misses one whose value is wrapped.
func variable(declaration string) (name, value string, found bool) {
	match := oneLineVariable.FindStringSubmatch(declaration)
	if match == nil {
		return "", "", false
	}
	return match[1], match[2], true
}
