// Package report writes findings, assets and reference pages for people and for
// programs. It decides nothing about them, and lets no control character from
// an asset reach a terminal.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/text/width"

	"od-lsp/core/english"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Printer builds one report.
type Printer struct {
	strings.Builder
	// From is the folder to which paths are made relative.
	From  string
	Color bool
}

func (p *Printer) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func (p *Printer) path(key string) string { return pathkey.Relative(p.From, key) }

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
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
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
			if row[i] = english.Printable(row[i]); i == len(widths) {
				widths = append(widths, 0)
			}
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

// json prints one value and a line end.
func (p *Printer) json(value any, indent string) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // only our own plain values are encoded
	}
	for _, r := range encoded.String() {
		if r >= 0x7F && unicode.IsControl(r) { // valid in JSON, and obeyed by terminals
			p.printf(`\u%04x`, r)
		} else {
			p.WriteRune(r)
		}
	}
}

// Flush writes the report.
func (p *Printer) Flush(out io.Writer) error {
	_, err := io.WriteString(out, p.String())
	p.Reset()
	return err
}

// Findings prints each finding with its source line.
func (p *Printer) Findings(findings []*diagnostics.Finding) {
	for _, f := range findings {
		style := map[vocab.Severity]string{vocab.Error: red, vocab.Warning: yellow, vocab.Info: blue, vocab.Hint: dim}[f.Severity]
		p.printf("%s: %s: %s %s\n", p.paint(bold, p.location(f.Place)), p.paint(style, f.Severity.String()), f.Message, p.paint(dim, "["+f.Rule.Name+"]"))
		p.excerpt(f.Place, style)
		if len(f.Related) > 3 {
			p.printf("  %s %s and %d more\n", p.paint(dim, "see:"), p.location(f.Related[0].Place), len(f.Related)-1)
		} else {
			for _, related := range f.Related {
				p.printf("  %s %s, %s\n", p.paint(dim, "see:"), p.location(related.Place), related.Message)
			}
		}
		if len(f.Fixes) > 0 {
			p.printf("  %s %s\n", p.paint(green, map[bool]string{true: "fix:", false: "suggestion:"}[f.Fixes[0].Safe]), f.Fixes[0].Title)
		}
		p.WriteString("\n")
	}
}

func (p *Printer) location(at text.Place) string {
	start := at.File.Position(at.Span.Start, text.UTF32)
	return fmt.Sprintf("%s:%d:%d", english.Printable(p.path(at.File.Path)), start.Line+1, start.Character+1)
}

// excerptReach is how many characters of a long line are shown before and from the start of a finding.
const excerptReach = 70

func (p *Printer) excerpt(at text.Place, style string) {
	file, line := at.File, at.File.LineAt(at.Span.Start)
	start := min(max(at.Span.Start, file.Start()), line.End)
	end := max(start, min(at.Span.End, line.End))
	if line.Start = min(max(line.Start, file.Start()), start); line.Len() == 0 {
		return
	}
	show := func(s string, reach int) string { return english.Shorten(strings.ReplaceAll(s, "\t", "  "), reach) }
	before := file.Text[line.Start:start]
	if len(before) > excerptReach {
		before = "…" + strings.ToValidUTF8(before[len(before)-excerptReach/2:], "")
	}
	before, marked := show(before, 2*excerptReach), show(file.Text[start:end], excerptReach)
	number := fmt.Sprintf("%4d", file.LineNumber(start)+1)
	p.printf("%s %s%s%s\n", p.paint(dim, number+" |"), before, marked, show(file.Text[end:line.End], max(10, excerptReach-len(marked))))
	p.printf("%s %s%s\n", p.paint(dim, pad("", len(number))+" |"), pad("", columns(before)), p.paint(style, strings.Repeat("^", max(1, columns(marked)))))
}

// Summary prints the totals. Known is how many findings a baseline hid.
func (p *Printer) Summary(findings []*diagnostics.Finding, assets, known int) {
	counts, fixable := map[vocab.Severity]int{}, 0
	for _, f := range findings {
		if counts[f.Severity]++; slices.ContainsFunc(f.Fixes, func(fix diagnostics.Fix) bool { return fix.Safe }) {
			fixable++
		}
	}
	var parts []string
	for severity, noun := range []string{vocab.Error: "error", vocab.Warning: "warning", vocab.Info: "note", vocab.Hint: "hint"} {
		if n := counts[vocab.Severity(severity)]; n > 0 {
			parts = append(parts, english.Count(n, noun))
		}
	}
	p.printf("Checked %s: %s.", english.Count(assets, "asset"), cmp.Or(strings.Join(parts, ", "), "no findings"))
	if known > 0 {
		p.printf(" The baseline hides %d more.", known)
	}
	if fixable > 0 {
		p.printf(" --fix mends %d.", fixable)
	}
	p.WriteString("\n")
}

type ruleCount struct {
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Count    int    `json:"count"`
}

func countByRule(findings []*diagnostics.Finding) []ruleCount {
	counts := map[ruleCount]int{}
	for _, f := range findings {
		counts[ruleCount{Code: f.Rule.Name, Severity: f.Severity.String()}]++
	}
	rows := slices.AppendSeq([]ruleCount{}, maps.Keys(counts))
	for i := range rows {
		rows[i].Count = counts[rows[i]]
	}
	slices.SortFunc(rows, func(a, b ruleCount) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), strings.Compare(a.Code, b.Code), strings.Compare(a.Severity, b.Severity))
	})
	return rows
}

// Statistics prints the number of findings for each rule.
func (p *Printer) Statistics(findings []*diagnostics.Finding) {
	var rows [][]string
	for _, row := range countByRule(findings) {
		rows = append(rows, []string{fmt.Sprintf("%5d", row.Count), row.Severity, row.Code})
	}
	p.table("", rows)
}

// Diff prints what a plan would do.
func (p *Printer) Diff(plan diagnostics.Plan) {
	show := func(from, to, before, after string) {
		for line := range strings.Lines(udiff.Unified(from, to, before, after)) {
			content := strings.TrimRight(line, "\r\n")
			// Tabs, line ends and a byte order mark stay, so that the diff still applies.
			safe := strings.Map(func(r rune) rune {
				if r != '\t' && unicode.IsControl(r) {
					return unicode.ReplacementChar
				}
				return r
			}, content)
			if style := map[byte]string{'+': green, '-': red}[line[0]]; style != "" {
				safe = p.paint(style, safe)
			}
			p.WriteString(safe + line[len(content):])
		}
	}
	for _, rewrite := range plan.Rewrites {
		name := p.path(rewrite.File.Path)
		show("a/"+name, "b/"+name, rewrite.File.Text, rewrite.New)
	}
	for _, file := range plan.Creates {
		show("/dev/null", "b/"+p.path(file.Path), "", file.Text)
	}
	for _, move := range plan.Moves {
		from, to := english.Printable(p.path(move.From)), english.Printable(p.path(move.To))
		p.printf("diff --git a/%s b/%s\nrename from %s\nrename to %s\n", from, to, from, to)
	}
}
