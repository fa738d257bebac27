// Package plugin models how Open Design loads, validates and runs a plugin
// folder. It knows the folder's three manifests, and nothing of other assets.
package plugin

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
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

// Has reports whether the stage uses an atom.
func (s Stage) Has(atom string) bool {
	return slices.Contains(tree.Texts(s.Node.Get("atoms").Strings()), atom)
}

// Load merges a folder's manifests, as resolvePluginFolder does.
func Load(folder string, sidecar, claude *jsondoc.Document, skillFile *skill.Skill) *Plugin {
	p := &Plugin{Sidecar: sidecar, Claude: claude, Mismatches: schema.Check(sidecar.Root, vocab.Plugin, vocab.PluginLoader)}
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

// Inputs lists the names of the merged inputs.
func (p *Plugin) Inputs() []*tree.Node { return p.OD("inputs").Column("name") }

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

// IsPathLike reports whether an author means a file by what the host takes for a skill's id.
func IsPathLike(id string) bool { return strings.HasSuffix(id, ".md") || strings.HasPrefix(id, "./") }

// Queries lists the starting brief in each locale.
func (p *Plugin) Queries() []*tree.Node {
	var queries []*tree.Node
	p.OD("useCase", "query").Walk(func(node *tree.Node) {
		if node.Is(tree.String) && node.File != nil {
			queries = append(queries, node)
		}
	})
	return queries
}

// Placeholder is a {{name}} in a query.
type Placeholder struct {
	Name string
	// Place is the name, without braces.
	Place text.Place
}

// Anything with quotes, colons or nested braces in it is code, such as JSX, and no attempt at a placeholder.
var placeholderShape = regexp.MustCompile(`^\{\{\s*([^{}:"'\n]{1,80}?)\s*\}\}`)

// Placeholders finds the placeholders of a query, fillable or not.
func Placeholders(query *tree.Node) []Placeholder {
	source, locate := query.Str, query.Parts
	if query.Style != tree.Double { // a YAML block has no escapes, but loses its indent
		source = query.Text()
		locate = func(spans ...text.Span) (places []text.Place) {
			for _, span := range spans {
				places = append(places, query.File.Place(span.Shift(query.Span.Start)))
			}
			return places
		}
	}
	var spans []text.Span
	for start := range text.Occurrences(source, "{{") {
		if strings.HasPrefix(source[start:], "{{{") {
			start++
		}
		if match := placeholderShape.FindStringSubmatchIndex(source[start:min(len(source), start+400)]); match != nil {
			spans = append(spans, text.Span{Start: match[2], End: match[3]}.Shift(start))
		}
	}
	spans = slices.Compact(spans)
	placeholders := make([]Placeholder, len(spans))
	for i, place := range locate(spans...) {
		placeholders[i] = Placeholder{source[spans[i].Start:spans[i].End], place}
	}
	return placeholders
}

// LocalSkills lists the paths in od.context.skills that the host takes for files of the plugin.
func (p *Plugin) LocalSkills() []*tree.Node {
	var paths []*tree.Node
	for _, entry := range p.OD("context", "skills").Elements() {
		if isLocalSkill(entry) {
			paths = append(paths, entry.Get("path"))
		}
	}
	return paths
}

// isLocalSkill reports whether an entry of od.context.skills names a file, and not an installed skill.
func isLocalSkill(entry *tree.Node) bool {
	return js.Trim(entry.Get("ref").String()) == "" && strings.Contains(entry.Get("path").String(), "/")
}
