package manifests

import (
	"od-lsp/core/manifest"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var invalidManifest = &diagnostics.Rule{
	Name:     "invalid-plugin-manifest",
	Severity: vocab.Error,
	Summary:  "A coding agent's `plugin.json` or `marketplace.json` is not strict JSON, or its `skills` is no path.",
	Why:      "Claude Code then loads none of the plugin's skills, and Codex fails to install it.",
	Bad:      example(manifest.ClaudePlugin, `{ "name": "harbour", }`),
	Good:     example(manifest.ClaudePlugin, `{ "name": "harbour" }`),
	Check: func(p *diagnostics.Pass) {
		for _, each := range p.Manifests() {
			// Where Open Design reads the file too, invalid-json speaks for it.
			if p.Plugin == nil || each.Name != manifest.ClaudePlugin {
				checkSyntax(p, each)
			}
		}
		for _, each := range understood(p) {
			checkSkillsType(p, each)
		}
	},
}

func checkSyntax(p *diagnostics.Pass, m *manifest.Manifest) {
	for _, problem := range m.Problems {
		// Claude Code skips a byte order mark, and what Codex does with one has not been observed.
		if m.File.Start() > 0 && problem.Span.End <= m.File.Start() {
			continue
		}
		p.ReportProblem(m.File, problem, m.Reader().Refusal)
		if problem.Remedy == "" {
			return // the parser is guessing from here on
		}
	}
}

func checkSkillsType(p *diagnostics.Pass, m *manifest.Manifest) {
	if !m.Reader().Strict {
		return
	}
	for _, plugin := range m.Plugins() {
		for _, item := range plugin.Node.Get("skills").Elements() {
			if item.Is(tree.Any &^ tree.String) {
				p.Report(item.Place, "an item of skills must be a path, and this is %s. %s",
					item.Kind.Describe(), m.Reader().Refusal)
			}
		}
	}
}
