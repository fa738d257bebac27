package vocab

import (
	"math"

	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// This file describes the four runtime files that a design system's manifest may name, and its components' files.

func trimmedMatching(pattern string) func(*tree.Node) bool {
	matches := matching(pattern)
	return func(n *tree.Node) bool { return matches(tree.NewString(js.Trim(n.Str))) }
}

// RuntimeID is the form of a component's id, and of the names of its variants, properties and states.
var RuntimeID = &Form{Describe: `ASCII letters, digits, "_" and "-", starting with a letter`, Accepts: trimmedMatching(`^[A-Za-z][\w-]*$`)}

var (
	intentID     = &Form{Describe: `lower-case words joined by ".", "_" or "-"`, Accepts: trimmedMatching(`^[a-z][a-z0-9]*([._-][a-z0-9]+)*$`)}
	hasItems     = &Form{Describe: "a list with at least one item", Accepts: func(n *tree.Node) bool { return len(n.Items) > 0 }}
	intentWeight = &Form{Describe: "a whole number from 0 to 1000", Accepts: func(n *tree.Node) bool {
		return n.Num >= 0 && n.Num <= 1000 && n.Num == math.Trunc(n.Num)
	}}
)

const anyScalar = tree.String | tree.Number | tree.Bool | tree.Null

func runtimeDocument(format string, fields ...*Field) *Field {
	version := required(oneOf("schemaVersion", "The format of this file.", Value{"od-design-system-" + format + "/v1", "The only version."}))
	return document(OpenDesign, closed(object("", "", append([]*Field{version}, fields...)...)))
}

func filledList(key, doc string, each *Field) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.List, Form: hasItems, Each: each}
}

func byName(key, doc string, each *Field) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.Map, Each: each}
}

func closedObject(key, doc string, fields ...*Field) *Field {
	return closed(object(key, doc, fields...))
}

var (
	selectors       = required(filledList("selectors", "The CSS selectors.", prose("", "")))
	runtimeAbout    = prose("description", "What it is for.")
	propertyValues  = byName("properties", "Values for the component's properties.", &Field{Type: anyScalar})
	mayInventOthers = required(flag("allowInventComponent", "Whether the agent may make a component up."))
)

// RuntimeFiles describes each file by its key under the manifest's runtime.
var RuntimeFiles = map[string]*Field{
	"components": runtimeDocument("components", required(filledList("components", "The components.",
		closedObject("", "", need("id", RuntimeID, "The id in the component's file."), need("path", runtimePath, "The component's file."))))),
	"intents": runtimeDocument("intents", required(filledList("mappings", "Which component serves which intent.", closedObject("", "",
		need("intent", intentID, "What the page needs."), need("component", RuntimeID, "The component's id."),
		prose("variant", "One of its variants."), propertyValues, list("states", "Some of its states.", prose("", "")), runtimeAbout,
		&Field{Key: "minInstances", Type: tree.Number, Form: positiveWhole, Doc: "How often it must appear."},
		&Field{Key: "priority", Type: tree.Number, Form: intentWeight, Doc: "The highest wins among mappings of one intent."})))),
	"lint": runtimeDocument("lint",
		required(flag("requireMappedComponentReuse", "Whether a page must use the mapped components.")),
		required(flag("requireTokenReferences", "Whether a page must use the tokens.")),
		required(flag("forbidUnauthorizedColorLiteralsOutsideTokenDefinitions", "Whether literal colours are refused.")),
		required(flag("requireDeclaredStates", "Whether a page must style the components' states."))),
	"fallback": runtimeDocument("fallback",
		required(closedObject("noMatch", "What happens if no mapping fits.", mayInventOthers, prose("outputMarker", "What marks such output."),
			required(oneOf("action", "What the agent does.", words("An action.", "request-human-confirmation", "use-neutral-placeholder", "allow-generation")...)))),
		required(closedObject("multipleMatches", "What happens if several fit.", mayInventOthers,
			required(oneOf("action", "What the agent does.", words("An action.", "prefer-highest-priority", "request-human-confirmation", "prefer-priority-then-request-human")...))))),
}

// RuntimeComponent describes the file of one component.
var RuntimeComponent = runtimeDocument("component",
	need("id", RuntimeID, "The id by which intents name it."), need("name", nonBlank, "Its name."), runtimeAbout, selectors,
	byName("variants", "Its variants.", closedObject("", "", runtimeAbout, selectors, propertyValues)),
	byName("properties", "Its properties.", closedObject("", "", runtimeAbout, flag("required", "Whether it needs a value."),
		required(oneOf("type", "The kind of value.", words("A type.", "string", "number", "boolean", "enum")...)),
		filledList("values", "The choices of an enum.", &Field{Type: anyScalar}), &Field{Key: "default", Type: anyScalar, Doc: "Its usual value."})),
	byName("states", "Its states.", closedObject("", "", runtimeAbout, selectors, flag("required", "Whether a page must style it."))),
	need("implementation", nonBlank, "Its markup."), &Field{Key: "source", Type: tree.String, Form: runtimePath, Doc: "The file that it was taken from."})
