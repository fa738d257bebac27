package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/layout"
	"od-lsp/core/prompt"
	"od-lsp/core/text"
)

// Prompt lists the parts in order with their sizes, and then what is not sent.
func (p *Printer) Prompt(sent *prompt.Prompt) {
	p.Printf("%s\n\n", p.Paint(layout.Bold, "What "+host.ByID(sent.Host).Name+" sends to the model"))
	rows := [][]string{{"PART", "SENT", "CHARACTERS", "TOKENS", "FILE", ""}}
	for _, part := range sent.Parts {
		when := strings.ReplaceAll(string(part.When), "-", " ")
		size := []string{strconv.Itoa(part.Chars), strconv.Itoa(part.Tokens)}
		rows = append(rows, slices.Concat([]string{part.Part, when}, size, []string{sourceOf(part), part.Note}))
	}
	if len(sent.Parts) > 0 {
		p.Table("  ", rows)
		p.WriteString("\n")
	}
	always, onUse := sent.Size(prompt.Always), sent.Size(prompt.OnUse)
	p.wrapped(fmt.Sprintf("Always: %d characters, about %d tokens. On use: %d characters, about %d tokens. "+
		"Tokens are an estimate, and the host's own instructions come on top.",
		always.Chars, always.Tokens, onUse.Chars, onUse.Tokens))
	for _, note := range sent.Notes {
		p.WriteString("\n")
		p.wrapped(note)
	}
	p.files("Not sent, but named, so the model may read them:", sent.OnDemand)
	onDemand := text.Set(sent.OnDemand)
	isOnDemand := func(name string) bool { return onDemand[name] }
	p.files("Not sent:", slices.DeleteFunc(slices.Clone(sent.LeftOut), isOnDemand))
}

func sourceOf(part prompt.Part) string {
	if part.From != "" {
		return "from " + part.From
	}
	return part.File
}

func (p *Printer) wrapped(sentences string) {
	p.Printf("%s\n", strings.Join(layout.Wrap(english.Printable(sentences), layout.Width), "\n"))
}

func (p *Printer) files(title string, names []string) {
	const most = 40
	if len(names) == 0 {
		return
	}
	p.Printf("\n%s\n", title)
	for _, name := range names[:min(len(names), most)] {
		p.Printf("  %s\n", english.Printable(name))
	}
	if len(names) > most {
		p.Printf("  and %d more, which --format json lists\n", len(names)-most)
	}
}

// PromptText prints the author's parts as the model receives them, each below a line that names it.
func (p *Printer) PromptText(sent *prompt.Prompt) {
	for _, part := range sent.Parts {
		if part.Text == "" {
			continue
		}
		label := strings.TrimSpace(fmt.Sprintf("%s, %d characters  %s", part.Part, part.Chars, sourceOf(part)))
		p.Printf("%s\n", p.Paint(layout.Dim, "──── "+english.Printable(label)))
		for line := range strings.Lines(part.Text) {
			cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
			for i, cell := range cells {
				cells[i] = english.Printable(cell)
			}
			p.Printf("%s\n", strings.Join(cells, "\t"))
		}
		p.WriteString("\n")
	}
}
