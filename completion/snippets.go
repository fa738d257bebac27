package completion

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// tabStops numbers the places at which a template lets the cursor stop.
type tabStops struct{ used int }

func (t *tabStops) next(placeholder string) string {
	const most = 9 // expand reads one digit
	t.used = min(t.used+1, most)
	if placeholder == "" {
		return fmt.Sprintf("$%d", t.used)
	}
	return fmt.Sprintf("${%d:%s}", t.used, literal(placeholder))
}

// blank is the JSON template of a field's smallest valid value.
func (s spot) blank(field *vocab.Field, stops *tabStops) string {
	switch {
	case field.Type&tree.String != 0:
		return `"` + stops.next(s.sample(field)) + `"`
	case field.Type == tree.List:
		return "[" + stops.next(field.Sample) + "]"
	case field.Type == tree.Map:
		return s.blankObject(field, stops)
	case field.Type == tree.Number:
		return stops.next("1")
	case field.Type == tree.Bool:
		return stops.next("false")
	}
	return stops.next("null")
}

func (s spot) blankObject(field *vocab.Field, stops *tabStops) string {
	if field.Form != nil { // a text by locale, which needs one
		return `{ "en": "` + stops.next("") + `" }`
	}
	var entries []string
	for _, child := range field.Fields {
		if child.Required {
			entries = append(entries, quoted(child.Key)+": "+s.blank(child, stops))
		}
	}
	if len(entries) == 0 {
		return "{" + stops.next("") + "}"
	}
	return "{ " + strings.Join(entries, ", ") + " }"
}

// sample is a string that the field accepts. Most take an empty one, and of the rest many take the key's own name.
func (s spot) sample(field *vocab.Field) string {
	mayBeEmpty := field.Form == nil || field.Form.Fits("")
	switch {
	case len(field.Values) > 0 && !field.Open:
		return field.Values[0].Name
	case s.ownName(field) != "":
		return s.ownName(field)
	case field.Sample != "" || mayBeEmpty || isPath(field):
		return field.Sample
	case field.Form.Fits(english.Kebab(field.Key)):
		return english.Kebab(field.Key)
	}
	return ""
}

const (
	stageTemplate = `{ "id": "${1:%s}", "atoms": ["${2:file-write}"] }`
	loopTemplate  = `{ "id": "%s", "atoms": ["%s"], "repeat": true, "until": "${1:%s}" }`
	inputTemplate = `{ "name": "${1:%s}", "label": "${2:Topic}", "type": "${3:string}", "required": ${4:true} }`

	surfaceTemplate = `{ "id": "${1:%s}", "kind": "${2:confirmation}", "persist": "${3:run}", ` +
		`"prompt": "${4:Go ahead?}" }`
)

const (
	schemaPath = "od.genui.surfaces.schema"

	formSchema = `"type": "object", "properties": { "${1:audience}": { "type": "${2:string}", ` +
		`"title": "${3:Who is it for?}" } }, "required": ["${1:audience}"]`
	choiceSchema = `"type": "object", "properties": { "${1:direction}": { "type": "string", ` +
		`"enum": ["${2:calm}", "${3:bold}"] } }, "required": ["${1:direction}"]`
)

// schemaSnippets offers the two shapes of schema that Open Design draws controls for, between some text.
func schemaSnippets(before, after string) []Item {
	return []Item{
		snippet("form", "Fields of text, numbers, booleans or an `enum`.", before+formSchema+after),
		snippet("choice", "One property with an `enum`, shown as a button for each value.", before+choiceSchema+after),
	}
}

// snippets offers a whole item of a list of objects, or a surface's schema.
func (j *jsonSpot) snippets() []Item {
	if j.path == schemaPath {
		return schemaSnippets("{ ", " }")
	}
	if !j.is(tree.Map) || !j.container.Is(tree.List) {
		return nil
	}
	switch j.path {
	case "od.pipeline.stages":
		critique := vocab.InjectedCritique
		stage := fmt.Sprintf(stageTemplate, j.unused("id", "draft"))
		loop := fmt.Sprintf(loopTemplate, j.unused("id", critique.ID), critique.Atoms[0], critique.Until)
		return []Item{
			snippet("stage", "A stage that runs once.", stage),
			snippet("critique loop", "A stage that repeats until the score is good.", loop),
		}
	case "od.inputs":
		input := fmt.Sprintf(inputTemplate, j.unused("name", "topic"))
		return []Item{snippet("input", "A value asked for before a run.", input)}
	case "od.genui.surfaces":
		surface := fmt.Sprintf(surfaceTemplate, j.unused("id", "confirm"))
		return []Item{snippet("surface", "A question put to the user.", surface)}
	}
	return []Item{snippet("entry", "A new entry, with its required keys.", j.blank(j.field, &tabStops{}))}
}

func snippet(label, doc, template string) Item {
	return Item{Label: label, Kind: Snippet, Doc: doc, Template: template}
}

// unused changes a name until no item of the list has it under a key.
func (j *jsonSpot) unused(key, name string) string {
	taken := tree.Texts(j.container.Column(key))
	for slices.Contains(taken, name) {
		name += "2"
	}
	return name
}
