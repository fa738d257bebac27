// Package kinds lists the kinds of asset, and every rule.
package kinds

import (
	"slices"

	"od-lsp/core/index"
	"od-lsp/kinds/commands"
	"od-lsp/kinds/compositions"
	"od-lsp/kinds/configs"
	"od-lsp/kinds/craft"
	"od-lsp/kinds/designs"
	"od-lsp/kinds/kind"
	"od-lsp/kinds/manifests"
	"od-lsp/kinds/pages"
	"od-lsp/kinds/plugins"
	"od-lsp/kinds/skills"
	"od-lsp/kinds/subagents"
	"od-lsp/kinds/unreadable"
)

// All lists the kinds, in the order in which they load an asset. Each sees what those above it have made of it.
var All = []*kind.Kind{
	manifests.Marketplace,
	manifests.Kind,
	subagents.Kind,
	commands.Kind,
	skills.Kind,
	plugins.Kind,
	plugins.Marketplace,
	plugins.Previews,
	pages.Kind,
	designs.Kind,
	craft.Kind,
	compositions.Bundle,
	compositions.Patch,
	compositions.Preset,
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

// Starters lists what the new command can write. A skill comes first, since an editor's picker preselects the first.
func Starters() []kind.Starter {
	starters := slices.Clone(skills.Kind.Starters)
	for _, each := range All {
		if each != skills.Kind {
			starters = append(starters, each.Starters...)
		}
	}
	return starters
}

// IDs lists the kinds that a user would call assets.
func IDs() []string {
	var ids []string
	for _, each := range All {
		if !each.IsAuxiliary && !slices.Contains(ids, string(each.ID)) {
			ids = append(ids, string(each.ID))
		}
	}
	return ids
}
