// Package configs is the kind for od-lsp's own config. The workspace parses it, since other assets depend on it.
package configs

import (
	"path"

	"od-lsp/core/config"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/schema"
	"od-lsp/core/vocab"
	"od-lsp/kinds/kind"
)

// Kind is a config file.
var Kind = &kind.Kind{
	Kind: index.Kind{ID: "config", IsAuxiliary: true, Patterns: []string{vocab.ConfigFile}, Find: find, Load: load},
	Formats: []kind.Format{
		{File: vocab.ConfigFile, Title: vocab.ConfigFile, Root: vocab.Config(nil, host.Choices.Values())},
	},
	Guide: guide,
}

func find(l *index.Locator, folder string) []index.Path {
	if !l.List(folder).Has(vocab.ConfigFile) {
		return nil
	}
	return []index.Path{{Key: path.Join(folder, vocab.ConfigFile), IsFile: true}}
}

func load(a, _ *index.Asset) index.Model {
	if a.OwnConfig == nil {
		return nil
	}
	a.Files[vocab.ConfigFile] = a.OwnConfig.File
	if len(a.OwnConfig.Slips) > 0 {
		a.Malformed = append(a.Malformed, a.OwnConfig.File)
	}
	return model{config: a.OwnConfig}
}

type model struct {
	index.Unlisted
	config *config.Config
}

func (m model) Documents() []index.Document {
	c := m.config
	cost := func(schema.Mismatch) (vocab.Severity, string) { return vocab.Error, "the config cannot be used" }
	return []index.Document{
		{File: c.File, Root: c.Root, Field: c.Field, Keys: vocab.AllKeys, Mismatches: c.Mismatches, Cost: cost},
	}
}

func (model) Names() []index.Entry { return nil }

func (model) Refs() []index.Ref { return nil }
