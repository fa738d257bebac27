package manifests

import (
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/kinds/kind"
)

// Kind is a coding agent's plugin or marketplace.
var Kind = &kind.Kind{
	Kind:  index.Kind{ID: "agent-plugin", Patterns: manifest.Names(), Find: find, Load: load},
	Title: "The coding agents' manifests",
	Rules: Rules(),
}

func find(l *index.Locator, folder string) []index.Path {
	if !index.HasManifestFolder(l.List(folder)) {
		return nil
	}
	return []index.Path{{Key: folder}}
}

func load(a, _ *index.Asset) index.Model {
	isFound := false
	for _, name := range manifest.Names() {
		if a.Read(name) != nil {
			isFound = true
		}
	}
	if !isFound {
		return nil
	}
	return model{}
}

type model struct{ index.Unlisted }

func (model) Documents() []index.Document { return nil }

func (model) Names() []index.Entry { return nil }

func (model) Refs() []index.Ref { return nil }
