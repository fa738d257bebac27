package plugins

import (
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/plugin"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

const asksForVenue = `"useCase": { "query": "A menu for {{venue}}." }`

var unknownPlaceholder = &diagnostics.Rule{
	Name:     "unknown-placeholder",
	Severity: vocab.Warning,
	Summary:  "A `{{placeholder}}` in the query is never filled.",
	Why: "If no input has that name, or the name has characters that Open Design does not allow, the user's prompt " +
		"keeps the placeholder with its braces.",
	Bad:  withKeys(asksForVenue),
	Good: withKeys(asksForVenue, input(`"name": "venue"`)),
	Check: onPlugin(func(p *diagnostics.Pass) {
		if misspelt(p, nil, "inputs") {
			return
		}
		inputs := tree.Texts(p.Plugin.Inputs())
		names, places := unfilledPlaceholders(p)
		for _, name := range names {
			reportPlaceholder(p, name, places[name], inputs)
		}
	}),
}

// unfilledPlaceholders groups them by name: one name is one mistake, however many locales repeat it.
func unfilledPlaceholders(p *diagnostics.Pass) (names []string, places map[string][]text.Place) {
	declared := text.Set(tree.Texts(p.Plugin.Inputs()))
	places = map[string][]text.Place{}
	for _, ref := range p.Refs {
		if ref.Kind != vocab.InputRef || ref.Declares || declared[ref.Name] && vocab.InputName.Fits(ref.Name) {
			continue
		}
		if places[ref.Name] == nil {
			names = append(names, ref.Name)
		}
		places[ref.Name] = append(places[ref.Name], ref.Place)
	}
	return names, places
}

func reportPlaceholder(p *diagnostics.Pass, name string, places []text.Place, inputs []string) {
	const mostRelated = 20
	if !vocab.InputName.Fits(name) {
		p.Report(places[0], `Open Design never fills "{{%s}}", because a placeholder's name must be %s`,
			name, vocab.InputName.Describe)
		return
	}
	near, question := diagnostics.DidYouMean(vocab.InputRef, name, inputs)
	finding := p.Report(places[0], `the plugin has no input called %s, so "{{%s}}" stays in the user's prompt as it `+
		"is written%s",
		english.Quote(name), name, question)
	for _, place := range places[1:min(len(places), 1+mostRelated)] {
		finding.See(place, "also here")
	}
	if vocab.InputName.Fits(near) {
		var renames []text.Edit
		for _, place := range places {
			renames = append(renames, place.Replace(near))
		}
		finding.Suggest("Change to "+english.Quote(near), renames...)
	}
	declaration := tree.NewMap().SetString("name", name).SetString("type", "string")
	finding.Suggest("Declare the input "+english.Quote(name), appendTo(p, declaration, "inputs")...)
}

var unfillableInput = &diagnostics.Rule{
	Name:     "unfillable-input",
	Severity: vocab.Warning,
	Summary:  "A required input has no default, and no `{{placeholder}}` in the query.",
	Why: "Open Design's home screen shows no form: a user fills in an input by editing its placeholder in the " +
		"prompt. Without a placeholder or a default, the plugin cannot be started from that screen.",
	Bad:  withKeys(`"useCase": { "query": "A menu." }`, input(`"name": "venue", "required": true`)),
	Good: withKeys(asksForVenue, input(`"name": "venue", "required": true`)),
	Check: onPlugin(func(p *diagnostics.Pass) {
		if !p.Plugin.InGallery() || misspelt(p, nil, "useCase") || misspelt(p, nil, "query") {
			return
		}
		unfilled, _ := unfilledPlaceholders(p)
		for _, input := range p.Plugin.UnfillableInputs() {
			name := input.Get("name")
			if _, hasSlip := english.Nearest(name.Str, unfilled); hasSlip || misspelt(p, input, "default") {
				continue
			}
			p.Report(name.Content(), `the input %s is required, but has no default and no "{{%s}}" in the query, so `+
				`a user cannot start this plugin from Open Design's home screen. Add a "default", or add the `+
				`placeholder to "od.useCase.query"`, english.Quote(name.Str), english.Shorten(name.Str, 60)).
				OnceFor("unfillable")
		}
	}),
}

const paperSize = `"name": "size", "type": "select", "options": ["A4", "A5"]`

var selectOptions = &diagnostics.Rule{
	Name:     "select-options",
	Severity: vocab.Warning,
	Summary:  "An input of type `select` has no options, or a default that is not among them.",
	Why:      "Open Design checks neither, so a run can start with a value that the plugin does not offer.",
	Bad:      withKeys(input(paperSize + `, "default": "A3"`)),
	Good:     withKeys(input(paperSize + `, "default": "A4"`)),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, input := range p.Plugin.OD("inputs").Elements() {
			if input.Get("type").String() == "select" && input.Get("name").Is(tree.String) {
				checkSelect(p, input)
			}
		}
	}),
}

