package designs

import (
	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/vocab"
)

// DesignView is a design system as Open Design's catalogue and importer see it.
type DesignView struct {
	index.Heading
	ID     string `json:"id"`
	Listed bool   `json:"listed"`
	// Card is nil if the catalogue does not list it.
	*design.Card
	// Swatches are the background, support, text and accent that the catalogue shows, or none.
	Swatches []string `json:"swatches"`
	// ManifestValid is nil if there is no manifest.
	ManifestValid *bool            `json:"manifestValid"`
	ManifestUsed  bool             `json:"manifestUsed"`
	SelfCheck     design.SelfCheck `json:"selfCheck"`
	Contract      design.Contract  `json:"contract"`
	// Coverage is empty if there is no tokens.css.
	Coverage []LayerCoverage `json:"coverage"`
	Colors   []TokenColor    `json:"colors"`
}

// LayerCoverage is how many of one layer's tokens are declared.
type LayerCoverage struct {
	Layer    string `json:"layer"`
	Declared int    `json:"declared"`
	Total    int    `json:"total"`
}

// TokenColor is the colour that a token resolves to.
type TokenColor struct {
	Token string    `json:"token"`
	Hex   string    `json:"hex"`
	Color css.Color `json:"-"`
	// Contrast is given for a text colour.
	Contrast string `json:"contrast,omitempty"`
}

// Inspect shows the package as Open Design's catalogue and importer see it.
func (m model) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	d := m.asset.Design
	view := &DesignView{
		Heading:   snapshot.Catalog.Heading(m.asset, m, dir),
		ID:        d.ID,
		Listed:    d.Unlisted() == "",
		Swatches:  d.SwatchValues(),
		SelfCheck: d.SelfCheck(),
		Contract:  d.Contract(),
		Coverage:  []LayerCoverage{},
		Colors:    []TokenColor{},
	}
	if view.Listed {
		view.Card = new(d.Card())
	}
	if d.Manifest != nil {
		view.ManifestValid = new(d.Manifest.Fits())
		view.ManifestUsed = d.UsesManifest()
	}
	if d.Tokens != nil {
		view.Coverage = coverageOf(d.Tokens)
		view.Colors = jsondoc.OrEmpty(colorsOf(d.Tokens))
	}
	return view
}

func coverageOf(tokens *design.Tokens) []LayerCoverage {
	var coverage []LayerCoverage
	for _, layer := range vocab.Layers {
		declared, total := tokens.Coverage(layer)
		coverage = append(coverage, LayerCoverage{layer.Name, declared, total})
	}
	return coverage
}

func colorsOf(tokens *design.Tokens) []TokenColor {
	var colors []TokenColor
	for _, token := range vocab.Tokens {
		color, known := tokens.Color(token.Name)
		if known && token.Kind == vocab.Color {
			colors = append(colors, TokenColor{token.Name, color.Hex(), color, tokens.ContrastNote(token.Name)})
		}
	}
	return colors
}
