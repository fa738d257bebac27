package preview

import (
	"html/template"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/english"
)

// listing is the design system as Open Design's own lists show it.
type listing struct {
	// Unlisted says why they do not.
	Unlisted string
	Swatches []swatchView
	Differs  bool
}

type swatchView struct {
	Slot, Hex string
	Style     template.CSS
	// From is what DESIGN.md calls the colour. It is empty for the host's default.
	From string
	// Token has TokenHex, which is set only if the swatch shows another colour.
	Token, TokenHex string
	TokenStyle      template.CSS
}

// fill is safe because a swatch is always # and hex digits.
func fill(hex string) template.CSS { return template.CSS("background: " + hex + ";") }

func listingOf(p *design.Package) listing {
	view := listing{Unlisted: p.Unlisted()}
	if view.Unlisted != "" {
		return view
	}
	wrong := p.WrongSwatches()
	view.Differs = len(wrong) > 0
	for i, swatch := range p.Prose.Swatches() {
		slot := design.Slots[i]
		shown := swatchView{
			Slot:  english.Title(slot.Name),
			Hex:   swatch.Hex,
			Style: fill(swatch.Hex),
			From:  swatch.Name,
			Token: slot.Token,
		}
		if j := slices.IndexFunc(wrong, func(w design.WrongSwatch) bool { return w.Slot.Name == slot.Name }); j >= 0 {
			shown.TokenHex, shown.TokenStyle = wrong[j].Hex, fill(wrong[j].Hex)
		}
		view.Swatches = append(view.Swatches, shown)
	}
	return view
}
