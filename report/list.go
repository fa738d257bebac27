package report

import (
	"fmt"

	"od-lsp/engine"
)

// List prints every asset with its host, root, rank and state.
func (p *Printer) List(listing engine.Listing) {
	if len(listing.Assets) == 0 {
		p.WriteString("No skill, plugin or design system was found.\n")
		return
	}
	rows := [][]string{{"KIND", "NAME", "HOST", "ROOT", "RANK", "PATH", "STATE"}}
	for _, a := range listing.Assets {
		rows = append(rows, []string{string(a.Kind), a.Name, a.Host, orDash(a.Root), orDash(a.Rank), a.Path, a.Verdict})
	}
	p.table("", rows)
}

func orDash[T any](value *T) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(*value)
}
