// Package kind says what a kind of asset is made of. Each kind is a package beside this one, with a value of this type.
package kind

import (
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/scaffold"
)

// Kind is all that od-lsp knows about one kind of asset.
type Kind struct {
	index.Kind
	// Title heads its rules in the reference.
	Title string
	Rules []*diagnostics.Rule
	// Guide may be empty for a kind that nobody writes by itself.
	Guide Guide
	// Formats are the vocabularies of its structured files, for explain and the reference.
	Formats []Format
	// Starters are the assets of this kind that the new command can write.
	Starters []Starter
}

// Starter writes the text of a new asset that has no findings.
type Starter struct {
	// ID is the word after "od-lsp new".
	ID index.KindID
	// Title names it in an editor's picker, if its ID does not read as words.
	Title string
	// Hosts are those that it can be written for. The first is the default, and with several the user may choose.
	Hosts host.List
	Draft func(project scaffold.Project, name string, target *host.Host) *scaffold.Asset
}

// Format is the vocabulary of one file.
type Format struct {
	File string
	// Title names it in the reference.
	Title string
	Root  *vocab.Field
	// IsExcerpt says that Root describes one value in the file, such as a server, and not the whole file.
	IsExcerpt bool
}
