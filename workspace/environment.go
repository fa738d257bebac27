package workspace

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"strings"

	"od-lsp/core/config"
	"od-lsp/core/index"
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
		if rest, found := strings.CutPrefix(filepath.ToSlash(folder), prefix); found && e.Home != "" && (rest == "" || rest[0] == '/') {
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

func (e Environment) folder(variable, base string) string {
	return e.expand(strings.TrimSpace(e.Getenv(variable)), base)
}

func (e Environment) inHome(name string) string {
	if e.Home == "" {
		return ""
	}
	return path.Join(e.Home, name)
}

func (e Environment) dshHome(project string) string {
	return cmp.Or(e.folder("DSH_HOME", project), e.inHome(".dsh"))
}

// sharedRoots lists the roots that the environment and a config, which may be nil, add to a project's own.
func (e Environment) sharedRoots(project string, settings *config.Config) []index.Root {
	var roots []index.Root
	configured := func(key string) (folders []string) {
		for _, folder := range settings.Roots(key) {
			folders = append(folders, e.expand(folder, path.Dir(settings.File.Path)))
		}
		return folders
	}
	addDSH := func(source, folder, below string, order int) {
		if folder != "" {
			root := index.DSHRoot(source, path.Join(folder, below), "")
			root.Order = order
			roots = append(roots, root)
		}
	}
	for order, folder := range configured("dsh-custom") {
		addDSH(index.CustomSource, folder, "", order)
	}
	addDSH("user-dsh", e.dshHome(project), "skills", 0)
	addDSH("user-agents", cmp.Or(e.folder("DSH_AGENTS_HOME", project), e.inHome(".agents")), "skills", 0)
	addDSH(index.BundledSource, cmp.Or(append(configured("dsh-bundled"), e.folder("DSH_BUNDLED_SKILL_DIR", project))...), "", 0)
	if e.Home != "" {
		roots = append(roots, index.ClaudeRoot(e.Home, ""))
	}
	checkout := cmp.Or(configured("open-design")...)
	if resources := cmp.Or(e.folder("OD_RESOURCE_ROOT", project), checkout); resources != "" {
		roots = append(roots, index.ResourceRoots(resources, "")...)
	}
	if data := e.folder("OD_DATA_DIR", cmp.Or(checkout, project)); data != "" {
		roots = append(roots, index.DataRoots(data, "")...)
	} else if checkout != "" {
		roots = append(roots, index.DataRoots(path.Join(checkout, ".od"), "")...)
	}
	return roots
}

func (e Environment) overridesFile(project string) string {
	if home := e.dshHome(project); home != "" {
		return path.Join(home, "dsh-skills-manager/state.json")
	}
	return ""
}

// parseOverrides reads the skills manager's state. Like the manager, it takes a damaged file for an empty one.
func parseOverrides(content string) index.Overrides {
	var state struct {
		Version   float64
		Overrides map[string]any
	}
	if json.Unmarshal([]byte(content), &state) != nil || state.Version != 1 {
		return nil
	}
	overrides := index.Overrides{}
	for root, skills := range state.Overrides {
		overrides[root] = map[string]bool{}
		byName, _ := skills.(map[string]any)
		for name, setting := range byName {
			fields, _ := setting.(map[string]any)
			if enabled, isSwitch := fields["enabled"].(bool); isSwitch {
				overrides[root][name] = enabled
			}
		}
	}
	return overrides
}
