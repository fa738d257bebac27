// Package markup finds the CSS in an HTML page and the code in Markdown. It knows nothing of what they say.
package markup

import (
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
			tag := source[span.Start:span.End]
			if strings.Contains(tag, "--") {
				page.Attributes = append(page.Attributes, styledAttributes(tag, span.Start)...)
			}
			if isTag(tag, "style") {
				page.Styles = append(page.Styles, text.At(at))
			} else if isTag(tag, "script") {
				page.Scripts = append(page.Scripts, text.At(at))
			}
		case html.TextToken:
			for _, raw := range [][]text.Span{page.Styles, page.Scripts} {
				if n := len(raw); n > 0 && raw[n-1].End == span.Start {
					raw[n-1].End = span.End
				}
			}
		default:
		}
	}
}

func isTag(tag, name string) bool { return strings.EqualFold(tag[1:js.NameEnd(tag, 1)], name) }

var paintAttributes = map[string]bool{"style": true, "fill": true, "stroke": true, "color": true, "stop-color": true, "flood-color": true}

// styledAttributes rescans a tag, as the tokenizer gives no offset of an attribute.
func styledAttributes(tag string, offset int) []text.Span {
	var values []text.Span
	for at := 0; ; {
		equals := strings.IndexByte(tag[at:], '=')
		if equals < 0 {
			return values
		}
		name := js.TrimEnd(tag[at : at+equals])
		name = name[strings.LastIndexAny(name, " \t\r\n")+1:]
		start, enders := js.SkipSpace(tag, at+equals+1), " \t\r\n>"
		if start < len(tag) && (tag[start] == '"' || tag[start] == '\'') {
			start, enders = start+1, tag[start:start+1]
		}
		length := strings.IndexAny(tag[start:], enders)
		if length < 0 {
			return values
		}
		if at = start + length + 1; paintAttributes[strings.ToLower(name)] {
			values = append(values, text.Span{Start: offset + start, End: offset + start + length})
		}
	}
}

// CodeFences gives a test of whether an offset of a Markdown text lies in a fenced code block.
func CodeFences(source string) func(offset int) bool {
	var edges []int // alternately where a block opens and closes
	fence, at := "", 0
	for line := range strings.Lines(source) {
		switch trimmed := strings.TrimLeft(line, " \t>"); {
		case fence != "" && strings.HasPrefix(trimmed, fence):
			fence, edges = "", append(edges, at)
		case fence == "" && (strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")):
			fence, edges = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))], append(edges, at)
		}
		at += len(line)
	}
	return func(offset int) bool { return sort.SearchInts(edges, offset+1)%2 == 1 }
}
