package report

import (
	"cmp"
	"fmt"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
	"od-lsp/core/layout"
	"od-lsp/core/vocab"
	"od-lsp/engine"
)

var severityStyles = map[vocab.Severity]string{
	vocab.Error: red, vocab.Warning: yellow, vocab.Info: blue, vocab.Hint: dim,
}

// maxRelated is the most related places that are each given a line.
const maxRelated = 3

// Findings prints each finding with its source line.
func (p *Printer) Findings(findings []engine.Finding) {
	for _, f := range findings {
		style := severityStyles[f.Severity]
		severity := p.Paint(style, f.Severity.String())
		p.Printf("%s: %s: %s %s\n", p.Paint(bold, place(f.Location)), severity, f.Message, p.Paint(dim, "["+f.Rule+"]"))
		if f.Excerpt != nil {
			p.excerpt(f.Range.Start.Line+1, *f.Excerpt, style)
		}
		p.related(f.Related)
		if len(f.Fixes) > 0 {
			p.fix(f.Fixes[0])
		}
		p.WriteString("\n")
	}
}

// place writes a location as compilers do.
func place(at engine.Location) string {
	start := at.Characters.Start
	return fmt.Sprintf("%s:%d:%d", english.Printable(at.Path), start.Line+1, start.Character+1)
}

func (p *Printer) excerpt(line int, excerpt engine.Excerpt, style string) {
	number := fmt.Sprintf("%4d", line)
	p.Printf("%s %s%s%s\n", p.Paint(dim, number+" |"), excerpt.Before, excerpt.Marked, excerpt.After)
	margin := p.Paint(dim, layout.Pad("", len(number))+" |")
	carets := strings.Repeat("^", max(1, layout.Columns(excerpt.Marked)))
	p.Printf("%s %s%s\n", margin, layout.Pad("", layout.Columns(excerpt.Before)), p.Paint(style, carets))
}

func (p *Printer) related(places []engine.Related) {
	label := p.Paint(dim, "see:")
	if len(places) > maxRelated {
		p.Printf("  %s %s and %d more\n", label, place(places[0].Location), len(places)-1)
		return
	}
	for _, related := range places {
		p.Printf("  %s %s, %s\n", label, place(related.Location), related.Message)
	}
}

func (p *Printer) fix(fix engine.Fix) {
	label := "suggestion:"
	if fix.Safe {
		label = "fix:"
	}
	p.Printf("  %s %s\n", p.Paint(green, label), fix.Title)
}

// Summary prints the totals.
func (p *Printer) Summary(checked engine.Checked) {
	if checked.Assets > 0 {
		p.totals(checked, english.Count(checked.Assets, "asset"))
		p.guessedHosts(checked.Guessed)
		return
	}
	if len(checked.Findings) > 0 { // they are in a config, say, or in a folder that lacks its main file
		p.totals(checked, english.Count(checked.Assets, "asset"))
		return
	}
	p.wrapped(engine.NothingFound())
	if checked.AuxiliaryFiles > 0 {
		p.totals(checked, english.Count(checked.AuxiliaryFiles, "other file"))
	}
}

func (p *Printer) totals(checked engine.Checked, subject string) {
	var parts []string
	for _, severity := range []vocab.Severity{vocab.Error, vocab.Warning, vocab.Info, vocab.Hint} {
		switch count := checked.Count(severity); {
		case count == 0:
		case severity == vocab.Info: // it has no plural
			parts = append(parts, fmt.Sprintf("%d %s", count, severity))
		default:
			parts = append(parts, english.Count(count, severity.String()))
		}
	}
	totals := cmp.Or(strings.Join(parts, ", "), "no findings")
	p.Printf("Checked %s: %s.", subject, totals)
	if checked.Hidden > 0 {
		p.Printf(" The baseline hides %d more.", checked.Hidden)
	}
	if fixable := checked.Fixable(); fixable > 0 {
		p.Printf(" Run with --fix to fix %d.", fixable)
	}
	p.WriteString("\n")
}

// Statistics prints the number of findings for each rule.
func (p *Printer) Statistics(checked engine.Checked) {
	var rows [][]string
	for _, row := range checked.ByRule() {
		rows = append(rows, []string{fmt.Sprintf("%5d", row.Count), row.Severity, row.Code})
	}
	p.Table("", rows)
}

type jsonFinding struct {
	engine.Location
	Severity string           `json:"severity"`
	Code     string           `json:"code"`
	Message  string           `json:"message"`
	Related  []engine.Related `json:"related"`
	Fixes    []engine.Fix     `json:"fixes"`
}

// FindingsJSON prints findings with zero-based UTF-16 ranges, as the protocol has them.
// They are encoded one by one, since the encoder would hold a large report several times over.
func (p *Printer) FindingsJSON(checked engine.Checked, withStatistics bool) {
	p.WriteString(`{"diagnostics":[`)
	for i, f := range checked.Findings {
		if i > 0 {
			p.WriteString(",")
		}
		p.jsonValue(jsonFinding{
			Location: f.Location,
			Severity: f.Severity.String(),
			Code:     f.Rule,
			Message:  f.Message,
			Related:  append([]engine.Related{}, f.Related...),
			Fixes:    append([]engine.Fix{}, f.Fixes...),
		})
	}
	p.WriteString("]")
	if withStatistics {
		p.WriteString(`,"statistics":`)
		p.jsonValue(checked.ByRule())
	}
	p.WriteString("}\n")
}

// jsonValue prints a part of a line of JSON.
func (p *Printer) jsonValue(value any) {
	p.WriteString(strings.TrimSuffix(jsondoc.Encode(value, ""), "\n"))
}
