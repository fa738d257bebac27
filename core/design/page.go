package design

import (
	"strings"

	"od-lsp/core/text"
)

// ParsePage reads the style sheets and scripts of any HTML page.
func ParsePage(file *text.File) *Fixture { return parseFixture(file) }

// ScriptMayName reports whether a script of the page names a variable, or may build its name as `--step-${n}` does.
func (f *Fixture) ScriptMayName(name string) bool {
	for scripted := range f.scripted {
		if scripted == name || strings.HasSuffix(scripted, "-") && strings.HasPrefix(name, scripted) {
			return true
		}
	}
	return false
}
