package plugins

import (
	"cmp"
	"path"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/plugin"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/ide"
	"od-lsp/kinds/kind"
	"od-lsp/scaffold"
)

// Kind is an Open Design plugin: a folder with an open-design.json.
var Kind = &kind.Kind{
	Kind: index.Kind{
		ID:       "plugin",
		Ref:      vocab.PluginRef,
		Patterns: []string{vocab.PluginFile},
		Find:     index.FolderWith(vocab.PluginFile),
		Load:     load,
	},
	Title:    "Plugins",
	Rules:    append(Rules(), sideFilesUnlocated),
	Formats:  []kind.Format{{File: vocab.PluginFile, Title: vocab.PluginFile, Root: vocab.Plugin}},
	Starters: []kind.Starter{{ID: "plugin", Hosts: host.List{host.OpenDesign}, Draft: draft}},
	Guide:    guide,
}

func draft(project scaffold.Project, name string, _ *host.Host) *scaffold.Asset {
	return scaffold.Plugin(project, name)
}

func load(a, _ *index.Asset) index.Model {
	sidecar := jsondoc.Shared(a.Read(vocab.PluginFile))
	if sidecar == nil || !isPlugin(a, sidecar) {
		return nil
	}
	layer := a.Skill
	if a.Files[vocab.SkillFile] == nil {
		layer = nil
	}
	claude := jsondoc.Parse(a.Read(vocab.ClaudeFile))
	if claude != nil && claude.TooDeep {
		a.TooDeep = append(a.TooDeep, claude.File)
	}
	a.Plugin = plugin.Load(path.Base(a.Folder), sidecar, claude, layer)
	return model{a}
}

// isPlugin keeps out a settings file that is only named after the product.
func isPlugin(a *index.Asset, manifest *jsondoc.Document) bool {
	root := manifest.Root
	hasPluginsPlace := index.SkillName(a.Listing) != "" || path.Base(path.Dir(a.Folder)) == "plugins"
	if hasPluginsPlace || root.Get("od") != nil || root.Get("specVersion") != nil || !root.Is(tree.Map) {
		return true
	}
	known := 0
	for _, entry := range root.Entries {
		if vocab.Plugin.Child(root, entry.Key.Str) != nil {
			known++
		}
	}
	isHalfTyped := !manifest.Valid() && known > 0
	return 2*known > len(root.Entries) || isHalfTyped || len(root.Entries) == 0
}

const ignoredByOpenDesign = "Open Design ignores it"

type model struct{ asset *index.Asset }

func (m model) Documents() []index.Document {
	p := m.asset.Plugin
	document := index.JSONDocument(p.Sidecar, vocab.Plugin)
	document.Mismatches = p.Mismatches
	document.Refusal = "Open Design rejects the plugin"
	document.Cost = func(mismatch schema.Mismatch) (vocab.Severity, string) {
		if p.Refuses(mismatch) {
			return vocab.Error, document.Refusal
		}
		return vocab.Warning, ignoredByOpenDesign
	}
	return []index.Document{document}
}

func (model) Names() []index.Entry { return nil }

func (model) Targets() []host.Target { return []host.Target{host.OpenDesign.AsOwner()} }

func (m model) Statuses(*index.Catalog) []index.Status { return []index.Status{Status(m.asset)} }

// Status is the fate of an asset's plugin.
func Status(a *index.Asset) index.Status {
	status := index.Status{
		Name:   cmp.Or(a.Plugin.ID(), path.Base(a.Folder)),
		Place:  a.Plugin.NamePlace(),
		Target: host.OpenDesign.AsOwner(),
		State:  index.Loads,
	}
	if refusal := a.Plugin.Refusal(); refusal != "" {
		status.State, status.Reason = index.Dropped, refusal
	} else if objection := a.Plugin.Objection(a.Config.ExtraAtoms()); objection != "" {
		status.State, status.Reason = index.Invalid, objection
	}
	return status
}

// Lenses adds the stages that will run to the verdict.
func (m model) Lenses(v index.View, verdict []ide.Note) []ide.Note {
	p := m.asset.Plugin
	if v.File != p.Sidecar.File || p.Refusal() != "" {
		return verdict
	}
	at := 0
	if pipeline := p.Sidecar.Root.Get("od").Key("pipeline"); pipeline != nil {
		at = pipeline.Span.Start
	}
	return append(verdict, ide.NewNote(at, "Runs: %s", p.Pipeline()))
}
