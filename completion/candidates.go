package completion

import (
	"slices"
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// spot is a place in a structured file, whatever its syntax.
type spot struct {
	index.View
	document index.Document
	// field describes the map whose key, or the value that, is being typed. It is nil
	// where the vocabulary has nothing. Path is the keys that lead to it, with dots between.
	field *vocab.Field
	path  string
	// owner is the nearest map, as far as it is known.
	owner *tree.Node
	// taken is the other keys of the map, or the other items of the list.
	taken []string
	// typed is the text of the value before the cursor.
	typed string
}

func topOf(v index.View, document index.Document) spot {
	return spot{View: v, document: document, field: document.Field}
}

// underKey is the spot of a key's value.
func (s spot) underKey(key string) spot {
	s.field = s.field.Child(s.owner, key)
	s.path = strings.TrimPrefix(s.path+"."+key, ".")
	s.taken = nil
	return s
}

// inList is the spot of a list's item.
func (s spot) inList() spot {
	if s.is(tree.List) || s.field != nil && s.field.Joined {
		s.field = s.field.Each
	} else {
		s.field = nil
	}
	s.taken = nil
	return s
}

// is reports whether only one kind of value can stand here.
func (s spot) is(kind tree.Kind) bool { return s.field != nil && s.field.Type == kind }

// isRead reports whether one of the file's hosts reads a field.
func (s spot) isRead(field *vocab.Field) bool {
	return field != nil && field.ReadBy(s.document.Keys)
}

// absentKeys lists the fields that a host reads here and that are not present, required ones first.
func (s spot) absentKeys() []*vocab.Field {
	var fields []*vocab.Field
	for _, field := range s.field.FieldsOf(s.owner) {
		isUseful := field.Required || !s.namesAnAbsentPath(field)
		if s.isRead(field) && isUseful && !slices.Contains(s.taken, field.Key) {
			fields = append(fields, field)
		}
	}
	return withFirst(fields, func(field *vocab.Field) bool { return field.Required })
}

// namesAnAbsentPath reports whether a key's only value names a file or folder that the asset lacks.
func (s spot) namesAnAbsentPath(field *vocab.Field) bool {
	return isPath(field) && len(field.Values) == 1 && !s.Asset.Listing.Has(field.Values[0].Name)
}

func isPath(field *vocab.Field) bool {
	return field.Ref == vocab.FileRef || field.Ref == vocab.FolderRef
}

func (s spot) keyItem(field *vocab.Field) Item {
	doc := explain.Field(s.underKey(field.Key).path, field, s.Asset, s.File)
	return Item{Label: field.Key, Kind: Key, Detail: field.Type.Describe(), Doc: doc}
}

// hasChoices reports whether there is a scalar to offer here.
func (s spot) hasChoices() bool {
	return s.field != nil && (len(booleans(s.field)) > 0 || len(s.words()) > 0)
}

// words lists the strings that can stand here.
func (s spot) words() []Item {
	var items []Item
	for _, value := range s.field.Values {
		items = append(items, Item{Label: value.Name, Doc: value.Doc})
	}
	hasFixedNames := len(items) > 0 && s.field.Ref != vocab.NoRef && s.is(tree.String)
	if hasFixedNames {
		return items
	}
	items = append(items, s.names()...)
	return slices.DeleteFunc(items, func(item Item) bool { return slices.Contains(s.taken, item.Label) })
}

func booleans(field *vocab.Field) []Item {
	if field.Type&tree.Bool == 0 || field.Type&tree.Number != 0 {
		return nil
	}
	return []Item{
		{Label: "true", Doc: field.Doc, Template: "true"},
		{Label: "false", Doc: field.Doc, Template: "false"},
	}
}
