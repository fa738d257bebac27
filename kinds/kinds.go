// Package kinds lists the kinds of asset, and every rule.
package kinds

import (
	"od-lsp/core/index"
	"od-lsp/kinds/configs"
	"od-lsp/kinds/craft"
	"od-lsp/kinds/designs"
	"od-lsp/kinds/kind"
	"od-lsp/kinds/manifests"
	"od-lsp/kinds/plugins"
	"od-lsp/kinds/skills"
	"od-lsp/kinds/unreadable"
)

// All lists the kinds, in the order in which they load an asset. Each sees what those above it have made of it.
var All = []*kind.Kind{
	manifests.Kind,
	skills.Kind,
	plugins.Kind,
	plugins.Marketplace,
	designs.Kind,
	craft.Kind,
	configs.Kind,
	unreadable.Kind,
}

// Loaders gives the part of each kind that finds and loads assets.
func Loaders() index.Kinds {
	var loaders index.Kinds
	for _, each := range All {
		loaders = append(loaders, &each.Kind)
	}
	return loaders
}
