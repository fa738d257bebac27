package vocab

import (
	"path"
	"slices"
	"strings"
)

// IsEnvFile reports whether a name is .env or one of its variants, but for a sample that is meant to be shared.
func IsEnvFile(name string) bool {
	name = strings.ToLower(name)
	isSample := slices.Contains([]string{".example", ".sample", ".template"}, path.Ext(name))
	return strings.HasPrefix(name, ".env") && !isSample
}
