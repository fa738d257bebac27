package index

import (
	"slices"

	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Document is a structured file and the vocabulary that describes it.
type Document struct {
	File  *text.File
	Root  *tree.Node
	Field *vocab.Field
	// Keys are the groups of keys that count here.
	Keys vocab.KeyGroup
	// JSON is nil for YAML.
	JSON *jsondoc.Document
	// Mismatches are reported by the shared rules. Cost says how severe one is, and what the host does about it.
	Mismatches []schema.Mismatch
	Cost       func(schema.Mismatch) (severity vocab.Severity, consequence string)
	// Refusal says what the host does if the JSON does not parse. If it is empty, the kind reports the syntax itself.
	Refusal string
}

// JSONDocument describes a JSON file with a vocabulary.
func JSONDocument(json *jsondoc.Document, field *vocab.Field) Document {
	return Document{File: json.File, Root: json.Root, Field: field, Keys: field.Groups, JSON: json}
}

// Document finds the structured file at a path.
func (a *Asset) Document(file *text.File) (Document, bool) {
	i := slices.IndexFunc(a.Documents, func(d Document) bool { return d.File == file })
	if i < 0 {
		return Document{}, false
	}
	return a.Documents[i], true
}

func (a *Asset) addDocument(document Document) {
	a.Documents = append(a.Documents, document)
	a.Refs = append(a.Refs, a.fieldRefs(document)...)
	if document.JSON == nil {
		return
	}
	if !document.JSON.Valid() {
		a.Malformed = append(a.Malformed, document.File)
	}
	if document.JSON.TooDeep {
		a.TooDeep = append(a.TooDeep, document.File)
	}
}
