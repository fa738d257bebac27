package manifests

import (
	"slices"
	"strings"

	"od-lsp/completion"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/kinds/kind"
)

// Kind is a coding agent's plugin: a folder with a manifest, and its files of hooks and MCP servers.
var Kind = &kind.Kind{
	Kind:    index.Kind{ID: "agent-plugin", Patterns: manifest.FileNames(), Find: find, Load: loadPlugin},
	Title:   "The coding agents' plugins",
	Rules:   Rules(),
	Formats: append(formatsOf(func(p *host.Packaging) host.ManifestFormat { return p.Manifest }), partFormats...),
	Guide:   guide,
}

// Marketplace is a coding agent's list of plugins. It also speaks for those of them that have no manifest.
var Marketplace = &kind.Kind{
	Kind:    index.Kind{ID: "agent-marketplace", Patterns: manifest.Names(), Load: loadMarketplace},
	Formats: formatsOf(func(p *host.Packaging) host.ManifestFormat { return p.Marketplace }),
	Guide:   marketplaceGuide,
}

// formatsOf lists the manifest, or the marketplace, of each host that has one of its own.
func formatsOf(pick func(*host.Packaging) host.ManifestFormat) []kind.Format {
	var all []kind.Format
	for _, h := range host.Packagers() {
		if format := pick(h.Packaging); format.Path != "" {
			all = append(all, kind.Format{File: format.Path, Title: format.Path, Root: format.Fields})
		}
	}
	return all
}

var partFormats = []kind.Format{
	{File: "hooks.json", Title: "Hooks, in JSON or in frontmatter", Root: vocab.HooksReference, IsExcerpt: true},
	{File: ".mcp.json", Title: "A plugin's MCP server", Root: vocab.ServerReference, IsExcerpt: true},
}

func find(l *index.Locator, folder string) []index.Path {
	items := l.List(folder)
	isThere := func(name string) bool {
		first, _, _ := strings.Cut(name, "/")
		return items.Has(first) && l.HasPath(folder, name)
	}
	// Codex keeps a user's own marketplace in the home folder, which is no asset.
	if folder == l.Home || !slices.ContainsFunc(manifestNames, isThere) {
		return nil
	}
	return []index.Path{{Key: folder}}
}

var manifestNames = manifest.Names()

// bundle is what the two kinds have in common: some manifests, and the plugins for which they speak.
type bundle struct {
	asset     *index.Asset
	manifests []*manifest.Manifest
	// plugins has one for each folder and host.
	plugins []*manifest.Plugin
	files   []*partFile
}

// partFile is a file of hooks or of MCP servers, and the plugins of the hosts that read it.
type partFile struct {
	*jsondoc.Document
	part    host.Part
	plugins []*manifest.Plugin
}

func hostsOf(plugins []*manifest.Plugin) host.List {
	var hosts host.List
	for _, plugin := range plugins {
		hosts = append(hosts, plugin.Host)
	}
	return hosts
}

type (
	pluginModel      struct{ *bundle }
	marketplaceModel struct{ *bundle }
)

func loadPlugin(a, _ *index.Asset) index.Model {
	b := readManifests(a, false)
	if b == nil {
		return nil
	}
	b.add(pluginsAt(a, a.Folder))
	return pluginModel{b}
}

func loadMarketplace(a, _ *index.Asset) index.Model {
	b := readManifests(a, true)
	if b == nil {
		return nil
	}
	for _, folder := range b.entryFolders() {
		plugins := pluginsAt(a, folder)
		if !slices.ContainsFunc(plugins, func(plugin *manifest.Plugin) bool { return plugin.Manifest != nil }) {
			b.add(plugins)
		}
	}
	return marketplaceModel{b}
}

// readManifests reads the asset's marketplaces, or its plugin manifests. It gives nil if there is none.
func readManifests(a *index.Asset, marketplaces bool) *bundle {
	var found []*manifest.Manifest
	for _, name := range manifestNames {
		if m := manifest.Parse(a.Read(name)); m != nil && m.IsMarketplace() == marketplaces {
			found = append(found, m)
		}
	}
	if found == nil {
		return nil
	}
	return &bundle{asset: a, manifests: found}
}

// pluginsAt gives the plugin in a folder for each host that has files of its own for it.
func pluginsAt(a *index.Asset, folder string) []*manifest.Plugin {
	return manifest.At(a.PluginDisk(), folder)
}

// entryFolders lists, once each, the folders inside the asset that its manifests describe.
func (b *bundle) entryFolders() []string {
	var folders []string
	for _, m := range b.manifests {
		for _, entry := range m.Plugins() {
			if _, inside := pathkey.Within(m.Folder, entry.Folder); inside {
				folders = append(folders, entry.Folder)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// add takes the plugins of one folder, and makes their JSON files the asset's own.
func (b *bundle) add(plugins []*manifest.Plugin) {
	b.plugins = append(b.plugins, plugins...)
	first := len(b.files)
	for _, plugin := range plugins {
		for _, part := range manifest.JSONParts {
			for _, document := range plugin.Files(part) {
				file := b.asset.Read(pathkey.Relative(b.asset.Folder, document.File.Path))
				if file == nil || manifest.Parse(file) != nil {
					continue
				}
				i := slices.IndexFunc(b.files[first:], func(known *partFile) bool { return known.File == file })
				if i < 0 {
					b.files = append(b.files, &partFile{manifest.ParsePart(file), part, []*manifest.Plugin{plugin}})
				} else if known := b.files[first+i]; known.part == part {
					known.plugins = append(known.plugins, plugin)
				}
			}
		}
	}
}

// Documents carry no mismatches: what one costs differs from host to host, so the kind's own rules report them.
func (b *bundle) Documents() []index.Document {
	var documents []index.Document
	for _, m := range b.manifests {
		documents = append(documents, index.JSONDocument(m.Document, m.Format.Fields))
	}
	for _, file := range b.files {
		document := index.JSONDocument(file.Document, file.fields())
		document.Keys = hostsOf(file.plugins).Keys()
		documents = append(documents, document)
	}
	return documents
}

func (f *partFile) fields() *vocab.Field {
	switch {
	case f.part == host.Hooks:
		return vocab.HooksFile
	case manifest.HasServersAtTop(f.Root):
		return vocab.BareServersFile
	}
	return vocab.ServersFile
}

func (*bundle) Names() []index.Entry { return nil }

func (*bundle) Refs() []index.Ref { return nil }

func (b *bundle) Complete(v index.View, offset int) []completion.Item {
	for _, m := range b.manifests {
		if m.File == v.File {
			if items := completion.InPluginManifest(v, m, offset); len(items) > 0 {
				return items
			}
		}
	}
	for _, set := range b.hookSets() {
		for _, each := range set.entries() {
			if each.node.File == v.File && each.node.Span.Touches(offset) {
				return completion.InHookEntry(v, each.node, each.field, set.hostsOn(each.event), set.folder, offset)
			}
		}
	}
	return nil
}
