// Package english words messages: quoting, listing, counting, and guessing what a
// misspelt word was meant to be. It knows nothing of files or assets.
package english

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"od-lsp/core/js"

	"golang.org/x/text/unicode/norm"
)

// Nearest finds the candidate that word is most likely a slip for. Letter case
// and the separators - _ and space are free; then one slip is allowed from
// four characters up, and two from nine.
func Nearest(word string, candidates []string) (string, bool) {
	typed := skeleton(word)
	best, bestCost := "", 1
	switch {
	case len(typed) >= 9:
		bestCost = 3
	case utf8.RuneCountInString(word) >= 4:
		bestCost = 2
	}
	for _, candidate := range candidates {
		letters := skeleton(candidate)
		if candidate == word || max(len(letters)-len(typed), len(typed)-len(letters)) >= bestCost {
			continue
		}
		if cost := distance(typed, letters); cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	return best, best != ""
}

// SameWord reports whether two words differ only in letter case and separators.
func SameWord(a, b string) bool { return slices.Equal(skeleton(a), skeleton(b)) }

func skeleton(word string) []rune {
	letters := make([]rune, 0, len(word))
	for _, r := range word {
		if r != '-' && r != '_' && !js.IsSpace(r) {
			letters = append(letters, unicode.ToLower(r))
		}
	}
	return letters
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			substitute := last[j]
			if a[i] != b[j] {
				substitute++
			}
			row[j+1] = min(substitute, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}

// Kebab turns a name into runs of a-z0-9 joined by single hyphens. It may be empty.
func Kebab(name string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range norm.NFKD.String(name) {
		if unicode.Is(unicode.Mn, r) {
			continue // an accent
		}
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Join(strings.FieldsFunc(spaced.String(), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
}

// Title turns runs of - and _ into spaces and capitalises each word.
func Title(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		words[i] = string(unicode.ToUpper(first)) + word[size:]
	}
	return strings.Join(words, " ")
}

// Quote shows an author's text in a message: short, on one line, between double quotes.
func Quote(s string) string { return `"` + Shorten(s, 60) + `"` }

// Shorten cuts text to about n characters and makes its control characters visible.
func Shorten(s string, n int) string {
	if cut := js.CutUnits(s, n); len(cut) < len(s) {
		s = cut + "…"
	}
	return Printable(s)
}

// ShortenMiddle is Shorten for a text whose end matters as much as its start.
func ShortenMiddle(s string, n int) string {
	if letters := []rune(s); len(letters) > n {
		s = string(letters[:n/2]) + "…" + string(letters[len(letters)-n/2:])
	}
	return Printable(s)
}

// Printable spells out the characters that a terminal would obey or hide.
func Printable(s string) string {
	hidden := func(r rune) bool {
		const joiner = 0x200D // part of emoji and of ordinary text in several scripts
		return (r < ' ' || r > '~') && r != joiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
	}
	s = strings.ToValidUTF8(s, "\uFFFD")
	if !strings.ContainsFunc(s, hidden) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if hidden(r) {
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// List joins words as "a, b and c", with the given last conjunction.
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Some joins the first few words and counts the rest.
func Some(words []string, few int) string {
	if len(words) <= few {
		return List(words, "and")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(words[:few], ", "), len(words)-few)
}

// Count writes "1 token" or "2 tokens".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
