package english

import (
	"slices"
	"strings"
)

// NearestLoosely is Nearest for a short, fixed list of names, where a weaker likeness still leaves little doubt. It
// also takes a name's words in another order, and a slip in a word of three letters.
func NearestLoosely(word string, candidates []string) (string, bool) {
	if near, found := Nearest(word, candidates); found {
		return near, true
	}
	typed := skeleton(word)
	for _, candidate := range candidates {
		isShortSlip := len(typed) == 3 && distance(typed, skeleton(candidate)) == 1
		if candidate != word && (isShortSlip || slices.Equal(sortedWords(word), sortedWords(candidate))) {
			return candidate, true
		}
	}
	return "", false
}

func sortedWords(name string) []string {
	isSeparator := func(r rune) bool { return strings.ContainsRune("-_:. ", r) }
	return slices.Sorted(strings.FieldsFuncSeq(strings.ToLower(name), isSeparator))
}
