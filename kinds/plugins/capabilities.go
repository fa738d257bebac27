package plugins

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unknownCapability = &diagnostics.Rule{
	Name:     "unknown-capability",
	Severity: vocab.Warning,
	Summary:  "A capability (a permission that a plugin asks for) is not one that Open Design knows or can grant.",
	Why: "`od plugin validate` warns about it, and `od plugin trust` refuses to grant it. A plugin that is installed " +
		"from a local folder lists it as granted. One that is installed from GitHub, a URL or an untrusted " +
		"marketplace is refused each run that is not granted that exact string.",
	Bad:  diagnostics.Plugin(`"capabilities": ["fs:wirte"]`),
	Good: diagnostics.Plugin(`"capabilities": ["fs:write"]`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		known := append(vocab.Names(vocab.Capabilities), p.Config.ExtraCapabilities()...)
		list := p.Plugin.OD("capabilities")
		for _, capability := range list.Strings() {
			if !slices.Contains(known, capability.Str) {
				checkCapability(p, list, capability, known)
			}
		}
	}),
}

func checkCapability(p *diagnostics.Pass, list, capability *tree.Node, known []string) {
	const removal = "Remove from od.capabilities"
	name := english.Quote(capability.Str)
	if id, found := strings.CutPrefix(capability.Str, vocab.ConnectorPrefix); found && id != "" {
		if !vocab.GrantableConnector.Fits(id) {
			p.Report(capability.Content(), `"od plugin trust" cannot grant the capability %s, because a connector's `+
				"id must be %s",
				name, vocab.GrantableConnector.Describe)
		}
		return
	}
	if scope, _, _ := strings.Cut(capability.Str, ":"); scope == "mcp" || scope == "genui" || scope == "pipeline" {
		finding := p.Report(capability.Place, `"od plugin validate" warns about the capability %s. Open Design works `+
			"out by itself what MCP servers, surfaces and stages need, so remove this entry", name)
		suggestRemoval(p, finding.OnceFor("implied"), removal, list, capability)
		return
	}
	near, question := nearestCapability(capability.Str, known), ""
	if near != "" {
		question = "; did you mean " + english.Quote(near) + "?"
	}
	finding := p.Report(capability.Content(), `Open Design does not know the capability %s, so it allows nothing `+
		`and "od plugin validate" warns. A user who installs the plugin from an untrusted source must still grant it `+
		"for each run%s",
		name, question)
	if near != "" {
		finding.SuggestName(capability.Content(), near)
		return
	}
	suggestRemoval(p, finding.OnceFor("unknown"), removal, list, capability)
}

// nearestCapability is the capability that a text is a slip for, or empty. A connector's id is kept as it is written.
func nearestCapability(written string, known []string) string {
	scope, id, _ := strings.Cut(written, ":")
	_, meansConnector := english.Nearest(scope+":", []string{vocab.ConnectorPrefix})
	if meansConnector && vocab.GrantableConnector.Fits(id) {
		return vocab.ConnectorPrefix + id
	}
	near, _ := english.NearestLoosely(written, known)
	return near
}

const needsGitHub = `"connectors": { "required": [{ "id": "github" }] }`

var missingCapability = &diagnostics.Rule{
	Name:     "missing-capability",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary: "A plugin has a custom component or a required connector, but does not declare the capability that it " +
		"needs.",
	Why: "For a component, `od plugin validate` fails. For a connector, `od plugin doctor` only warns, and so " +
		"does this rule.",
	Bad:  withKeys(needsGitHub),
	Good: withKeys(needsGitHub, `"capabilities": ["connector:github"]`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, key := range p.Plugin.UngrantedComponents() {
			finding := p.Report(key.Place, "a custom component needs the capability %q, so the plugin fails Open "+
				`Design's validation. Add the capability to "od.capabilities"`, vocab.ComponentCapability)
			suggestCapability(p, finding, vocab.ComponentCapability)
		}
		declared := p.Plugin.DeclaredCapabilities()
		for _, written := range p.Plugin.OD("capabilities").Strings() {
			declared[nearestCapability(written.Str, nil)] = true // the slip is a finding already
		}
		for _, id := range p.Plugin.OD("connectors", "required").Column("id") {
			capability := vocab.ConnectorPrefix + id.Str
			if id.Str == "" || declared[capability] {
				continue
			}
			finding := p.Report(id.Content(), `"od.capabilities" does not list "%s", so "od plugin doctor" warns `+
				"about this connector. Add the capability to that list", capability)
			suggestCapability(p, finding.As(vocab.Warning), capability)
		}
	}),
}

// suggestCapability is never a safe fix: a capability is a permission, so adding one is the author's decision.
func suggestCapability(p *diagnostics.Pass, finding *diagnostics.Finding, capability string) {
	finding.OnceFor(capability)
	finding.Suggest("Declare "+capability, appendTo(p, tree.NewString(capability), "capabilities")...)
}
