// Package completion offers what can be typed at a cursor. It first finds the
// context, with no need for a valid document, and then asks the vocabulary or
// the catalog. It knows no protocol.
package completion

import (
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

// Complete lists the items for someone who asks for them.
func Complete(v index.View, offset int) []Item {
	items := candidates(v, offset)
	written := slices.IndexFunc(items, func(item Item) bool { return item.isWrittenIn(v.File) })
	if written < 0 {
		return items
	}
	// Whoever asks inside a finished value wants the alternatives, which an editor would filter out.
	current := items[written].Label
	for i := range items {
		items[i].Filter, items[i].Fleeting = current, true
	}
	return withFirst(items, func(item Item) bool { return item.Label == current })
}

// Suggest lists the items to show unasked, after a keystroke. Enter takes the first of
// them, so there are none where the author's next key may be an Enter that ends the line.
func Suggest(v index.View, offset int) []Item {
	return slices.DeleteFunc(candidates(v, offset), func(item Item) bool { return item.onlyOnRequest })
}

// Completer is for a model that offers more than its vocabulary does. Where it gives no item, the vocabulary is asked.
type Completer interface {
	Complete(v index.View, offset int) []Item
}

func candidates(v index.View, offset int) []Item {
	offset = max(offset, v.File.Start())
	for model := range index.ModelsOf[Completer](v.Asset) {
		if items := model.Complete(v, offset); len(items) > 0 {
			return items
		}
	}
	document, isStructured := v.Asset.Document(v.File)
	switch {
	case isStructured && document.JSON != nil:
		return inJSON(v, document, offset)
	case isStructured && v.Asset.Prompt != nil && v.File == v.Asset.Prompt.File:
		return inPrompt(v, document, offset)
	case isStructured:
		return inYAML(v, document, text.Span{Start: v.File.Start(), End: len(v.File.Text)}, offset)
	case v.Asset.Design != nil && v.Asset.Design.Tokens != nil:
		return inDesign(v, offset)
	}
	return nil
}

// wordAround widens a cursor over the bytes that belong to a word, within bounds.
func wordAround(source string, offset int, bounds text.Span, belongs func(byte) bool) text.Span {
	span := text.At(offset)
	for span.Start > bounds.Start && belongs(source[span.Start-1]) {
		span.Start--
	}
	for span.End < bounds.End && belongs(source[span.End]) {
		span.End++
	}
	return span
}

// withFirst moves the wanted elements to the front, and keeps the order otherwise.
func withFirst[T any](list []T, wanted func(T) bool) []T {
	var front, back []T
	for _, element := range list {
		if wanted(element) {
			front = append(front, element)
		} else {
			back = append(back, element)
		}
	}
	return append(front, back...)
}
