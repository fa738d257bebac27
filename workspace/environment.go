package workspace

import (
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Environment is what decides where the hosts keep a user's assets.
type Environment struct {
	// Home is the user's home folder as a key, or empty.
	Home   string
	Getenv func(string) string
}

// SystemEnvironment is that of this process.
func SystemEnvironment() Environment {
	env := Environment{Getenv: os.Getenv}
	if home, err := os.UserHomeDir(); err == nil {
		env.Home = Key(home)
	}
	return env
}

// expand resolves a folder that may start with the home folder or be relative to a base.
func (e Environment) expand(folder, base string) string {
	for _, prefix := range []string{"~", "${HOME}", "$HOME"} {
		rest, found := strings.CutPrefix(filepath.ToSlash(folder), prefix)
		if found && e.Home != "" && (rest == "" || rest[0] == '/') {
			return path.Join(e.Home, rest)
		}
	}
	switch {
	case folder == "":
		return ""
	case filepath.IsAbs(folder):
		return Key(folder)
	}
	return path.Join(base, filepath.ToSlash(folder))
}
