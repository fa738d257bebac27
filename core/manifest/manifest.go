// Package manifest models the coding agents' plugins: their manifests, marketplaces, hooks and MCP servers, which
// parts each host loads, and why it refuses one. The hosts' own facts are in core/host. It reads only through Disk.
package manifest

import (
	"path"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// CodexSideFile lies beside a SKILL.md, and tells Codex how to show the skill and when to offer it.
const CodexSideFile = "agents/openai.yaml"

// Manifest is a parsed plugin manifest or marketplace.
type Manifest struct {
	*jsondoc.Document
	// Host is the one for which it is written.
	Host   *host.Host
	Format host.ManifestFormat
	// Name is its path from Folder, which is where the paths in it start.
	Name, Folder string
	// Faults lists what Host cannot accept in the file's own text.
	Faults func() []Fault

	plugins []Declaration
}

// Parse reads a file that lies where some host has its manifest or its marketplace. Any other gives nil.
func Parse(file *text.File) *Manifest {
	if file == nil {
		return nil
	}
	return text.Derived(file, parse) // each part of a plugin asks for the same manifests
}

func parse(file *text.File) *Manifest {
	for _, h := range host.Packagers() {
		for _, format := range h.Packaging.Formats() {
			if !strings.HasSuffix(file.Path, "/"+format.Path) {
				continue
			}
			m := &Manifest{Document: jsondoc.Parse(file), Host: h, Format: format, Name: format.Path}
			m.Folder = path.Clean(strings.TrimSuffix(file.Path, format.Path))
			m.plugins = m.declarations()
			m.Faults = sync.OnceValue(m.findFaults)
			return m
		}
	}
	return nil
}

// IsMarketplace reports whether the manifest lists plugins, and is not that of one plugin.
func (m *Manifest) IsMarketplace() bool { return m.Name == m.Host.Packaging.Marketplace.Path }

// Entries lists a marketplace's entries, those of plugins that it fetches included.
func (m *Manifest) Entries() []*tree.Node {
	if !m.IsMarketplace() {
		return nil
	}
	return m.Root.Get("plugins").Elements()
}

// Declaration is what describes one plugin: a whole plugin manifest, or one entry of a marketplace.
type Declaration struct {
	In   *Manifest
	Node *tree.Node
	// Source is the path of an entry's plugin. It has no node in a plugin manifest.
	Source Path
	// Folder is the plugin's own, where its other paths start.
	Folder string
}

// Plugins lists the plugins that lie beside the manifest. Those that a marketplace fetches are left out.
func (m *Manifest) Plugins() []Declaration {
	if m == nil {
		return nil
	}
	return m.plugins
}

func (m *Manifest) declarations() []Declaration {
	if !m.IsMarketplace() {
		return []Declaration{{In: m, Node: m.Root, Folder: m.Folder}}
	}
	var found []Declaration
	for _, entry := range m.Entries() {
		if source, isLocal := m.localSource(entry); isLocal {
			found = append(found, Declaration{In: m, Node: entry, Source: source, Folder: source.Target()})
		}
	}
	return found
}

func (m *Manifest) localSource(entry *tree.Node) (Path, bool) {
	source := Path{Node: entry.Get("source"), Base: m.Folder}
	if source.Get("source").String() == "local" {
		source.Node = source.Get("path")
	}
	written := source.String()
	if !StartsHere(written) {
		source.Base = m.pluginRoot()
	}
	return source, written != "" && !strings.Contains(written, ":") && !path.IsAbs(written)
}

// pluginRoot is where a source that is a bare name starts.
func (m *Manifest) pluginRoot() string {
	return path.Join(m.Folder, m.Root.Get("metadata", "pluginRoot").String())
}

// Reaches reports whether a folder belongs to the plugin of one of a marketplace's entries. Of the marketplace's own
// folder, an entry has only its parts, and the neighbours of the skills that it lists.
func (m *Manifest) Reaches(folder string) bool {
	for _, entry := range m.Plugins() {
		if _, inside := pathkey.Within(entry.Folder, folder); !inside {
			continue
		}
		if !entry.IsShare() || folder == entry.Folder {
			return true
		}
		plugin := &Plugin{Host: m.Host, Folder: entry.Folder, Entries: []Declaration{entry}}
		isNeighbour := func(skill string) bool { return path.Dir(skill) == path.Dir(folder) }
		holdsIt := func(part host.Part) bool { return holds(plugin.Sources(part), folder) }
		listed := plugin.usable(entry, host.Skills)
		if slices.ContainsFunc(host.Parts, holdsIt) || slices.ContainsFunc(listed, isNeighbour) {
			return true
		}
	}
	return false
}

// StartsHere reports whether a path has the "./" that the hosts demand. A lone dot will do.
func StartsHere(written string) bool { return written == "." || strings.HasPrefix(written, "./") }

// Name is the plugin's name as written.
func (d Declaration) Name() string { return d.Node.Get("name").String() }

// IsEntry reports whether the declaration is an entry of a marketplace.
func (d Declaration) IsEntry() bool { return d.Source.Node != nil }

// IsShare reports whether the entry's plugin is the marketplace's own folder, which several entries can divide.
func (d Declaration) IsShare() bool { return d.IsEntry() && d.Folder == d.In.Folder }

// Listed gives the paths under a part's key, which holds one, a list, or for commands a map of sources.
func (d Declaration) Listed(part host.Part) []*tree.Node {
	value := d.Node.Get(string(part))
	if value.Is(tree.String) {
		return []*tree.Node{value}
	}
	listed := value.Strings()
	if part == host.Commands {
		for _, command := range value.Live() {
			if source := command.Value.Get("source"); source.Is(tree.String) {
				listed = append(listed, source)
			}
		}
	}
	return listed
}

// Path is a string that leads to a file or a folder.
type Path struct {
	*tree.Node
	// Base is where it starts.
	Base string
}

// Target is where the path leads.
func (p Path) Target() string { return path.Join(p.Base, p.Str) }

// IsURL reports whether the string is the address of something to download, as that of an MCP bundle may be.
func (p Path) IsURL() bool { return strings.Contains(p.Str, "://") }

// Paths lists each source and each path of skills, and any other string of a plugin that starts with "./".
func (m *Manifest) Paths() []Path {
	var paths []Path
	for _, plugin := range m.Plugins() {
		if plugin.IsEntry() {
			paths = append(paths, plugin.Source)
		}
		isSkill := map[*tree.Node]bool{}
		for _, node := range plugin.Listed(host.Skills) {
			isSkill[node] = node.Str != ""
		}
		plugin.Node.Walk(func(node *tree.Node) {
			if node != plugin.Source.Node && (isSkill[node] || strings.HasPrefix(node.String(), "./")) {
				paths = append(paths, Path{node, plugin.Folder})
			}
		})
	}
	return paths
}

// Spell is the path to write for a file or a folder.
func Spell(base, target string) string {
	if target == base {
		return "./"
	}
	return "./" + pathkey.Relative(base, target)
}