func checkSelect(p *diagnostics.Pass, input *tree.Node) {
	name, options, chosen := input.Get("name"), input.Get("options"), input.Get("default")
	choices := tree.Texts(options.Strings())
	if misspelt(p, input, "options") || mistyped(options, tree.List) || len(choices) < len(options.Elements()) {
		return
	}
	if len(choices) == 0 {
		p.Report(name.Content(), `the input %s has the type "select" but no options, so the user has nothing to `+
			`choose from. List the choices under "options"`, english.Quote(name.Str))
		return
	}
	if !chosen.Is(tree.String|tree.Number|tree.Bool) || chosen.Str == "" || slices.Contains(choices, chosen.Str) {
		return
	}
	finding := p.Report(chosen.Place, "the default %s is not among the options of the input %s, so a run can start "+
		"with a value that the plugin does not offer. Use one of the options",
		english.Quote(chosen.Str), english.Quote(name.Str))
	if near, found := english.Nearest(chosen.Str, choices); found && chosen.File == p.Plugin.Sidecar.File {
		finding.Suggest("Change to "+english.Quote(near), chosen.Replace(tree.NewString(near).JSON("")))
	}
}

var defaultType = &diagnostics.Rule{
	Name:     "default-type",
	Severity: vocab.Warning,
	Summary:  "An input's default is not of the input's type.",
	Why: "Open Design never checks or converts a default, so the run gets the value as it is written. A number as " +
		"the default of a text input does no harm, and is not reported.",
	Bad:  withKeys(input(`"name": "pages", "type": "number", "default": "two"`)),
	Good: withKeys(input(`"name": "pages", "type": "number", "default": 2`)),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, input := range p.Plugin.OD("inputs").Elements() {
			checkDefault(p, input)
		}
	}),
}

func checkDefault(p *diagnostics.Pass, input *tree.Node) {
	value := plugin.Default(input)
	accepted, wanted := tree.String|tree.Number|tree.Bool, "text"
	switch input.Get("type").String() {
	case "number":
		accepted, wanted = tree.Number, "a number"
	case "boolean":
		accepted, wanted = tree.Bool, "true or false"
	case "string", "text", "select":
	default:
		return // with no type, or a file's, there is nothing to hold it to
	}
	if !mistyped(value, accepted) || value.File != p.Plugin.Sidecar.File && !value.Is(tree.String) {
		return // in a SKILL.md an empty key reads as a map, which the author did not write
	}
	finding := p.Report(value.Place, "the default of the input %s is not %s, and Open Design passes it to the run "+
		"without converting it",
		english.Quote(input.Get("name").String()), wanted)
	if meant := unquoted(value, accepted); meant != "" {
		finding.Suggest("Write "+meant, value.Replace(meant))
	}
}

// unquoted spells the number or boolean that a string holds, or is empty.
func unquoted(value *tree.Node, kind tree.Kind) string {
	word := js.Lowered(value.String())
	if kind == tree.Bool && (word == "true" || word == "false") {
		return word
	}
	if number, finite := js.Number(word); kind == tree.Number && finite && word != "" {
		return js.FormatNumber(number)
	}
	return ""
}
