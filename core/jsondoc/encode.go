package jsondoc

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// Encode writes one of the program's own values as JSON and a line end. It is safe to show in a terminal.
func Encode(value any, indent string) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // plain structs always encode
	}
	// These are valid in JSON, and obeyed by terminals.
	isUnsafe := func(r rune) bool { return r >= 0x7F && unicode.IsControl(r) }
	if !strings.ContainsFunc(encoded.String(), isUnsafe) {
		return encoded.String()
	}
	var safe strings.Builder
	safe.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if isUnsafe(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
