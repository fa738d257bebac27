package index

import (
	"testing"

	"od-lsp/core/text"
)

func TestLinkTextIsToldFromAWord(t *testing.T) {
	for content, want := range map[string]bool{
		"../../skills/tide": true,
		"/srv/skills/tide":  true,
		"README.md":         true,
		".agents":           true,
		"README.md\n":       false,
		"MIT":               false,
		"1.0.2":             false,
	} {
		if _, got := asLinkText(&text.File{Text: content}); got != want {
			t.Errorf("%q: got %v, want %v", content, got, want)
		}
	}
}
