// Package kind says what a kind of asset is made of. Each kind is a package beside this one, with a value of this type.
package kind

import (
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// Kind is all that od-lsp knows about one kind of asset.
type Kind struct {
	index.Kind
	// Title heads its rules in the reference.
	Title string
	Rules []*diagnostics.Rule
	// Formats are the vocabularies of its structured files, for explain and the reference.
	Formats []Format
}

// Format is the vocabulary of one file.
type Format struct {
	File string
	// Title names it in the reference.
	Title string
	Root  *vocab.Field
}
