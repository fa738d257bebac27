// Package report writes the engine's results, and the reference pages, for people and for programs. It decides
// nothing about them, and lets no control character from an asset reach a terminal.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
)

// Printer builds one report.
type Printer struct {
	strings.Builder
	Color bool
}

func (p *Printer) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

// JSON prints a result on one line.
func (p *Printer) JSON(result any) { p.WriteString(jsondoc.Encode(result, "")) }

// Flush writes the report.
func (p *Printer) Flush(out io.Writer) error {
	_, err := io.WriteString(out, p.String())
	p.Reset()
	return err
}

// The terminal styles.
const (
	bold   = "1"
	dim    = "2"
	red    = "1;31"
	green  = "32"
	yellow = "1;33"
	blue   = "1;34"
)

func (p *Printer) paint(style, s string) string {
	if !p.Color || s == "" {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

// columns is how wide text is in a terminal.
func columns(s string) int {
	total := 0
	for _, r := range s {
		kind := width.LookupRune(r).Kind()
		if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total += 2
		} else if !unicode.Is(unicode.Mn, r) {
			total++
		}
	}
	return total
}

func pad(s string, to int) string { return s + strings.Repeat(" ", max(0, to-columns(s))) }

// table prints rows under each other, with the columns lined up.
func (p *Printer) table(indent string, rows [][]string) {
	var widths []int
	for _, row := range rows {
		for i := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			row[i] = english.Printable(row[i])
			widths[i] = max(widths[i], columns(row[i]))
		}
	}
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			line += pad(cell, widths[i]+2)
		}
		p.printf("%s\n", strings.TrimRight(line, " "))
	}
}
