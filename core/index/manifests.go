package index

import (
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/manifest"
	"od-lsp/core/text"
)

// HasManifest reports whether a folder's content, listed to some depth, holds a coding agent's manifest or marketplace.
func HasManifest(items Listing) bool {
	return slices.ContainsFunc(manifest.Names(), func(name string) bool {
		_, _, presence := items.Find(name)
		return presence == Present
	})
}

// HasPath reports whether a folder holds a relative path.
func (l *Locator) HasPath(folder, relative string) bool {
	for name := range strings.SplitSeq(relative, "/") {
		if !l.Has(folder, name) {
			return false
		}
		folder += "/" + name
	}
	return true
}

// PluginDisk is the disk for package manifest. It gives the asset's own files as the asset has them.
func (a *Asset) PluginDisk() manifest.Disk { return pluginDisk{a} }

type pluginDisk struct{ asset *Asset }

func (d pluginDisk) Read(key string) *text.File {
	if own := d.asset.File(key); own != nil {
		return own
	}
	file, err := d.asset.Disk.Read(key)
	if err != nil {
		return nil
	}
	return file
}

func (d pluginDisk) Exists(key string) bool { return d.asset.Disk.Stat(key).Exists }

// PluginOf finds the plugin in which the asset lies, as a host would install it. It is nil if there is none.
func (a *Asset) PluginOf(h *host.Host) *manifest.Plugin {
	isPackaged := func(clue host.Clue) bool { return clue.Host.Packaging != nil && clue.IsManifest() }
	if !slices.ContainsFunc(a.Clues, isPackaged) {
		return nil // as for most assets, which so cost no search
	}
	return manifest.Owner(a.PluginDisk(), h, a.Key)
}
