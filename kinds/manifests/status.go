package manifests

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/text"
)

// namePlace is the name in a manifest, or else its first line.
func namePlace(m *manifest.Manifest) text.Place {
	if name := m.Root.Get("name"); name.String() != "" {
		return name.Content()
	}
	return m.File.FirstLine()
}

func (m pluginModel) Targets() []host.Target {
	var targets []host.Target
	for _, plugin := range m.plugins {
		targets = append(targets, plugin.Host.AsOwner())
	}
	return targets
}

func (m pluginModel) Statuses(*index.Catalog) []index.Status {
	var statuses []index.Status
	for _, plugin := range m.plugins {
		statuses = append(statuses, m.statusOf(plugin))
	}
	return statuses
}

func (m pluginModel) statusOf(plugin *manifest.Plugin) index.Status {
	own := m.manifests[0]
	if slices.Contains(m.manifests, plugin.Manifest) {
		own = plugin.Manifest
	}
	status := notInstalled(plugin.Name, own, plugin.Host)
	if fault, isLost := plugin.Lost(); isLost {
		status.State, status.Reason = index.Dropped, fault.Reason(plugin)
	}
	return status
}

func notInstalled(name string, m *manifest.Manifest, h *host.Host) index.Status {
	return index.Status{
		Name: name, Place: namePlace(m), Target: h.AsOwner(), State: index.NotInstalled, IsHypothetical: true,
	}
}

// InstalledIn gives the plugin to each host that could install it, be it through another host's manifest.
func (m pluginModel) InstalledIn(_ *index.Catalog, h *host.Host, _ host.Setup) (index.Installed, bool) {
	plugin := manifest.Owner(m.asset.PluginDisk(), h, m.asset.Folder)
	if !m.asset.Reported || plugin == nil || plugin.Folder != m.asset.Folder {
		return index.Installed{}, false
	}
	return index.Installed{Status: m.statusOf(plugin), Asset: m.asset}, true
}

func (m marketplaceModel) Targets() []host.Target {
	var targets []host.Target
	for _, each := range m.manifests {
		targets = append(targets, each.Host.AsOwner())
	}
	return targets
}

func (m marketplaceModel) Statuses(*index.Catalog) []index.Status {
	var statuses []index.Status
	for _, each := range m.manifests {
		statuses = append(statuses, m.statusOf(each))
	}
	return statuses
}

func (m marketplaceModel) statusOf(marketplace *manifest.Manifest) index.Status {
	name := cmp.Or(marketplace.Root.Get("name").String(), path.Base(marketplace.Folder))
	status := notInstalled(name, marketplace, marketplace.Host)
	if fault, isRefused := marketplace.Refusal(nil); isRefused {
		status.State, status.Reason = index.Dropped, fault.Reason(nil)
		return status
	}
	lost := 0
	for _, entry := range m.entryViews(marketplace) {
		if entry.Reason != "" {
			lost++
		}
	}
	if lost > 0 {
		status.Caveat = fmt.Sprintf("without %d of its %s", lost, english.Count(len(marketplace.Entries()), "plugin"))
	}
	return status
}

func (m marketplaceModel) InstalledIn(_ *index.Catalog, h *host.Host, _ host.Setup) (index.Installed, bool) {
	for _, each := range m.manifests {
		if each.Host == h && m.asset.Reported {
			return index.Installed{Status: m.statusOf(each), Asset: m.asset}, true
		}
	}
	return index.Installed{}, false
}
