package index

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

var (
	packagers     = host.Packagers()
	manifestNames = manifest.Names()
)

// HasManifest reports whether a folder's content, listed to some depth, holds a coding agent's manifest or marketplace.
func HasManifest(items Listing) bool {
	return slices.ContainsFunc(manifestNames, func(name string) bool {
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

// mayHoldPart spares nearly every folder the search for its plugins. A host takes a part only from below a folder of
// the usual name, or from a path that a manifest lists.
func (l *Locator) mayHoldPart(folder string, part host.Part) bool {
	listsPart := func(declaration manifest.Declaration) bool { return len(declaration.Listed(part)) > 0 }
	for ancestor := range pathkey.Ancestors(folder) {
		isUsualFolder := func(h *host.Host) bool { return h.Packaging.Parts[part].Default == path.Base(ancestor) }
		if slices.ContainsFunc(packagers, isUsualFolder) {
			return true
		}
		for _, name := range manifestNames {
			if !l.HasPath(ancestor, name) {
				continue
			}
			if slices.ContainsFunc(manifest.Parse(l.Read(path.Join(ancestor, name))).Plugins(), listsPart) {
				return true
			}
		}
		if l.Has(ancestor, ".git") {
			break
		}
	}
	return false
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

// isLeftOutBy reports whether a clue is the manifest of a plugin that holds the skill and is not meant to ship it,
// as with a translation in the plugin's docs. Such a manifest does not say whose the skill is.
func (a *Asset) isLeftOutBy(clue host.Clue) bool {
	if clue.Host.Packaging == nil || !clue.IsManifest() || a.IsFile() {
		return false
	}
	// Most skills lie in the usual folder beside the manifest, and so cost no search.
	above, isUsual := strings.CutSuffix(path.Dir(a.Key), "/"+clue.Host.Packaging.Parts[host.Skills].Default)
	if isUsual && strings.HasPrefix(clue.Path, above+"/") {
		return false
	}
	plugin := a.PluginOf(clue.Host)
	return plugin != nil && !slices.ContainsFunc(a.Places, func(place host.Place) bool {
		return plugin.IsMeantToShip(place.Key)
	})
}
