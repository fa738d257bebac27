package plugin

import (
	"slices"
	"strings"

	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Each function here lists the offenders against one of the host's rules, so
// that the verdict and the findings cannot disagree.

// Refuses reports whether the host's schema rejects the manifest for a mismatch.
func (p *Plugin) Refuses(m schema.Mismatch) bool {
	if !breaksOneShape(m) {
		return m.Fatal()
	}
	return slices.ContainsFunc(p.Mismatches, func(other schema.Mismatch) bool {
		return other.Node != m.Node && breaksOneShape(other)
	})
}

// breaksOneShape is about designSystem, which is a union of two shapes.
// Each ignores one of these keys, so it takes both to fail.
func breaksOneShape(m schema.Mismatch) bool {
	path := m.Path()
	inUnion := path == "od.context.designSystem.path" || path == "od.context.designSystem.primary"
	return inUnion && m.Trouble == schema.WrongType
}

// EndlessStages lists the stages that repeat with no until.
func (p *Plugin) EndlessStages() []Stage {
	return slices.DeleteFunc(slices.Clone(p.Stages), func(s Stage) bool { return !s.Repeats() || s.Until != nil })
}

// SignIn is a surface's link to a connector or an MCP server.
type SignIn struct {
	Route *tree.Node
	// Key should hold the id, which is nil if it is absent. Declared is what the plugin offers.
	Key      string
	ID       *tree.Node
	Kind     vocab.Ref
	Declared []string
}

// Refused reports whether the host rejects the plugin. With nothing declared, any id passes.
func (s SignIn) Refused() bool { return s.ID.String() == "" || len(s.Declared) > 0 }

// DanglingSignIns lists the OAuth blocks whose id is missing or not declared.
func (p *Plugin) DanglingSignIns() []SignIn {
	routes := map[string]SignIn{
		"connector": {Key: "connectorId", Kind: vocab.ConnectorRef, Declared: tree.Texts(p.Connectors())},
		"mcp":       {Key: "mcpServerId", Kind: vocab.ServerRef, Declared: tree.Texts(p.Servers())},
	}
	declared := map[string]map[string]bool{}
	for route, signIn := range routes {
		declared[route] = text.Set(signIn.Declared)
	}
	var dangling []SignIn
	for _, surface := range p.Surfaces() {
		route := surface.Get("oauth", "route")
		signIn, needsID := routes[route.String()]
		if !needsID {
			continue
		}
		signIn.Route, signIn.ID = route, surface.Get("oauth", signIn.Key)
		if !declared[route.Str][signIn.ID.String()] {
			dangling = append(dangling, signIn)
		}
	}
	return dangling
}

// UnknownAtoms lists the atoms that are neither built in nor among the extra ones.
func (p *Plugin) UnknownAtoms(extra []string) []*tree.Node {
	atoms := p.OD("context", "atoms").Strings()
	for _, stage := range p.Stages {
		atoms = append(atoms, stage.Node.Get("atoms").Strings()...)
	}
	return slices.DeleteFunc(atoms, func(atom *tree.Node) bool {
		_, known := vocab.FindAtom(atom.Str)
		return known || slices.Contains(extra, atom.Str)
	})
}

// UnparsableStages lists the stages whose until the host refuses.
func (p *Plugin) UnparsableStages() []Stage {
	parses := func(s Stage) bool { return s.Until == nil || s.Until.Fault == nil }
	return slices.DeleteFunc(slices.Clone(p.Stages), parses)
}

// UngrantedComponents lists the component keys of surfaces, if the plugin lacks the capability for them.
func (p *Plugin) UngrantedComponents() []*tree.Node {
	if p.DeclaredCapabilities()[vocab.ComponentCapability] {
		return nil
	}
	var keys []*tree.Node
	for _, surface := range p.Surfaces() {
		if surface.Get("component").Is(tree.Map) {
			keys = append(keys, surface.Key("component"))
		}
	}
	return keys
}

// EscapingComponents lists the component paths that hold two dots anywhere.
func (p *Plugin) EscapingComponents() []*tree.Node {
	var paths []*tree.Node
	for _, surface := range p.Surfaces() {
		if path := surface.Get("component", "path"); strings.Contains(path.String(), "..") {
			paths = append(paths, path)
		}
	}
	return paths
}

// Refusal says why the folder does not load, or is empty.
func (p *Plugin) Refusal() string {
	switch {
	case !p.Sidecar.Valid():
		return vocab.PluginFile + " is not valid JSON"
	case slices.ContainsFunc(p.Mismatches, p.Refuses):
		return vocab.PluginFile + " has a missing or invalid value"
	case p.Skill != nil && p.Skill.Crash != nil:
		return "Open Design fails to read the frontmatter of " + vocab.SkillFile
	case len(p.EndlessStages()) > 0:
		return `a stage repeats but has no "until" condition`
	case slices.ContainsFunc(p.DanglingSignIns(), SignIn.Refused):
		return "an OAuth surface names no declared connector or MCP server"
	}
	return ""
}

// Objection says why `od plugin validate` fails a folder that loads, or is empty.
func (p *Plugin) Objection(extraAtoms []string) string {
	switch {
	case len(p.UnknownAtoms(extraAtoms)) > 0:
		return "it names an atom (built-in step) that does not exist"
	case len(p.UnparsableStages()) > 0:
		return `an "until" condition cannot be parsed`
	case len(p.UngrantedComponents()) > 0:
		return "a custom component's capability is not declared"
	case len(p.EscapingComponents()) > 0:
		return "a component's path points outside the plugin's folder"
	}
	return ""
}
