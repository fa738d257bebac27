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
	Why: "With no input of that name, or with a name that the host's pattern does not match, " +
		"the user's brief keeps the braces.",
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
		p.Report(places[0], "Open Design never fills {{%s}}: a placeholder's name must be %s",
			name, vocab.InputName.Describe)
		return
	}
	near, question := diagnostics.DidYouMean(vocab.InputRef, name, inputs)
	finding := p.Report(places[0], "there is no input %s, so the brief keeps {{%s}} as typed%s",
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
	Why: "The home screen shows no form: a user gives an input by editing its place in the brief. " +
		"Without one the plugin cannot be started from there.",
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
			p.Report(name.Content(), "the input %s is required, and has neither a default nor a {{%s}} in the query, "+
				"so the home screen cannot start this plugin", english.Quote(name.Str), english.Shorten(name.Str, 60)).
				OnceFor("unfillable")
		}
	}),
}

const paperSize = `"name": "size", "type": "select", "options": ["A4", "A5"]`

var selectOptions = &diagnostics.Rule{
	Name:     "select-options",
	Severity: vocab.Warning,
	Summary:  "A select has no options, or a default that is not among them.",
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
		p.Report(name.Content(), "the select %s has no options, so it offers nothing to pick", english.Quote(name.Str))
		return
	}
	if !chosen.Is(tree.String|tree.Number|tree.Bool) || chosen.Str == "" || slices.Contains(choices, chosen.Str) {
		return
	}
	finding := p.Report(chosen.Place, "the default %s is not among the options of %s",
		english.Quote(chosen.Str), english.Quote(name.Str))
	if near, found := english.Nearest(chosen.Str, choices); found && chosen.File == p.Plugin.Sidecar.File {
		finding.Suggest("Change to "+english.Quote(near), chosen.Replace(tree.NewString(near).JSON("")))
	}
}

var defaultType = &diagnostics.Rule{
	Name:     "default-type",
	Severity: vocab.Warning,
	Summary:  "An input's default is not of the input's type.",
	Why: "Open Design never checks or converts it, so the run gets the value as written. " +
		"A number for a text input reads the same, and is left alone.",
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
	finding := p.Report(value.Place, "the default of %s is not %s, and Open Design hands it to the run unconverted",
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
