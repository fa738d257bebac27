package submission

import (
	"fmt"
	"maps"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// withIntent is a package with one component, and one intent that names a component.
func withIntent(component string) diagnostics.Example {
	const runtime = `"runtime": { "components": "index.json", "intents": "intents.json",
    "lint": "lint.json", "fallback": "fallback.json" },`
	return described(runtime).
		And(examplePackage+"index.json", `{ "schemaVersion": "od-design-system-components/v1",
  "components": [{ "id": "Button", "path": "button.json" }] }`+"\n").
		And(examplePackage+"button.json", `{ "schemaVersion": "od-design-system-component/v1", "id": "Button",
  "name": "Button", "selectors": [".btn"], "implementation": "<button></button>" }`+"\n").
		And(examplePackage+"intents.json", `{ "schemaVersion": "od-design-system-intents/v1",
  "mappings": [{ "intent": "form.save", "component": "`+component+`" }] }`+"\n")
}

var invalidRuntime = &diagnostics.Rule{
	Name:       "invalid-runtime",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A `runtime` file of a submitted design system has the wrong shape, or names what is not there.",
	Why: "Open Design's CI validates the four files and each component's file. An intent must name a component of " +
		"the package, and only variants, properties and states that this component has.",
	Bad:   withIntent("Buton"),
	Good:  withIntent("Button"),
	Check: onPackage(checkRuntime),
}

func checkRuntime(p *diagnostics.Pass) {
	if len(p.Design.Manifest.RepeatedRuntimeFiles()) > 0 {
		return // that is a finding of its own, as is a file that is absent or is not JSON
	}
	roots := map[string]*tree.Node{}
	for _, key := range slices.Sorted(maps.Keys(vocab.RuntimeFiles)) {
		document := jsondoc.Parse(p.Files[js.Trim(p.Design.Manifest.Get("runtime", key).String())])
		if document.Valid() && checkShape(p, document.Root, vocab.RuntimeFiles[key]) {
			roots[key] = document.Root
		}
	}
	if roots["components"] == nil {
		return
	}
	components := checkComponents(p, roots["components"].Get("components").Elements())
	for _, mapping := range roots["intents"].Get("mappings").Elements() {
		checkMapping(p, mapping, components)
	}
}

func reportRuntime(p *diagnostics.Pass, at text.Place, format string, args ...any) *diagnostics.Finding {
	return p.Report(at, "%s, %s", fmt.Sprintf(format, args...), ciFails)
}

// checkShape reports where a file departs from its vocabulary, and says whether it fits.
func checkShape(p *diagnostics.Pass, root *tree.Node, field *vocab.Field) bool {
	mismatches := schema.Check(root, field, vocab.OpenDesign)
	for _, m := range mismatches {
		switch m.Trouble {
		case schema.WrongType, schema.BadValue:
			reportRuntime(p, m.Anchor(), "%s is not %s", m.Name(), m.Field.Expects())
		case schema.MissingKey:
			reportRuntime(p, m.Anchor(), "%s has no %s", m.Name(), english.Quote(m.Wanted.Key))
		case schema.UnknownKey, schema.MisplacedKey:
			reportRuntime(p, m.Entry.Key.Place, "the key %s is not allowed here", english.Quote(m.Entry.Key.Str))
		}
	}
	return len(mismatches) == 0
}

// checkComponents gives each listed component's definition by its id. That is nil where its file has a fault.
func checkComponents(p *diagnostics.Pass, entries []*tree.Node) map[string]*tree.Node {
	components := map[string]*tree.Node{}
	for _, entry := range entries {
		id, name := js.Trim(entry.Get("id").Str), js.Trim(entry.Get("path").Str)
		if _, isRepeated := components[id]; isRepeated {
			reportRuntime(p, entry.Get("id").Place, "the component %s is listed twice", english.Quote(id))
			continue
		}
		components[id] = nil
		document := jsondoc.Parse(p.Files[name])
		switch {
		case lacks(p, name):
			reportRuntime(p, entry.Get("path").Place, "%s does not exist", english.Quote(name))
		case document == nil: // it is a link, or too large to be read
		case !document.Valid():
			reportRuntime(p, entry.Get("path").Place, "%s is not JSON", english.Quote(name))
		case !checkShape(p, document.Root, vocab.RuntimeComponent):
		case js.Trim(document.Root.Get("id").Str) != id:
			reportRuntime(p, entry.Get("id").Place, "the component in %s has another id, %s",
				name, english.Quote(document.Root.Get("id").Str))
		default:
			checkComponent(p, document.Root)
			components[id] = document.Root
		}
	}
	return components
}

func checkComponent(p *diagnostics.Pass, component *tree.Node) {
	for _, group := range []string{"variants", "properties", "states"} {
		for _, entry := range component.Get(group).Live() {
			if !vocab.RuntimeID.Fits(entry.Key.Str) {
				reportRuntime(p, entry.Key.Place, "this name is not %s", vocab.RuntimeID.Describe)
			}
		}
	}
	for _, property := range component.Get("properties").Live() {
		isEnum, hasValues := property.Value.Get("type").Str == "enum", property.Value.Get("values") != nil
		if isEnum != hasValues {
			reportRuntime(p, property.Key.Place, `a property must have "values" exactly when its type is "enum"`)
		} else if usual := property.Value.Get("default"); usual != nil {
			checkPropertyValue(p, property.Value, usual)
		}
	}
	for _, variant := range component.Get("variants").Live() {
		checkProperties(p, variant.Value, component)
	}
}

func checkMapping(p *diagnostics.Pass, mapping *tree.Node, components map[string]*tree.Node) {
	name := mapping.Get("component")
	component, isListed := components[js.Trim(name.Str)]
	if !isListed {
		reportUnknownName(p, name, "the package has no component", slices.Sorted(maps.Keys(components)))
	}
	if component == nil {
		return
	}
	if variant := mapping.Get("variant"); variant != nil {
		findMember(p, component, "variants", "variant", variant)
	}
	for _, state := range mapping.Get("states").Elements() {
		findMember(p, component, "states", "state", state)
	}
	checkProperties(p, mapping, component)
}

// checkProperties checks the values that a variant or a mapping gives to a component's properties.
func checkProperties(p *diagnostics.Pass, holder, component *tree.Node) {
	for _, entry := range holder.Get("properties").Live() {
		if property := findMember(p, component, "properties", "property", entry.Key); property != nil {
			checkPropertyValue(p, property, entry.Value)
		}
	}
}

var propertyTypes = map[string]tree.Kind{"string": tree.String, "number": tree.Number, "boolean": tree.Bool}

func checkPropertyValue(p *diagnostics.Pass, property, value *tree.Node) {
	if kind, isPlain := propertyTypes[property.Get("type").Str]; isPlain {
		if !value.Is(kind) {
			reportRuntime(p, value.Place, "this value is not %s, as its property demands", kind.Describe())
		}
		return
	}
	isSame := func(choice *tree.Node) bool { return choice.JSON("") == value.JSON("") }
	if !slices.ContainsFunc(property.Get("values").Elements(), isSame) {
		reportRuntime(p, value.Place, `this value is not among the "values" of its property`)
	}
}

// findMember gives one of a component's variants, properties or states, and reports a name that it lacks.
func findMember(p *diagnostics.Pass, component *tree.Node, group, noun string, name *tree.Node) *tree.Node {
	member := component.Get(group, js.Trim(name.Str))
	if member == nil {
		var names []string
		for _, entry := range component.Get(group).Live() {
			names = append(names, entry.Key.Str)
		}
		reportUnknownName(p, name, "the component "+english.Quote(component.Get("id").Str)+" has no "+noun, names)
	}
	return member
}

func reportUnknownName(p *diagnostics.Pass, name *tree.Node, lack string, names []string) {
	near, question := diagnostics.DidYouMean(vocab.NoRef, name.Str, names)
	finding := reportRuntime(p, name.Content(), "%s %s", lack, english.Quote(name.Str))
	finding.Message += question
	finding.SuggestName(name.Content(), near)
}
