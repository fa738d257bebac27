package manifests

import (
	"path"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// findIn looks a path up in an asset's listing. It also gives the path as it is spelt on disk.
func findIn(a *index.Asset, key string) (index.Item, string, index.Presence) {
	item, spelt, presence := a.Listing.Find(pathkey.Relative(a.Folder, key))
	return item, path.Join(a.Folder, spelt), presence
}

func isPresent(a *index.Asset, key string) bool {
	_, _, presence := findIn(a, key)
	return presence == index.Present
}

// markdownUnder lists the .md files that some paths of an asset are or hold.
func markdownUnder(a *index.Asset, sources ...string) []string {
	var files []string
	note := func(key string, item index.Item) {
		if item.Kind != index.Directory && path.Ext(key) == ".md" {
			files = append(files, key)
		}
	}
	for _, source := range sources {
		if item, _, presence := findIn(a, source); presence == index.Present {
			note(source, item)
			item.Items.Walk(source+"/", note)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// skillFolders lists the folders with a SKILL.md in an asset, apart from those inside a skill.
func skillFolders(a *index.Asset) []string {
	var folders []string
	var search func(folder string, items index.Listing)
	search = func(folder string, items index.Listing) {
		if items.Has(vocab.SkillFile) {
			folders = append(folders, folder)
			if folder != a.Folder {
				return
			}
		}
		for _, item := range items {
			if item.Kind == index.Directory {
				search(pathkey.Child(folder, item.Name), item.Items)
			}
		}
	}
	search(a.Folder, a.Listing)
	return folders
}
