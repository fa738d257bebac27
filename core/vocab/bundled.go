package vocab

import (
	_ "embed" // for the list of ids
	"strings"
)

// bundledPlugins holds the id of each plugin that Open Design ships, one to a line.
//
//go:embed bundled-plugins.txt
var bundledPlugins string

// IsBundledPlugin reports whether Open Design ships a plugin with this id.
func IsBundledPlugin(id string) bool {
	for line := range strings.Lines(bundledPlugins) {
		if strings.TrimSpace(line) == id {
			return true
		}
	}
	return false
}

// OfficialFolder is the folder under plugins/ whose plugins Open Design ships.
const OfficialFolder = "_official"
