// Package report writes the engine's results, and the reference pages, for people and for programs. It decides
// nothing about them, and lets no control character from an asset reach a terminal.
package report

import (
	"io"

	"od-lsp/core/jsondoc"
	"od-lsp/core/layout"
)

// Printer builds one report.
type Printer struct{ layout.Page }

// JSON prints a result on one line.
func (p *Printer) JSON(result any) { p.WriteString(jsondoc.Encode(result, "")) }

// Flush writes the report.
func (p *Printer) Flush(out io.Writer) error {
	_, err := io.WriteString(out, p.String())
	p.Reset()
	return err
}

const (
	bold, dim, red, green = layout.Bold, layout.Dim, layout.Red, layout.Green
	yellow, blue          = layout.Yellow, layout.Blue
)
