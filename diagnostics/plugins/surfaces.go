package plugins

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unknownCapability = &diagnostics.Rule{
	Name:     "unknown-capability",
	Severity: vocab.Warning,
	Summary:  "A capability is not one that the host knows or can grant.",
	Why:      "The validator warns, and a restricted install is refused until that exact string is granted.",
	Bad:      diagnostics.Plugin(`"capabilities": ["fs:wirte"]`),
	Good:     diagnostics.Plugin(`"capabilities": ["fs:write"]`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		list := p.Plugin.OD("capabilities")
		known := append(vocab.Names(vocab.Capabilities), p.Config.ExtraCapabilities()...)
		for _, capability := range list.Strings() {
			scope, name, _ := strings.Cut(capability.Str, ":")
			switch {
			case slices.Contains(known, capability.Str):
			case scope+":" == vocab.ConnectorPrefix && name != "":
				if !vocab.GrantableConnector.Fits(name) {
					p.Report(capability.Content(), "no user can grant %s: a connector's id must be %s", english.Quote(capability.Str), vocab.GrantableConnector.Describe)
				}
			case scope == "mcp" || scope == "genui" || scope == "pipeline":
				finding := p.Report(capability.Place, "Open Design's validator warns about %s; it works out what servers, surfaces and stages need by itself", english.Quote(capability.Str))
				if p.Plugin.Sidecar.Valid() {
					finding.OfferChange(false, "Remove it", func() text.Change { return text.Change{Edits: []text.Edit{jsondoc.Remove(list, capability)}} })
				}
			default:
				near, question := diagnostics.DidYouMean(vocab.CapabilityRef, capability.Str, known)
				p.Report(capability.Content(), "Open Design knows no capability %s, so it grants nothing%s", english.Quote(capability.Str), question).
					SuggestName(capability.Content(), near)
			}
		}
	}),
}

var missingCapability = &diagnostics.Rule{
	Name:     "missing-capability",
	Severity: vocab.Error,
	Summary:  "A custom component or a required connector lacks its capability.",
	Why:      "Validation fails for a component. For a connector the doctor only warns, and so does this rule.",
	Bad:      diagnostics.Plugin(`"connectors": { "required": [{ "id": "github" }] }`),
	Good:     diagnostics.Plugin(`"connectors": { "required": [{ "id": "github" }] }, "capabilities": ["connector:github"]`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		// A capability is a permission, so adding one is the author's decision.
		declare := func(finding *diagnostics.Finding, capability string) {
			finding.Suggest("Declare "+capability, appendTo(p, tree.NewString(capability), "capabilities")...)
		}
		for _, key := range p.Plugin.UngrantedComponents() {
			declare(p.Report(key.Place, "a component needs %s in od.capabilities, or Open Design fails the plugin in validation", vocab.ComponentCapability), vocab.ComponentCapability)
		}
		declared := p.Plugin.DeclaredCapabilities()
		for _, id := range p.Plugin.OD("connectors", "required").Column("id") {
			if capability := vocab.ConnectorPrefix + id.Str; id.Str != "" && !declared[capability] {
				declare(p.Report(id.Content(), "od.capabilities does not list %s, so Open Design's doctor warns about this connector", capability).As(vocab.Warning), capability)
			}
		}
	}),
}

