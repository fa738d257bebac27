package markup

import (
	"regexp"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// Section is a level-two heading of a Markdown text, and what follows it.
type Section struct {
	Heading text.Span
	// Empty says that only white space and comments lie between it and the next heading of its level or above.
	Empty bool
}

var (
	majorHeading = regexp.MustCompile(`(?m)^(##?)[ \t]+[^\r\n]*[^\s]`)
	htmlComment  = regexp.MustCompile(`(?s)<!--.*?-->`)
)

// Sections lists the level-two sections from an offset on, leaving out what only looks like one in a code block.
func Sections(source string, from int) []Section {
	inCode := CodeFences(source)
	var headings []text.Span
	for _, match := range majorHeading.FindAllStringIndex(source[from:], -1) {
		if heading := (text.Span{Start: match[0], End: match[1]}).Shift(from); !inCode(heading.Start) {
			headings = append(headings, heading)
		}
	}
	var sections []Section
	for i, heading := range headings {
		if !strings.HasPrefix(source[heading.Start:], "##") {
			continue
		}
		end := len(source)
		if i+1 < len(headings) {
			end = headings[i+1].Start
		}
		content := htmlComment.ReplaceAllString(source[heading.End:end], "")
		sections = append(sections, Section{heading, js.Trim(content) == ""})
	}
	return sections
}

// CodeSpans is CodeFences that also holds between two backticks of one line.
func CodeSpans(source string) func(offset int) bool {
	inFence := CodeFences(source)
	return func(offset int) bool {
		line := source[strings.LastIndexByte(source[:offset], '\n')+1 : offset]
		return inFence(offset) || strings.Count(line, "`")%2 == 1
	}
}
