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
	Summary: "A surface that asks the user to sign in names a connector or MCP server that the plugin does not " +
		"declare.",
	Why: "Open Design refuses to load the plugin. If the plugin declares none at all, Open Design accepts any id, " +
		"and the finding is a warning.",
	Bad:  withKeys(surface(signInToFiles)),
	Good: withKeys(surface(signInToFiles), `"context": { "mcp": [{ "name": "files" }] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, signIn := range p.Plugin.DanglingSignIns() {
			if signIn.ID.String() != "" {
				reportUndeclared(p, signIn)
			} else if !mistyped(signIn.ID, tree.String) {
				p.Report(signIn.Route.Place, "this OAuth route has no %q, so Open Design rejects the plugin. Add "+
					"that key", signIn.Key)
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
	finding := p.Report(at, "the plugin declares no %s called %s, so %s%s",
		signIn.Kind, english.Quote(id), consequence, question)
	finding.ErrorIf(signIn.Refused())
	finding.SuggestName(at, near).Suggest("Declare the "+signIn.Kind.String(), declaration...)
}

var unknownStage = &diagnostics.Rule{
	Name:     "unknown-stage",
	Severity: vocab.Warning,
	Summary:  "The trigger of a surface (a form or question for the user) names no stage that will run.",
	Why: "The surface is never shown. If a trigger has only an `atom`, the surface is shown before all stages, " +
		"because Open Design ignores that key.",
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
					`Open Design ignores "atom" in a trigger, so this surface is shown before all stages. Add a `+
						`"stageId" to say when to show it`)
			}
		}
	}),
}

func reportUnknownStage(p *diagnostics.Pass, id *tree.Node, stages []string) {
	near, question := diagnostics.DidYouMean(vocab.StageRef, id.Str, stages)
	if near == "" && len(stages) > 0 {
		question = "; the stages that run are " + english.Some(stages, 8)
	}
	p.Report(id.Content(), "no stage called %s runs, so the user is never shown this surface%s",
		english.Quote(id.Str), question).
		SuggestName(id.Content(), near)
}
