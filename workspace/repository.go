package workspace

import (
	"path"

	"od-lsp/core/pathkey"
)

// Repository is the nearest folder, at or above a given one, that has a .git. It is empty if there is none.
func Repository(folder string) string {
	for ancestor := range pathkey.Ancestors(folder) {
		if Exists(path.Join(ancestor, ".git")) {
			return ancestor
		}
	}
	return ""
}
