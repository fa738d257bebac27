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

func (s *source) readRegistryItem(item *tree.Node) {
	variables := func(section string) []variable {
		var found []variable
		for _, entry := range item.Get("cssVars", section).Live() {
			found = append(found, variable{"--" + strings.TrimPrefix(entry.Key.Str, "--"), entry.Value.String()})
		}
		return found
	}
	s.light = append(variables("theme"), variables("light")...)
	s.dark = variables("dark")
	s.description = js.Squeeze(item.Get("description").String())
}
