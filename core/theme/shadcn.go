package theme

import (
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// registryItem finds a shadcn item with variables: the file itself, or the first in a registry's list.
func registryItem(root *tree.Node) *tree.Node {
	for _, item := range append([]*tree.Node{root}, root.Get("items").Elements()...) {
		if item.Get("cssVars").Is(tree.Map) {
			return item
		}
	}
	return nil
}

func (s *source) readRegistryItem(item *tree.Node, key string) {
	variables := func(sections ...string) []variable {
		var found []variable
		for _, section := range sections {
			for _, entry := range item.Get("cssVars", section).Live() {
				name := "--" + strings.TrimPrefix(entry.Key.Str, "--")
				found = append(found, variable{name: name, label: name, value: entry.Value.String()})
			}
		}
		return found
	}
	s.main = scheme{variables: variables("theme", "light")}
	s.dark = scheme{variables: variables("theme", "light", "dark"), isDark: true}
	if len(item.Get("cssVars", "light").Live()) == 0 && len(item.Get("cssVars", "dark").Live()) > 0 {
		s.main = s.dark
	}
	s.addTailwindDefaults(key, &s.main, &s.dark)
	s.description = js.Squeeze(item.Get("description").String())
}
