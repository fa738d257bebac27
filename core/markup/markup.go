// Package markup finds the CSS in an HTML page and the code in Markdown. It knows nothing of what they say.
package markup

import (
	"slices"
	"sort"
	"strings"

	"golang.org/x/net/html"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// Page is where a browser meets CSS in a document.
type Page struct {
	// Styles is the content of each <style> element.
	Styles []text.Span
	// Attributes is the value of each style attribute, and of each SVG paint attribute that calls var().
	Attributes []text.Span
	Scripts    []text.Span
	Comments   []text.Span
}

// Scan reads a document.
func Scan(source string) Page {
	var page Page
	tokens := html.NewTokenizer(strings.NewReader(source))
	for at := 0; ; {
		kind := tokens.Next()
		span := text.Span{Start: at, End: at + len(tokens.Raw())}
		at = span.End
		switch kind {
		case html.ErrorToken:
			return page
		case html.CommentToken:
			page.Comments = append(page.Comments, span)
		case html.StartTagToken, html.SelfClosingTagToken:
			page.addTag(source[span.Start:span.End], span)
		case html.TextToken:
			extendLast(page.Styles, span)
			extendLast(page.Scripts, span)
		default:
		}
	}
}

// addTag notes a start tag. The content of a style or script starts empty, right after it.
func (p *Page) addTag(tag string, span text.Span) {
	if strings.Contains(tag, "--") {
		p.Attributes = append(p.Attributes, styledAttributes(tag, span.Start)...)
	}
	switch strings.ToLower(tag[1:js.NameEnd(tag, 1)]) {
	case "style":
		p.Styles = append(p.Styles, text.At(span.End))
	case "script":
		p.Scripts = append(p.Scripts, text.At(span.End))
	}
}

// extendLast gives a text to the last element, if the text follows it directly.
func extendLast(contents []text.Span, span text.Span) {
	if last := len(contents) - 1; last >= 0 && contents[last].End == span.Start {
		contents[last].End = span.End
	}
}

var paintAttributes = []string{"style", "fill", "stroke", "color", "stop-color", "flood-color"}

// styledAttributes rescans a tag, as the tokenizer gives no offset of an attribute.
func styledAttributes(tag string, offset int) []text.Span {
	var values []text.Span
	for at := 0; ; {
		equals := strings.IndexByte(tag[at:], '=')
		if equals < 0 {
			return values
		}
		before := js.TrimEnd(tag[at : at+equals])
		name := before[strings.LastIndexAny(before, " \t\r\n")+1:]
		value, ends := attributeValue(tag, at+equals+1)
		if !ends {
			return values
		}
		if slices.Contains(paintAttributes, strings.ToLower(name)) {
			values = append(values, value.Shift(offset))
		}
		at = value.End + 1
	}
}

// attributeValue finds the value that follows an equals sign, without its quotes.
func attributeValue(tag string, after int) (value text.Span, ends bool) {
	start, enders := js.SkipSpace(tag, after), " \t\r\n>"
	if start < len(tag) && (tag[start] == '"' || tag[start] == '\'') {
		enders = tag[start : start+1]
		start++
	}
	length := strings.IndexAny(tag[start:], enders)
	return text.Span{Start: start, End: start + length}, length >= 0
}

// CodeFences gives a test of whether an offset of a Markdown text lies in a fenced code block.
func CodeFences(source string) func(offset int) bool {
	var edges []int // alternately where a block opens and closes
	fence, at := "", 0
	for line := range strings.Lines(source) {
		content := strings.TrimLeft(line, " \t>")
		switch {
		case fence != "" && strings.HasPrefix(content, fence):
			fence = ""
			edges = append(edges, at)
		case fence == "" && (strings.HasPrefix(content, "```") || strings.HasPrefix(content, "~~~")):
			info := strings.TrimLeft(content, content[:1])
			fence = strings.TrimSuffix(content, info)
			edges = append(edges, at)
		}
		at += len(line)
	}
	return func(offset int) bool { return sort.SearchInts(edges, offset+1)%2 == 1 }
}
