package manifests

import (
	"od-lsp/core/manifest"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var invalidManifest = &diagnostics.Rule{
	Name:     "invalid-plugin-manifest",
	Severity: vocab.Error,
	Also:     alsoWarning,
	Summary:  "A coding agent's manifest or marketplace is not strict JSON, or has a value that it refuses.",
	Why: "The host then loads no part of the plugin. A key that the host only ignores, such as a malformed `author`, " +
		"is a warning, and so is any such mistake in an Open Design plugin, which still loads there. An unknown key " +
		"is reported only if it looks like a typo of a known one.",
	Bad:  example(claudeManifest, `{ "name": "harbour", "version": 1.0 }`),
	Good: example(claudeManifest, `{ "name": "harbour", "version": "1.0" }`),
	Check: func(p *diagnostics.Pass) {
		for _, fault := range faultsOf(p.Asset, manifest.BadSyntax, manifest.BadManifest) {
			isOpenDesigns := p.Plugin != nil && fault.File == p.Files[vocab.ClaudeFile]
			if isOpenDesigns && fault.Cause == manifest.BadSyntax {
				continue // invalid-json reports it
			}
			reportFault(p, fault).ErrorIf(fault.Fatal && !isOpenDesigns)
		}
	},
}

func withServers(servers string) diagnostics.Example {
	return pluginWith(".mcp.json", `{ "mcpServers": { `+servers+" } }\n")
}

var invalidServer = &diagnostics.Rule{
	Name:     "invalid-mcp-server",
	Severity: vocab.Warning,
	Also:     alsoError,
	Summary:  "A host does not start one of a plugin's MCP servers.",
	Why: "In `.mcp.json`, Claude Code skips a malformed server, and a key such as `servers` in place of `mcpServers` " +
		"loses them all. A malformed server in `plugin.json` itself loses the whole plugin, which is an error. " +
		"A `.mcp.json` outside a plugin is not checked.",
	Bad:   withServers(`"tides": { "url": "https://example.com/mcp" }`),
	Good:  withServers(`"tides": { "url": "https://example.com/mcp", "type": "http" }`),
	Check: func(p *diagnostics.Pass) { reportFaults(p, faultsOf(p.Asset, manifest.BadServer)) },
}
