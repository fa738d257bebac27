// Package plugin models how Open Design loads, validates and runs a plugin
// folder. It knows the folder's three manifests, and nothing of other assets.
package plugin

import (
	"slices"
	"strings"
	"sync"

	"od-lsp/core/frontmatter"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/until"
	"od-lsp/core/vocab"
)

// Plugin is a folder with an open-design.json.
type Plugin struct {
	Sidecar *jsondoc.Document
	// Claude and Skill are the lower layers. Either may be nil.
	Claude *jsondoc.Document
	Skill  *frontmatter.Reading
	// Mismatches compares the sidecar with the schema.
	Mismatches []schema.Mismatch
	// Manifest is the merged result. Each value keeps the place that supplied it.
	Manifest *tree.Node
	// Stages are those that the author declared.
	Stages []Stage
	// supplied is suppliedSpans, worked out when first asked for.
	supplied func() map[*text.File][]text.Span
}

// Stage is one declared stage.
type Stage struct {
	Node *tree.Node
	// Until is nil when the key is absent or empty.
	Until *until.Expression
}

// ID is the stage's name.
func (s Stage) ID() string { return s.Node.Get("id").String() }

// Repeats reports whether the stage runs more than once.
func (s Stage) Repeats() bool { return s.Node.Get("repeat").IsTrue() }

// Atoms lists the steps that the stage uses.
func (s Stage) Atoms() []string { return tree.Texts(s.Node.Get("atoms").Strings()) }

// Has reports whether the stage uses an atom.
func (s Stage) Has(atom string) bool { return slices.Contains(s.Atoms(), atom) }

// Load merges a folder's manifests, as resolvePluginFolder does.
func Load(folder string, sidecar, claude *jsondoc.Document, skillFile *skill.Skill) *Plugin {
	p := &Plugin{Sidecar: sidecar, Claude: claude}
	p.Mismatches = schema.Check(sidecar.Root, vocab.Plugin, vocab.PluginLoader)
	p.supplied = sync.OnceValue(p.suppliedSpans)
	layers := []*tree.Node{withDefaults(sidecar.Root)}
	if skillFile != nil {
		p.Skill = skillFile.PluginLines()
		layers = append(layers, adaptSkill(p.Skill, strings.ToLower(folder)))
	}
	if claude != nil {
		layers = append(layers, adaptClaude(claude, strings.ToLower(folder)))
	}
	p.Manifest = merge(layers)
	for _, node := range p.OD("pipeline", "stages").Elements() {
		stage := Stage{Node: node}
		if source := node.Get("until").String(); source != "" {
			stage.Until = until.Parse(source)
		}
		p.Stages = append(p.Stages, stage)
	}
	return p
}

// OD is a value under od in the merged manifest.
func (p *Plugin) OD(keys ...string) *tree.Node { return p.Manifest.Get("od").Get(keys...) }

// ID is the name under which the plugin is installed.
func (p *Plugin) ID() string { return strings.ToLower(p.Manifest.Get("name").String()) }

// NamePlace is where a finding about the plugin as a whole goes.
func (p *Plugin) NamePlace() text.Place {
	if name := p.Sidecar.Root.Get("name"); name.Is(tree.Any) {
		return name.Place
	}
	return p.Sidecar.File.FirstLine()
}

// Surfaces lists the declared questions to the user.
func (p *Plugin) Surfaces() []*tree.Node { return p.OD("genui", "surfaces").Elements() }

// Connectors lists the ids of the required and the optional connectors.
func (p *Plugin) Connectors() []*tree.Node {
	return append(p.OD("connectors", "required").Column("id"), p.OD("connectors", "optional").Column("id")...)
}

// Servers lists the names of the MCP servers.
func (p *Plugin) Servers() []*tree.Node { return p.OD("context", "mcp").Column("name") }

// DeclaredCapabilities is the set that od.capabilities lists.
func (p *Plugin) DeclaredCapabilities() map[string]bool {
	return text.Set(tree.Texts(p.OD("capabilities").Strings()))
}
