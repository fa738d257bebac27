package glossary

import (
	"slices"
	"strings"

	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/kinds"
)

func kindTerms() []Term {
	var terms []Term
	for _, each := range kinds.All {
		if each.Guide.About == "" {
			continue
		}
		term := Term{Name: string(each.ID), Summary: each.Guide.About, Example: each.Guide.Example}
		for _, format := range each.Formats {
			if !format.IsExcerpt {
				term.add("required in "+format.File, strings.Join(requiredKeys(format.Root.Fields, ""), ", "))
			}
		}
		terms = append(terms, term)
	}
	return terms
}

// requiredKeys lists those that every file must have, and leaves out what only an optional key needs.
func requiredKeys(fields []*vocab.Field, prefix string) []string {
	var keys []string
	for _, field := range fields {
		if !field.Required {
			continue
		}
		path := prefix + field.Key
		inner := requiredKeys(field.Fields, path+".")
		if field.Each != nil {
			inner = slices.Concat(inner, requiredKeys(field.Each.Fields, path+"[]."))
		}
		if len(inner) == 0 || field.Type&tree.String != 0 { // a string may stand in for the keys
			inner = []string{path}
		}
		keys = append(keys, inner...)
	}
	return keys
}
