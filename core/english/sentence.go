package english

import (
	"unicode"
	"unicode/utf8"
)

// Sentence gives text a capital first letter.
func Sentence(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}