var danglingOAuth = &diagnostics.Rule{
	Name:     "dangling-oauth",
	Severity: vocab.Error,
	Summary:  "An OAuth surface names no declared connector or MCP server.",
	Why:      "Open Design refuses to load the plugin. When none is declared at all it lets any id pass, which is a warning.",
	Bad:      diagnostics.Plugin(withSurface(`"oauth": { "route": "mcp", "mcpServerId": "files" }`)),
	Good:     diagnostics.Plugin(withSurface(`"oauth": { "route": "mcp", "mcpServerId": "files" }`) + ",\n  " + `"context": { "mcp": [{ "name": "files" }] }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, signIn := range p.Plugin.DanglingSignIns() {
			id := signIn.ID.String()
			if id == "" {
				if !signIn.ID.Is(tree.Any &^ tree.String) {
					p.Report(signIn.Route.Place, "this route has no %s, so Open Design rejects the plugin", signIn.Key)
				}
				continue
			}
			consequence := "the user signs in to something that the plugin cannot use"
			if signIn.Refused() {
				consequence = "Open Design rejects the plugin"
			}
			near, question := diagnostics.DidYouMean(signIn.Kind, id, signIn.Declared)
			declaration := appendTo(p, tree.NewMap().SetString("name", id), "context", "mcp")
			if signIn.Kind == vocab.ConnectorRef {
				declaration = appendTo(p, tree.NewMap().SetString("id", id), "connectors", "required")
			}
			p.Report(signIn.ID.Content(), "no %s %s is declared, so %s%s", signIn.Kind, english.Quote(id), consequence, question).ErrorIf(signIn.Refused()).
				SuggestName(signIn.ID.Content(), near).Suggest("Declare the "+signIn.Kind.String(), declaration...)
		}
	}),
}

var unknownStage = &diagnostics.Rule{
	Name:     "unknown-stage",
	Severity: vocab.Warning,
	Summary:  "A surface's trigger names no stage that will run.",
	Why:      "The surface is never shown. A trigger with only an atom is raised before all stages, since the host ignores the atom.",
	Bad:      diagnostics.Plugin(withSurface(`"trigger": { "stageId": "review" }`)),
	Good:     diagnostics.Plugin(withSurface(`"trigger": { "stageId": "critique" }`)),
	Check: onPlugin(func(p *diagnostics.Pass) {
		stages := p.Plugin.Pipeline().IDs()
		runs := text.Set(stages)
		for _, surface := range p.Plugin.Surfaces() {
			trigger := surface.Get("trigger")
			if id := trigger.Get("stageId"); id.Is(tree.String) && !runs[id.Str] && !misspelt(p, nil, "pipeline") {
				near, question := diagnostics.DidYouMean(vocab.StageRef, id.Str, stages)
				if near == "" && len(stages) > 0 {
					question = "; the stages that run are " + english.Some(stages, 8)
				}
				p.Report(id.Content(), "no stage %s runs, so this surface is never shown%s", english.Quote(id.Str), question).SuggestName(id.Content(), near)
			} else if id == nil && trigger.Get("atom") != nil && !misspelt(p, trigger, "stageId") {
				p.Report(trigger.Key("atom").Place, "Open Design ignores a trigger's atom, so with no stageId this surface is shown before all stages")
			}
		}
	}),
}

var unknownPlaceholder = &diagnostics.Rule{
	Name:     "unknown-placeholder",
	Severity: vocab.Warning,
	Summary:  "A `{{placeholder}}` in the query is never filled.",
	Why:      "With no input of that name, or with a name that the host's pattern does not match, the user's brief keeps the braces.",
	Bad:      diagnostics.Plugin(`"useCase": { "query": "A menu for {{venue}}." }`),
	Good:     diagnostics.Plugin(`"useCase": { "query": "A menu for {{venue}}." }, "inputs": [{ "name": "venue" }]`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		inputs := tree.Texts(p.Plugin.Inputs())
		declared := text.Set(inputs)
		// One name is one mistake, however many locales repeat it.
		uses := map[string][]text.Place{}
		var names []string
		for _, ref := range p.Refs {
			if ref.Kind == vocab.InputRef && !ref.Declares && (!vocab.InputName.Fits(ref.Name) || !declared[ref.Name]) {
				if uses[ref.Name] = append(uses[ref.Name], ref.Place); len(uses[ref.Name]) == 1 {
					names = append(names, ref.Name)
				}
			}
		}
		if !misspelt(p, nil, "inputs") {
			for _, name := range names {
				reportPlaceholder(p, name, uses[name], inputs)
			}
		}
	}),
}

func reportPlaceholder(p *diagnostics.Pass, name string, places []text.Place, inputs []string) {
	if !vocab.InputName.Fits(name) {
		p.Report(places[0], "Open Design never fills {{%s}}: a placeholder's name must be %s", name, vocab.InputName.Describe)
		return
	}
	near, question := diagnostics.DidYouMean(vocab.InputRef, name, inputs)
	finding := p.Report(places[0], "there is no input %s, so the brief keeps {{%s}} as typed%s", english.Quote(name), name, question)
	var renames []text.Edit
	for i, place := range places {
		if renames = append(renames, place.Replace(near)); i > 0 && i <= 20 {
			finding.See(place, "also here")
		}
	}
	if vocab.InputName.Fits(near) {
		finding.Suggest("Change to "+english.Quote(near), renames...)
	}
	finding.Suggest("Declare the input "+english.Quote(name), appendTo(p, tree.NewMap().SetString("name", name).SetString("type", "string"), "inputs")...)
}

var selectOptions = &diagnostics.Rule{
	Name:     "select-options",
	Severity: vocab.Warning,
	Summary:  "A select has no options, or a default that is not among them.",
	Why:      "Open Design checks neither, so the user gets an empty list, or a value that they cannot pick again.",
	Bad:      diagnostics.Plugin(`"inputs": [{ "name": "size", "type": "select", "options": ["A4", "A5"], "default": "A3" }]`),
	Good:     diagnostics.Plugin(`"inputs": [{ "name": "size", "type": "select", "options": ["A4", "A5"], "default": "A4" }]`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, input := range p.Plugin.OD("inputs").Elements() {
			name, options, chosen := input.Get("name"), input.Get("options"), input.Get("default")
			if input.Get("type").String() != "select" || !name.Is(tree.String) || misspelt(p, input, "options") || len(options.Strings()) < len(options.Elements()) {
				continue
			}
			choices := tree.Texts(options.Strings())
			if len(choices) == 0 && !options.Is(tree.Any&^tree.List) {
				p.Report(name.Content(), "the select %s has no options, so the user has nothing to pick", english.Quote(name.Str))
			} else if len(choices) > 0 && chosen.Is(tree.String|tree.Number|tree.Bool) && chosen.Str != "" && !slices.Contains(choices, chosen.Str) {
				finding := p.Report(chosen.Place, "the default %s is not among the options of %s", english.Quote(chosen.Str), english.Quote(name.Str))
				if near, found := english.Nearest(chosen.Str, choices); found && chosen.File == p.Plugin.Sidecar.File {
					finding.Suggest("Change to "+english.Quote(near), chosen.Replace(tree.NewString(near).JSON("")))
				}
			}
		}
	}),
}
