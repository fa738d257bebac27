package skill

import (
	"github.com/yuin/goldmark/ast"
	markdown "github.com/yuin/goldmark/text"

	"od-lsp/core/text"
)

// Heading is one heading of the body, and what stands under it.
type Heading struct {
	Level int
	// Title is its text, and Section runs from its line to the next heading of its level or above.
	Title, Section text.Span
}

// Headings lists those at the top level of the body, and so none in a code block, a list or a quotation.
func (s *Skill) Headings() []Heading {
	start := s.Lines.Body
	document := markdownParser.Parse(markdown.NewReader([]byte(s.File.Text[start:])))
	var headings []Heading
	// open holds the indexes of the sections that have not ended yet.
	var open []int
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		heading, isHeading := node.(*ast.Heading)
		if !isHeading || heading.Lines().Len() == 0 {
			continue
		}
		line := heading.Lines().At(0)
		title := text.TrimSpan(s.File.Text, text.Span{Start: line.Start, End: line.Stop}.Shift(start))
		section := text.Span{Start: s.File.LineAt(title.Start).Start, End: len(s.File.Text)}
		for len(open) > 0 && headings[open[len(open)-1]].Level >= heading.Level {
			headings[open[len(open)-1]].Section.End = section.Start
			open = open[:len(open)-1]
		}
		open = append(open, len(headings))
		headings = append(headings, Heading{Level: heading.Level, Title: title, Section: section})
	}
	return headings
}
