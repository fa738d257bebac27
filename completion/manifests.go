package completion

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// inAgentManifest offers folders inside the strings of a coding agent's manifest that take one.
func inAgentManifest(v index.View, offset int) []Item {
	for _, m := range v.Asset.Manifests() {
		if m.File != v.File {
			continue
		}
		for _, entry := range m.Root.Get("plugins").Elements() {
			if span, found := stringAt(offset, entry.Get("source")); found {
				return replacing(span, folders(v.Asset, m.Folder, describePlugin, nil))
			}
		}
		for _, plugin := range m.Plugins() {
			if span, found := stringAt(offset, plugin.Skills()...); found {
				isCurrent := func(node *tree.Node) bool { return node.Span.Covers(span) }
				others := slices.DeleteFunc(plugin.Skills(), isCurrent)
				return replacing(span, folders(v.Asset, plugin.Folder, describeSkills, tree.Texts(others)))
			}
		}
	}
	return nil
}

// stringAt finds the content of the string that holds the cursor.
func stringAt(offset int, nodes ...*tree.Node) (text.Span, bool) {
	for _, node := range nodes {
		if node.Is(tree.String) && node.Style == tree.Double && node.Content().Span.Touches(offset) {
			return node.Content().Span, true
		}
	}
	return text.Span{}, false
}

func describeSkills(items index.Listing) string {
	if items.Has(vocab.SkillFile) {
		return "a skill"
	}
	if slices.ContainsFunc(items, func(item index.Item) bool { return item.Items.Has(vocab.SkillFile) }) {
		return "a folder of skills"
	}
	return ""
}

func describePlugin(items index.Listing) string {
	if index.HasManifestFolder(items) || items.Has("skills") {
		return "a plugin"
	}
	return ""
}

// folders offers each folder under a base that has a description, apart from those that are taken.
func folders(asset *index.Asset, base string, describe func(index.Listing) string, taken []string) []Item {
	var items []Item
	offer := func(relative string, item index.Item) {
		label, detail := manifest.Spell(base, path.Join(base, relative)), describe(item.Items)
		isTaken := slices.Contains(taken, label) || slices.Contains(taken, label+"/")
		isHidden := strings.Contains(label, "/.")
		isOffered := detail != "" && !isTaken && !isHidden
		if isOffered && !strings.ContainsAny(label, `"\`) && len(items) < maxPaths {
			items = append(items, Item{Label: label, Kind: Folder, Detail: detail})
		}
	}
	top, _, _ := asset.Listing.Find(pathkey.Relative(asset.Folder, base))
	top.Items.Walk("", offer)
	offer(".", top)
	return items
}
