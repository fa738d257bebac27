package plugins

import (
	"od-lsp/core/english"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const signInToFiles = `"oauth": { "route": "mcp", "mcpServerId": "files" }`

var danglingOAuth = &diagnostics.Rule{
	Name:     "dangling-oauth",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "An OAuth surface names no declared connector or MCP server.",
	Why: "Open Design refuses to load the plugin. " +
		"When none is declared at all it lets any id pass, which is a warning.",
	Bad:  withKeys(surface(signInToFiles)),
	Good: withKeys(surface(signInToFiles), `"context": { "mcp": [{ "name": "files" }] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, signIn := range p.Plugin.DanglingSignIns() {
			if signIn.ID.String() != "" {
				reportUndeclared(p, signIn)
			} else if !mistyped(signIn.ID, tree.String) {
				p.Report(signIn.Route.Place, "this route has no %s, so Open Design rejects the plugin", signIn.Key)
			}
		}
	}),
}

func reportUndeclared(p *diagnostics.Pass, signIn plugin.SignIn) {
	id, at := signIn.ID.Str, signIn.ID.Content()
	consequence := "the user signs in to something that the plugin cannot use"
	if signIn.Refused() {
		consequence = "Open Design rejects the plugin"
	}
	declaration := appendTo(p, tree.NewMap().SetString("name", id), "context", "mcp")
	if signIn.Kind == vocab.ConnectorRef {
		declaration = appendTo(p, tree.NewMap().SetString("id", id), "connectors", "required")
	}
	near, question := diagnostics.DidYouMean(signIn.Kind, id, signIn.Declared)
	finding := p.Report(at, "no %s %s is declared, so %s%s", signIn.Kind, english.Quote(id), consequence, question)
	finding.ErrorIf(signIn.Refused())
	finding.SuggestName(at, near).Suggest("Declare the "+signIn.Kind.String(), declaration...)
}

var unknownStage = &diagnostics.Rule{
	Name:     "unknown-stage",
	Severity: vocab.Warning,
	Summary:  "A surface's trigger names no stage that will run.",
	Why: "The surface is never shown. " +
		"A trigger with only an atom is raised before all stages, since the host ignores the atom.",
	Bad:  withKeys(surface(`"trigger": { "stageId": "review" }`)),
	Good: withKeys(surface(`"trigger": { "stageId": "critique" }`)),
	Check: onPlugin(func(p *diagnostics.Pass) {
		stages := p.Plugin.Pipeline().IDs()
		runs := text.Set(stages)
		for _, surface := range p.Plugin.Surfaces() {
			trigger := surface.Get("trigger")
			id := trigger.Get("stageId")
			if id.Is(tree.String) && !runs[id.Str] && !misspelt(p, nil, "pipeline") {
				reportUnknownStage(p, id, stages)
			}
			if id == nil && trigger.Get("atom") != nil && !misspelt(p, trigger, "stageId") {
				p.Report(trigger.Key("atom").Place,
					"Open Design ignores a trigger's atom, so with no stageId this surface is shown before all stages")
			}
		}
	}),
}

func reportUnknownStage(p *diagnostics.Pass, id *tree.Node, stages []string) {
	near, question := diagnostics.DidYouMean(vocab.StageRef, id.Str, stages)
	if near == "" && len(stages) > 0 {
		question = "; the stages that run are " + english.Some(stages, 8)
	}
	p.Report(id.Content(), "no stage %s runs, so this surface is never shown%s", english.Quote(id.Str), question).
		SuggestName(id.Content(), near)
}
