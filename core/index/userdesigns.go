package index

import (
	"path"

	"od-lsp/core/host"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// UserPrefix starts the id of a design system in Open Design's data folder, so that it never shadows a bundled one.
const UserPrefix = "user:"

func holdsUserDesigns(root host.Root) bool {
	return root.Holds == vocab.DesignRef && root.Source != host.BuiltIn
}

// ID is what a plugin must call the entry.
func (e Entry) ID() string {
	if holdsUserDesigns(e.Root) {
		return UserPrefix + e.Name
	}
	return e.Name
}

// IsUserDesign reports whether the asset is a design system in Open Design's data folder.
func (a *Asset) IsUserDesign() bool {
	return a.Design != nil && a.Depth == 1 && holdsUserDesigns(a.Root)
}

// IsDraft reports whether the asset is a user's design system that projects refuse.
func (a *Asset) IsDraft() bool { return a.IsUserDesign() && !a.Design.IsPublished() }

// DesignFile is the file that stands for the asset's design system.
func (a *Asset) DesignFile() *text.File {
	for _, name := range []string{vocab.TokensFile, vocab.ProseFile, vocab.ManifestFile, vocab.FixtureFile} {
		if a.Files[name] != nil {
			return a.Files[name]
		}
	}
	return &text.File{Path: path.Join(a.Folder, vocab.TokensFile)}
}
