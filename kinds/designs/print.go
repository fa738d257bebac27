package designs

import (
	"cmp"
	"fmt"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/layout"
)

// summaryWidth is the most characters of a card's summary.
const summaryWidth = 96

// Print writes the view for a person.
func (view *DesignView) Print(p *layout.Page) {
	view.PrintHeading(p)
	var rows [][]string
	if card := view.Card; card != nil {
		rows = [][]string{
			{"Title", card.Title},
			{"Category", card.Category},
			{"Summary", english.Shorten(card.Summary, summaryWidth)},
			{"Surface", card.Surface},
			{"Swatches", cmp.Or(strings.Join(view.Swatches, " "), "none, as DESIGN.md names no colour in hex")},
		}
	}
	if view.ManifestValid != nil {
		rows = append(rows, []string{"Manifest", manifestState(view)})
	}
	if len(view.Coverage) == 0 {
		p.Table("  ", append(rows, []string{"Tokens", "none"}))
		return
	}
	for _, layer := range view.Coverage {
		rows = append(rows, []string{layer.Layer, fmt.Sprintf("%d of %d", layer.Declared, layer.Total)})
	}
	p.Table("  ", append(rows, []string{"Importer's score", view.Contract.String()}))
	p.WriteString("\n")
	for _, color := range view.Colors {
		printColor(p, color)
	}
}

func manifestState(view *DesignView) string {
	validity, use := "invalid", "ignored"
	if *view.ManifestValid {
		validity = "valid"
	}
	if view.ManifestUsed {
		use = "used"
	}
	return validity + ", and " + use + " by the catalogue"
}

func printColor(p *layout.Page, color TokenColor) {
	swatch := ""
	if p.Color {
		r, g, b := color.Color.Bytes()
		swatch = p.Paint(fmt.Sprintf("48;2;%d;%d;%d", r, g, b), "    ") + " "
	}
	p.Printf("  %s\n", strings.TrimSpace(swatch+layout.Pad(color.Token, 17)+layout.Pad(color.Hex, 11)+color.Contrast))
}
