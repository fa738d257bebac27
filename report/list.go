package report

import (
	"fmt"
	"strconv"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/prompt"
	"od-lsp/engine"
)

// List prints every asset with its host, root, rank and state.
func (p *Printer) List(listing engine.Listing) {
	if len(listing.Assets) == 0 {
		p.WriteString("No asset was found.\n")
		return
	}
	rows := [][]string{{"KIND", "NAME", "HOST", "ROOT", "RANK", "ALWAYS", "ON USE", "PATH", "STATE"}}
	for _, a := range listing.Assets {
		rows = append(rows, []string{
			string(a.Kind), a.Name, a.Host, orDash(a.Root), orDash(a.Rank), tokens(a.Always), tokens(a.OnUse),
			a.Path, a.Verdict,
		})
	}
	p.Table("", rows)
	p.WriteString("\nALWAYS and ON USE estimate the tokens that an asset adds to the prompt. " +
		"Run \"od-lsp prompt PATH\" for details.\n")
	for _, budget := range listing.Budgets {
		p.budget(budget)
	}
}

func (p *Printer) budget(use engine.BudgetUse) {
	const few = 20
	words := fmt.Sprintf("%s lists %s for the model. That takes about %d of the %d %s that it allows (%d%%). ",
		host.ByID(use.Host), english.Count(use.Skills, "skill"),
		use.Wanted, use.Size, use.Unit, 100*use.Wanted/use.Size)
	switch {
	case len(use.Cut) == 0:
		words += "These fit."
	case use.LeavesOut:
		words += "It would leave out " + english.Some(use.Cut, few) + "."
	default:
		words += "It would list " + english.Some(use.Cut, few) + " with no description."
	}
	if use.Uncounted != "" {
		words += " " + use.Uncounted
	}
	words += " This estimate assumes " + use.Assumption + "."
	p.WriteString("\n")
	p.wrapped(words)
}

func orDash[T any](value *T) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprint(*value)
}

func tokens(size *prompt.Size) string {
	if size == nil {
		return "-"
	}
	return strconv.Itoa(size.Tokens)
}
