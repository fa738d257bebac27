package explain

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
)

// Token explains a token of one brand.
func Token(asset *index.Asset, name string) string {
	d, token := asset.Design, vocab.FindToken(name)
	layer := d.Layer(name, asset.ExtraTokens())
	switch {
	case layer == nil && d.Tokens.Find(name) == nil && d.Fixture.Local(name) != nil:
		return Join(title(name, "a variable "+
			"that components.html declares"), "Value: "+Code(d.Fixture.Local(name).Value))
	case layer == nil:
		return Join(title(name, "not one of Open Design's standard tokens"), tokenValue(asset, name))
	case token == nil:
		return Join(title(name, layer.Name), tokenValue(asset, name), layer.Decides+" "+layer.Missing)
	}
	label := "The importer's guess: "
	switch layer {
	case vocab.Shared:
		label = "Default: "
	case vocab.Slot:
		label = "Usual alias: "
	}
	duty := layer.Decides + " " + layer.Missing
	return Join(title(name, layer.Name), token.Doc, tokenValue(asset, name), duty, label+Code(token.Default))
}

func tokenValue(asset *index.Asset, name string) string {
	tokens := asset.Design.Tokens
	variable := tokens.Find(name)
	if variable == nil {
		return "This design system does not declare it."
	}
	var steps []string
	for _, link := range tokens.Scope.Chain(variable) {
		steps = append(steps, link.Value)
	}
	value, resolves := tokens.Scope.Value(name)
	if color, isColor := css.ParseColor(value); isColor && strings.Contains(value, "(") {
		steps = append(steps, color.Hex())
	} else if resolves {
		steps = append(steps, value)
	}
	steps = slices.Compact(steps)
	for i, step := range steps {
		steps[i] = Code(step)
	}
	line := "Value: " + strings.Join(steps, " → ")
	switch contrast := tokens.ContrastNote(name); {
	case !variable.Global():
		line += ", only under a theme or a condition"
	case !resolves:
		line += ", which a browser cannot resolve"
	case contrast != "":
		line += "; contrast " + contrast
	}
	return line
}
