package completion

import (
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// InPage offers some variables if the cursor is in a var() of a page, those that fit the property first.
func InPage(file *text.File, offset int, variables func() []Item) []Item {
	word := wordAround(file.Text, offset, file.LineAt(offset), js.IsNameByte)
	before := file.Text[:word.Start]
	if !endsInVarCall(before) || endsInComment(before) {
		return nil
	}
	word = varName(file, word, offset)
	property, _ := propertyBefore(before)
	wanted := fitOf(property)
	items := withFirst(variables(), func(item Item) bool { return strings.HasPrefix(item.Label, wanted.prefix) })
	items = withFirst(items, func(item Item) bool {
		return vocab.KindOfToken(item.Label) == wanted.kind || item.Kind == Color && wanted.kind == vocab.Color
	})
	return closingCall(file, word, items)
}
