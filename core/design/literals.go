package design

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// The host counts the values that a fixture writes out where it could use a token. Each function here takes CSS in
// lower case.

var colorFunctions = []string{"rgb", "rgba", "hsl", "hsla", "oklch", "color-mix"}

func countColors(sheet string) int {
	count := 0
	for i := 0; i < len(sheet); i++ {
		before, after := sheet[:i], sheet[i+1:]
		isFunction := func(name string) bool { return strings.HasSuffix(before, name) }
		switch {
		case sheet[i] == '#' && startsWithHexColor(after):
			count++
		case sheet[i] == '(' && slices.ContainsFunc(colorFunctions, isFunction):
			length := strings.IndexByte(after, ')')
			if length < 0 {
				return count
			}
			count++
			i += length
		}
	}
	return count
}

func startsWithHexColor(s string) bool {
	rest := strings.TrimLeft(s, "0123456789abcdef")
	length := len(s) - len(rest)
	return length >= 3 && length <= 8 && !startsWithWordByte(rest)
}

func countPixels(sheet string) int {
	count := 0
	for unit := range text.Occurrences(sheet, "px") {
		before := strings.TrimRight(sheet[:unit], digits)
		if hasNumber := len(before) < unit; !hasNumber || startsWithWordByte(sheet[unit+len("px"):]) {
			continue
		}
		before = strings.TrimSuffix(before, "-")
		if before == "" || !js.IsNameByte(before[len(before)-1]) {
			count++
		}
	}
	return count
}

// countFonts takes even "font-family: var(--x)" for a written-out font, because of its space.
func countFonts(sheet string) int {
	const property = "font-family"
	count := 0
	for start := range text.Occurrences(sheet, property) {
		value, declares := strings.CutPrefix(js.TrimStart(sheet[start+len(property):]), ":")
		if declares && !strings.HasPrefix(value, "var(") {
			count++
		}
	}
	return count
}
