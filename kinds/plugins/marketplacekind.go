package plugins

import (
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/vocab"
	"od-lsp/kinds/kind"
)

// Marketplace is Open Design's list of plugins to install.
var Marketplace = &kind.Kind{
	Kind: index.Kind{
		ID:       "marketplace",
		Patterns: []string{vocab.MarketplaceFile},
		Find:     index.FolderWith(vocab.MarketplaceFile),
		Load:     loadMarketplace,
	},
	Formats: []kind.Format{{File: vocab.MarketplaceFile, Title: vocab.MarketplaceFile, Root: vocab.Marketplace}},
	Guide:   marketplaceGuide,
}

func loadMarketplace(a, _ *index.Asset) index.Model {
	a.Marketplace = jsondoc.Parse(a.Read(vocab.MarketplaceFile))
	if a.Marketplace == nil {
		return nil
	}
	return marketplaceModel{json: a.Marketplace}
}

type marketplaceModel struct {
	index.Unlisted
	json *jsondoc.Document
}

func (m marketplaceModel) Documents() []index.Document {
	document := index.JSONDocument(m.json, vocab.Marketplace)
	document.Mismatches = schema.Check(m.json.Root, vocab.Marketplace, vocab.PluginLoader)
	document.Refusal = "Open Design rejects the marketplace"
	document.Cost = func(mismatch schema.Mismatch) (vocab.Severity, string) {
		if mismatch.Fatal() {
			return vocab.Error, document.Refusal
		}
		return vocab.Warning, ignoredByOpenDesign
	}
	return []index.Document{document}
}

func (marketplaceModel) Names() []index.Entry { return nil }

func (marketplaceModel) Targets() []host.Target { return []host.Target{host.OpenDesign.AsOwner()} }

// Refs finds the local folders that a marketplace lists.
func (m marketplaceModel) Refs() []index.Ref {
	var refs []index.Ref
	for _, source := range m.json.Root.Get("plugins").Column("source") {
		if strings.HasPrefix(source.Str, "./") || strings.HasPrefix(source.Str, "../") {
			folder := index.Ref{Kind: vocab.FolderRef, Name: source.Str, Place: source.Content(), Mention: true}
			refs = append(refs, folder)
		}
	}
	return refs
}
