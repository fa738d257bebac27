// Package js has JavaScript's behaviour for strings and numbers wherever Go's
// differs, since most hosts are JavaScript programs. It knows nothing of files.
package js

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// IsSpace is JavaScript's white space: unlike Go's, with U+FEFF and without U+0085.
func IsSpace(r rune) bool {
	if r < 0xA0 {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	return r == 0xFEFF || unicode.IsSpace(r)
}

// Trim is String.prototype.trim.
func Trim(s string) string {
	if s != "" && isVisibleASCII(s[0]) && isVisibleASCII(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, IsSpace)
}

func isVisibleASCII(c byte) bool { return '!' <= c && c <= '~' }

// TrimStart is String.prototype.trimStart.
func TrimStart(s string) string { return strings.TrimLeftFunc(s, IsSpace) }

// TrimEnd is String.prototype.trimEnd.
func TrimEnd(s string) string { return strings.TrimRightFunc(s, IsSpace) }

// Lowered trims and lower-cases.
func Lowered(s string) string { return Lower(Trim(s)) }

// Lower is String.prototype.toLowerCase. Go's differs only for a dotted capital I and a final sigma.
func Lower(s string) string {
	if strings.Contains(s, "İ") || strings.Contains(s, "Σ") {
		return cases.Lower(language.Und).String(s)
	}
	return strings.ToLower(s)
}

// Squeeze trims, and turns each run of white space into one space.
func Squeeze(s string) string {
	s = Trim(s)
	if isSqueezed(s) {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, IsSpace), " ")
}

// isSqueezed reports whether a trimmed text has no white space but single blanks.
func isSqueezed(s string) bool {
	for i, r := range s {
		if r == ' ' && s[i+1] == ' ' || r != ' ' && IsSpace(r) {
			return false
		}
	}
	return true
}

// Units is the length in UTF-16 code units.
func Units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// CutUnits keeps the characters that fit in n UTF-16 code units.
func CutUnits(s string, n int) string {
	for i, r := range s {
		n -= utf16.RuneLen(r)
		if n < 0 {
			return s[:i]
		}
	}
	return s
}

// CompareUnits is the order of Array.prototype.sort.
func CompareUnits(a, b string) int {
	return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
}

var collationRanks = func() (ranks [128]int) {
	const order = "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"
	for i, r := range order {
		ranks[r], ranks[unicode.ToUpper(r)] = i+1, i+1
	}
	return ranks
}()

// Collate is localeCompare, exact for ASCII. Other characters sort after it, by code point.
func Collate(a, b string) int {
	rank := func(c byte) int {
		if c < 128 {
			return collationRanks[c]
		}
		return int(c)
	}
	for i := range min(len(a), len(b)) {
		if order := cmp.Compare(rank(a[i]), rank(b[i])); order != 0 {
			return order
		}
	}
	// Case only breaks a full tie, lower case first: the reverse of byte order.
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(b, a))
}

var (
	decimalNumber = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	radixNumber   = regexp.MustCompile(`^0([xX][0-9a-fA-F]+|[oO][0-7]+|[bB][01]+)$`)
)

// Number is Number(s), and whether that is finite.
func Number(s string) (float64, bool) {
	var n float64
	s = Trim(s)
	switch {
	case s == "":
	case decimalNumber.MatchString(s):
		n, _ = strconv.ParseFloat(s, 64) // out of range gives an infinity
	case radixNumber.MatchString(s):
		whole, _ := new(big.Int).SetString(s, 0)
		n, _ = whole.Float64()
	default:
		return 0, false
	}
	return n, !math.IsInf(n, 0)
}

// FormatNumber is String(n) for a finite number.
func FormatNumber(n float64) string {
	size := math.Abs(n)
	if size == 0 {
		return "0"
	}
	if size >= 1e-6 && size < 1e21 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
}

// IsWordByte is \w.
func IsWordByte(c byte) bool {
	isDigit, isLetter := '0' <= c && c <= '9', 'a' <= c|0x20 && c|0x20 <= 'z'
	return c == '_' || isDigit || isLetter
}

// IsNameByte is [\w-], of which the hosts build token and input names.
func IsNameByte(c byte) bool { return c == '-' || IsWordByte(c) }

// NameEnd is the end of the run of name bytes that starts at an offset.
func NameEnd(s string, offset int) int {
	for offset < len(s) && IsNameByte(s[offset]) {
		offset++
	}
	return offset
}

// SkipSpace is the end of the run of white space that starts at an offset.
func SkipSpace(s string, offset int) int { return len(s) - len(TrimStart(s[offset:])) }
