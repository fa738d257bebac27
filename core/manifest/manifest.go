// Package manifest models the plugin manifests of the coding agents, as far as they decide which skills load.
// It knows one file, and nothing of the disk.
package manifest

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// The manifests, by their paths from the folder that they describe.
const (
	ClaudePlugin      = vocab.ClaudeFile
	ClaudeMarketplace = ".claude-plugin/marketplace.json"
	CodexPlugin       = ".codex-plugin/plugin.json"
)

// CodexSideFile lies beside a SKILL.md, and tells Codex how to show the skill and when to offer it.
const CodexSideFile = "agents/openai.yaml"

// Names lists the manifests.
func Names() []string { return []string{ClaudePlugin, ClaudeMarketplace, CodexPlugin} }

// IsFolder reports whether a name is that of a folder that holds manifests.
func IsFolder(name string) bool { return name == claudeCode.Folder || name == codex.Folder }

// IsManifest reports whether a path is that of a manifest.
func IsManifest(key string) bool { return slices.Contains(Names(), nameOf(key)) }

func nameOf(key string) string { return path.Join(path.Base(path.Dir(key)), path.Base(key)) }

// Manifest is a parsed plugin.json or marketplace.json.
type Manifest struct {
	*jsondoc.Document
	// Name is one of Names, and Folder is where its paths start.
	Name, Folder string
}

// Parse reads a file that lies at one of Names. A nil file gives a nil manifest.
func Parse(file *text.File) *Manifest {
	if file == nil {
		return nil
	}
	folder := path.Dir(path.Dir(file.Path))
	return &Manifest{Document: jsondoc.Parse(file), Name: nameOf(file.Path), Folder: folder}
}

// Plugin is a plugin.json, or one entry of a marketplace.
type Plugin struct {
	Node *tree.Node
	// Source is nil in a plugin.json.
	Source *tree.Node
	// Folder is where its paths start.
	Folder string
}

// Plugins lists the plugins that lie beside the manifest. Those that a marketplace fetches are left out.
func (m *Manifest) Plugins() []Plugin {
	if m == nil {
		return nil
	}
	if m.Name != ClaudeMarketplace {
		return []Plugin{{Node: m.Root, Folder: m.Folder}}
	}
	var plugins []Plugin
	for _, entry := range m.Root.Get("plugins").Elements() {
		source := entry.Get("source")
		if m.isLocal(source) {
			plugins = append(plugins, Plugin{Node: entry, Source: source, Folder: path.Join(m.Folder, source.Str)})
		}
	}
	return plugins
}

func (m *Manifest) isLocal(source *tree.Node) bool {
	written := source.String()
	if written == "" || strings.Contains(written, ":") || path.IsAbs(written) {
		return false
	}
	// Under this key a bare name starts elsewhere.
	return StartsHere(written) || m.Root.Get("metadata", "pluginRoot") == nil
}

// StartsHere reports whether a path has the "./" that the hosts demand. A lone dot will do.
func StartsHere(written string) bool { return written == "." || strings.HasPrefix(written, "./") }

// Name is what stands before the colon in the names of the plugin's skills.
func (p Plugin) Name() string { return p.Node.Get("name").String() }

// Skills lists the paths under the key skills, which holds one or a list.
func (p Plugin) Skills() []*tree.Node {
	skills := p.Node.Get("skills")
	if skills.Is(tree.String) {
		return []*tree.Node{skills}
	}
	return skills.Strings()
}

// Path is a string that leads to a file or a folder.
type Path struct {
	*tree.Node
	// Base is where it starts.
	Base string
}

// Target is where the path leads.
func (p Path) Target() string { return path.Join(p.Base, p.Str) }

// Paths lists each source and each path of skills, and any other string of a plugin that starts with "./".
func (m *Manifest) Paths() []Path {
	var paths []Path
	for _, plugin := range m.Plugins() {
		if plugin.Source != nil {
			paths = append(paths, Path{plugin.Source, m.Folder})
		}
		isSkill := map[*tree.Node]bool{}
		for _, node := range plugin.Skills() {
			isSkill[node] = node.Str != ""
		}
		plugin.Node.Walk(func(node *tree.Node) {
			if node != plugin.Source && (isSkill[node] || strings.HasPrefix(node.String(), "./")) {
				paths = append(paths, Path{node, plugin.Folder})
			}
		})
	}
	return paths
}
