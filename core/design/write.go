package design

import (
	"strings"

	"od-lsp/core/vocab"
)

// placeholderNote marks a value that only the brand can choose.
const placeholderNote = " /* TODO: choose this brand's own value */"

// Defaults binds every token to the schema's default.
func Defaults() []Binding {
	var bindings []Binding
	for _, token := range vocab.Tokens {
		bindings = append(bindings, bind(token, nil))
	}
	return bindings
}

// WriteTokens writes a whole :root block. With notes, it marks the values that are placeholders.
func WriteTokens(bindings []Binding, notes bool) string { return WriteBlock(":root", bindings, notes) }

// WriteBlock is WriteTokens for any selector.
func WriteBlock(selector string, bindings []Binding, notes bool) string {
	var out strings.Builder
	out.WriteString(selector + " {\n")
	for _, binding := range bindings {
		out.WriteString("  " + binding.Name + ": " + binding.Value + ";")
		if notes && binding.Confidence == Low {
			out.WriteString(placeholderNote)
		}
		out.WriteString("\n")
	}
	return out.String() + "}\n"
}
