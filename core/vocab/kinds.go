package vocab

import "od-lsp/core/tree"

// KindsAt is what the key at a dotted path may hold, or zero for a key that the vocabulary does not know.
func (f *Field) KindsAt(path string) tree.Kind {
	field := f.At(path)
	if field == nil {
		return 0
	}
	return field.Type
}
