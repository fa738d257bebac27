package text

import (
	"iter"
	"strings"
	"unicode/utf8"

	"od-lsp/core/js"
)

// TrimSpan narrows a span of source to leave out the white space at its ends.
func TrimSpan(source string, s Span) Span {
	s.Start = s.End - len(js.TrimStart(source[s.Start:s.End]))
	s.End = s.Start + len(js.TrimEnd(source[s.Start:s.End]))
	return s
}

// Set gathers words for looking up.
func Set(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

// Occurrences yields the offset of each non-overlapping occurrence of needle.
func Occurrences(s, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := strings.Index(s[from:], needle)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + len(needle)
		}
	}
}

// HasPrefixFold is strings.HasPrefix without regard to case, for an ASCII prefix.
func HasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// IsASCII reports whether a text has only one-byte characters, and so only one Unicode normalisation.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
