package plugin

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/text"
	"od-lsp/core/tree"
)

// Inputs lists the names of the merged inputs.
func (p *Plugin) Inputs() []*tree.Node { return p.OD("inputs").Column("name") }

// Default is the value that an input takes when none is given, or nil. Null and "" count as none.
func Default(input *tree.Node) *tree.Node {
	value := input.Get("default")
	if value.Is(tree.Null) || value.Is(tree.String) && value.Str == "" {
		return nil
	}
	return value
}

// UnfillableInputs lists the required inputs that have no default and that no query asks for. The home screen
// shows no form: it takes values only from the placeholders of the brief.
func (p *Plugin) UnfillableInputs() []*tree.Node {
	asked := map[string]bool{}
	for _, query := range p.Queries() {
		for _, placeholder := range Placeholders(query) {
			asked[placeholder.Name] = true
		}
	}
	var inputs []*tree.Node
	for _, input := range p.OD("inputs").Elements() {
		name := input.Get("name").String()
		needsValue := input.Get("required").IsTrue() && Default(input) == nil
		if name != "" && needsValue && !asked[name] {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// Queries lists the starting brief in each locale.
func (p *Plugin) Queries() []*tree.Node {
	var queries []*tree.Node
	p.OD("useCase", "query").Walk(func(node *tree.Node) {
		if node.Is(tree.String) && node.File != nil {
			queries = append(queries, node)
		}
	})
	return queries
}

// Placeholder is a {{name}} in a query.
type Placeholder struct {
	Name string
	// Place is the name, without braces.
	Place text.Place
}

// Placeholders finds the placeholders of a query, fillable or not.
func Placeholders(query *tree.Node) []Placeholder {
	var placeholders []Placeholder
	if query.Style != tree.Double {
		// A YAML block has no escapes, but loses its indent, so it is searched as it is written.
		for _, span := range placeholderNames(query.Text()) {
			place := query.File.Place(span.Shift(query.Span.Start))
			placeholders = append(placeholders, Placeholder{place.Text(), place})
		}
		return placeholders
	}
	spans := placeholderNames(query.Str)
	for i, place := range query.Parts(spans...) {
		placeholders = append(placeholders, Placeholder{query.Str[spans[i].Start:spans[i].End], place})
	}
	return placeholders
}

// Anything with quotes, colons or nested braces in it is code, such as JSX, and no attempt at a placeholder.
var placeholderShape = regexp.MustCompile(`^\{\{\s*([^{}:"'\n]{1,80}?)\s*\}\}`)

func placeholderNames(source string) []text.Span {
	const longest = 400
	var spans []text.Span
	for start := range text.Occurrences(source, "{{") {
		if strings.HasPrefix(source[start:], "{{{") {
			start++
		}
		window := source[start:min(len(source), start+longest)]
		if match := placeholderShape.FindStringSubmatchIndex(window); match != nil {
			spans = append(spans, text.Span{Start: match[2], End: match[3]}.Shift(start))
		}
	}
	return slices.Compact(spans)
}
