package plugins

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func asking(property string) diagnostics.Example {
	return withKeys(surface(`"schema": { "type": "object", "properties": { "tone": ` + property + ` } }`))
}

var unknownSchemaType = &diagnostics.Rule{
	Name:     "unknown-schema-type",
	Severity: vocab.Warning,
	Summary:  "A surface's `schema` uses a type that JSON Schema does not have.",
	Why: "No answer can satisfy it. Open Design draws a form only if it knows the type of each property " +
		"that has no `enum`, and otherwise asks the user to type the answer as JSON.",
	Bad:  asking(`{ "type": "text" }`),
	Good: asking(`{ "type": "string" }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, surface := range p.Plugin.Surfaces() {
			walkSchema(surface.Get("schema"), func(schema *tree.Node) {
				written := schema.Get("type")
				for _, name := range append(written.Strings(), written) {
					if name.Is(tree.String) && !slices.Contains(vocab.SchemaTypes, name.Str) {
						reportSchemaType(p, name)
					}
				}
			})
		}
	}),
}

func reportSchemaType(p *diagnostics.Pass, name *tree.Node) {
	near, found := english.Nearest(name.Str, vocab.SchemaTypes)
	if !found {
		near = vocab.MistakenSchemaTypes[strings.ToLower(name.Str)]
	}
	p.Report(name.Content(), "JSON Schema has no type %s, so no answer can satisfy this schema. Use %s",
		english.Quote(name.Str), english.List(vocab.SchemaTypes, "or")).SuggestName(name.Content(), near)
}

// walkSchema visits a schema and those within it. It enters no keyword that holds data, such as default or enum.
func walkSchema(schema *tree.Node, visit func(*tree.Node)) {
	if !schema.Is(tree.Map) {
		return
	}
	visit(schema)
	for _, entry := range schema.Live() {
		switch entry.Key.Str {
		case "properties", "patternProperties", "$defs", "definitions":
			for _, named := range entry.Value.Live() {
				walkSchema(named.Value, visit)
			}
		case "items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not", "if", "then", "else":
			for _, inner := range append(slices.Clone(entry.Value.Elements()), entry.Value) {
				walkSchema(inner, visit)
			}
		}
	}
}

var defaultOutsideEnum = &diagnostics.Rule{
	Name:     "default-outside-enum",
	Severity: vocab.Warning,
	Summary:  "A surface's default is not one of the choices in its `schema`.",
	Why:      "The default is then an answer that the user could never give. Values are compared exactly.",
	Bad:      asking(`{ "enum": ["calm", "bold"], "default": "Calm" }`),
	Good:     asking(`{ "enum": ["calm", "bold"], "default": "calm" }`),
	Check: onPlugin(func(p *diagnostics.Pass) {
		for _, surface := range p.Plugin.Surfaces() {
			checkAnswer(p, surface.Get("default"), surface.Get("schema"))
			walkSchema(surface.Get("schema"), func(schema *tree.Node) { checkAnswer(p, schema.Get("default"), schema) })
		}
	}),
}

// checkAnswer holds a value, and each of its members, to the enum of its schema. Null counts as no default.
func checkAnswer(p *diagnostics.Pass, value, schema *tree.Node) {
	if value == nil || value.Is(tree.Null) || !schema.Is(tree.Map) {
		return
	}
	for _, entry := range value.Live() {
		checkAnswer(p, entry.Value, schema.Get("properties", entry.Key.Str))
	}
	for _, item := range value.Elements() {
		checkAnswer(p, item, schema.Get("items"))
	}
	var choices []string
	for _, choice := range schema.Get("enum").Elements() {
		choices = append(choices, choice.JSON(""))
	}
	written := value.JSON("")
	// The keys of two equal objects may be in another order.
	if len(choices) == 0 || value.Is(tree.Map|tree.List) || slices.Contains(choices, written) {
		return
	}
	finding := p.Report(value.Place, `the default %s is not listed in the schema's "enum", so it is an answer that `+
		"the user cannot give. The choices are %s",
		english.Shorten(written, 60), english.Shorten(english.Some(choices, 8), 200))
	if near, found := english.Nearest(written, choices); found {
		choices = []string{near}
	}
	const mostOffered = 5
	for _, choice := range choices[:min(len(choices), mostOffered)] {
		finding.Suggest("Change to "+english.Shorten(choice, 60), value.Replace(choice))
	}
}
