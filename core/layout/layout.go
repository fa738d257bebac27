// Package layout lays text out for a terminal: colours, tables and wrapping. It knows nothing of assets, and lets no
// control character in a table reach the screen.
package layout

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"od-lsp/core/english"
)

// Page gathers the text of one report.
type Page struct {
	strings.Builder
	Color bool
}

// Printf adds formatted text.
func (p *Page) Printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

// The terminal styles.
const (
	Bold   = "1"
	Dim    = "2"
	Red    = "1;31"
	Green  = "32"
	Yellow = "1;33"
	Blue   = "1;34"
)

// Paint styles text, if the page has colour.
func (p *Page) Paint(style, s string) string {
	if !p.Color || s == "" {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

// Columns is how wide text is in a terminal.
func Columns(s string) int {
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

// Pad fills text with blanks up to a number of columns.
func Pad(s string, to int) string { return s + strings.Repeat(" ", max(0, to-Columns(s))) }

// Table prints rows under each other, with the columns lined up.
func (p *Page) Table(indent string, rows [][]string) {
	var widths []int
	for _, row := range rows {
		for i := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			row[i] = english.Printable(row[i])
			widths[i] = max(widths[i], Columns(row[i]))
		}
	}
	for _, row := range rows {
		line := indent
		for i, cell := range row {
			line += Pad(cell, widths[i]+2)
		}
		p.Printf("%s\n", strings.TrimRight(line, " "))
	}
}

// Width is the most columns that wrapped text takes.
const Width = 100

// WrappedTable prints labels and texts within Width, after a lead. It prints nothing for no rows.
func (p *Page) WrappedTable(lead string, rows [][2]string) {
	const indent, gap, widestLabel = "  ", 2, 40
	if len(rows) == 0 {
		return
	}
	p.WriteString(lead)
	labelWidth := 0
	for i := range rows {
		rows[i][0] = Cut(english.Printable(rows[i][0]), widestLabel)
		labelWidth = max(labelWidth, Columns(rows[i][0])+gap)
	}
	for _, row := range rows {
		label := row[0]
		for _, line := range Wrap(english.Printable(row[1]), Width-len(indent)-labelWidth) {
			p.Printf("%s%s%s\n", indent, Pad(label, labelWidth), line)
			label = ""
		}
	}
}

// fitting is how many bytes of a text fit in some columns.
func fitting(s string, width int) int {
	for i, r := range s {
		width -= Columns(string(r))
		if width < 0 {
			return i
		}
	}
	return len(s)
}

// Cut shortens text to a number of columns.
func Cut(s string, width int) string {
	if fitting(s, width) == len(s) {
		return s
	}
	return s[:fitting(s, width-1)] + "…"
}

// Wrap breaks text at blanks, or anywhere in a word that is too long for a line.
func Wrap(s string, width int) []string {
	var lines []string
	for {
		end := fitting(s, width)
		if end == len(s) {
			return append(lines, s)
		}
		if blank := strings.LastIndexByte(s[:end+1], ' '); blank > end/2 {
			end = blank
		}
		lines = append(lines, s[:end])
		s = strings.TrimLeft(s[end:], " ")
	}
}
