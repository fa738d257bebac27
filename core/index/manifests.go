package index

import (
	"slices"

	"od-lsp/core/manifest"
)

// HasManifestFolder reports whether a folder's names allow it to be a coding agent's plugin or marketplace.
func HasManifestFolder(items Listing) bool {
	hasFolder := func(reader manifest.Reader) bool { return items.Has(reader.Folder) }
	return slices.ContainsFunc(manifest.Readers(), hasFolder)
}

// Manifests parses the coding agents' manifests in the asset's folder. They are small, so no parse is kept.
func (a *Asset) Manifests() []*manifest.Manifest {
	var found []*manifest.Manifest
	for _, name := range manifest.Names() {
		if file := a.Files[name]; file != nil {
			found = append(found, manifest.Parse(file))
		}
	}
	return found
}
