package theme

import (
	"errors"
	"path"
	"slices"
	"strings"
)

// MayHold reports whether a file's name allows it to be a theme, or to say where one is.
func MayHold(name string) bool {
	name = strings.ToLower(name)
	switch path.Ext(name) {
	case ".css", ".scss", ".less", ".pcss", ".tokens":
		return !strings.Contains(name, ".min.")
	case ".json":
		return name == shadcnConfig || strings.Contains(name, "token") || strings.Contains(name, "theme")
	}
	return isScript(name) && (strings.HasPrefix(name, "tailwind.config.") || strings.HasPrefix(name, "theme."))
}

const shadcnConfig = "components.json"

// Choose finds a project's theme among its files: the one that shadcn is set up to use, or else the one that gives
// the most tokens a value. Of equals it takes the first.
func Choose(keys []string, disk Disk) (*Theme, error) {
	var best *Theme
	for _, key := range keys {
		candidate, err := Read(key, disk)
		switch {
		case err != nil || candidate.found() == 0:
		case path.Base(key) == shadcnConfig:
			return candidate, nil
		case best == nil || candidate.found() > best.found():
			best = candidate
		}
	}
	if best != nil {
		return best, nil
	}
	if i := slices.IndexFunc(keys, isScript); i >= 0 {
		return nil, scriptError(keys[i])
	}
	return nil, errors.New("no style sheet, shadcn item or Design Tokens file in that folder holds a theme")
}
