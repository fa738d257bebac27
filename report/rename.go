package report

import (
	"od-lsp/core/english"
	"od-lsp/engine"
)

// Sentences prints each text on a line of its own.
func (p *Printer) Sentences(texts ...string) {
	for _, text := range texts {
		p.Printf("%s\n", english.Printable(text))
	}
}

// Renamed prints what a rename changed, and the mentions that it left alone.
func (p *Printer) Renamed(renamed engine.Renamed) {
	for _, name := range renamed.Edited {
		p.Sentences("Edited " + name)
	}
	for _, move := range renamed.Moved {
		p.Sentences("Moved " + move.From + " to " + move.To)
	}
	for _, link := range renamed.Links {
		p.Sentences("Linked " + link.Path + " to " + link.Target)
	}
	p.Sentences(renamed.Notes...)
	if len(renamed.Left) == 0 {
		return
	}
	const most = 30
	p.Printf("\nThese lines still have the word %s. It may mean something else there, so they were left as they are:\n",
		english.Quote(renamed.Old))
	for _, left := range renamed.Left[:min(most, len(renamed.Left))] {
		p.Printf("  %s:%d: %s\n", english.Printable(left.Path), left.Line, english.Printable(left.Text))
	}
	if more := len(renamed.Left) - most; more > 0 {
		p.Printf("  and %d more\n", more)
	}
}
