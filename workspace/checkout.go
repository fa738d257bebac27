package workspace

import (
	"cmp"
	"path"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// CheckoutOf is the top of the Open Design checkout that holds a folder, or empty.
func CheckoutOf(folder string) string {
	for ancestor := range pathkey.Ancestors(folder) {
		has := func(name string) bool { return Exists(path.Join(ancestor, name)) }
		hasPluginTiers := has(vocab.PluginsFolder+"/"+vocab.OfficialFolder) ||
			has(vocab.PluginsFolder+"/"+vocab.CommunityFolder) && has(vocab.SkillsFolder)
		hasCatalogues := has(vocab.TemplatesFolder) && has(host.DesignFolder) && has(host.CraftFolder)
		if hasPluginTiers || hasCatalogues {
			return ancestor
		}
		if has(".git") {
			break
		}
	}
	return ""
}

// DataFolder is where Open Design, run from a project, keeps a user's own assets.
func (e Environment) DataFolder(project string) string {
	chosen := ""
	if e.Getenv != nil {
		chosen = strings.TrimSpace(e.Getenv("OD_DATA_DIR"))
	}
	return e.expand(cmp.Or(chosen, ".od"), project)
}
