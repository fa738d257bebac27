package ignore

import (
	"slices"
	"strings"
)

// Selection is a list of patterns that picks paths, as in a config. The zero value picks nothing.
//
// A pattern covers what it matches and all below it, and the last one that covers a path decides. So unlike in Git,
// `!skills/keep/` makes an exception to `skills/`.
type Selection struct {
	patterns []pattern
}

type pattern struct {
	covers      Rules
	isException bool
}

// Select reads a list of patterns that are relative to a folder.
func Select(folder string, patterns []string) Selection {
	lastException := -1
	for i, written := range patterns {
		if strings.HasPrefix(written, "!") {
			lastException = i
		}
	}
	var selection Selection
	for i, written := range patterns {
		glob, isException := strings.CutPrefix(written, "!")
		// A list has no comments, and an exception has no exception.
		if strings.HasPrefix(glob, "#") || strings.HasPrefix(glob, "!") {
			glob = `\` + glob
		}
		// An asset is a folder, so all that is in a folder stands for the folder too,
		// unless a search has to enter it for the sake of a later exception.
		parent, isAllInside := strings.CutSuffix(glob, "/**")
		if isAllInside && (isException || i > lastException) {
			glob += "\n/" + strings.TrimPrefix(parent, "/") + "/"
		}
		selection.patterns = append(selection.patterns, pattern{Rules{}.With(folder, glob), isException})
	}
	return selection
}

// Has reports whether the patterns pick a key.
func (s Selection) Has(key string, isFolder bool) bool {
	for _, each := range slices.Backward(s.patterns) {
		if each.covers.Ignores(key, isFolder) {
			return !each.isException
		}
	}
	return false
}
