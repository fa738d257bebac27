package manifests

import (
	"cmp"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/layout"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/tree"
)

// PluginView is a coding agent's plugin as each of its hosts would install it.
type PluginView struct {
	index.Heading
	Hosts []HostView `json:"hosts"`
}

// HostView is a plugin in one host.
type HostView struct {
	Host    string `json:"host"`
	Loads   bool   `json:"loads"`
	Reason  string `json:"reason,omitempty"`
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	// Parts has the paths of the skills, agents, commands and context that the host finds, the events on which it
	// has hooks, and the names of the MCP servers. A part may still have faults of its own.
	Parts map[host.Part][]string `json:"parts"`
}

func (m pluginModel) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	view := &PluginView{Heading: snapshot.Catalog.Heading(m.asset, m, dir)}
	for _, plugin := range m.plugins {
		status := m.statusOf(plugin)
		each := HostView{Host: plugin.Host.ID, Loads: status.Reason == "", Reason: status.Reason, Name: plugin.Name}
		each.Parts = map[host.Part][]string{}
		for _, declaration := range plugin.Declarations() {
			each.Version = cmp.Or(each.Version, declaration.Node.Get("version").String())
		}
		for part := range plugin.Host.Packaging.Parts {
			if each.Loads {
				each.Parts[part] = append([]string{}, m.found(plugin, part)...)
			}
		}
		view.Hosts = append(view.Hosts, each)
	}
	return view
}

// found lists what a host gets of one part of a plugin.
func (b *bundle) found(plugin *manifest.Plugin, part host.Part) []string {
	switch part {
	case host.Hooks:
		return plugin.Events()
	case host.Servers:
		return plugin.Servers()
	case host.Skills:
		return relativeTo(plugin.Folder, skillFolders(b.asset), plugin.Reaches(part))
	default:
		return relativeTo(plugin.Folder, markdownUnder(b.asset, plugin.Sources(part)...), plugin.Reaches(part))
	}
}

func relativeTo(folder string, keys []string, keep func(string) bool) []string {
	var kept []string
	for _, key := range keys {
		if keep(key) {
			kept = append(kept, pathkey.Relative(folder, key))
		}
	}
	return kept
}

var partTitles = map[host.Part]string{
	host.Skills: "Skills", host.Agents: "Subagents", host.Commands: "Commands",
	host.Hooks: "Hooks on", host.Servers: "MCP servers", host.Context: "Context",
}

// Print writes the view for a person.
func (view *PluginView) Print(page *layout.Page) {
	view.PrintHeading(page)
	if len(view.Hosts) == 1 && !view.Hosts[0].Loads {
		return // the heading has the reason
	}
	for i, each := range view.Hosts {
		if i > 0 {
			page.WriteString("\n")
		}
		title := page.Paint(layout.Bold, host.ByID(each.Host).Name)
		if !each.Loads {
			page.Printf("  %s\n    %s\n", title, english.Printable(each.Reason))
			continue
		}
		page.Printf("  %s\n", title)
		rows := [][]string{{"Name", strings.TrimSpace(each.Name + " " + each.Version)}}
		for _, part := range host.Parts {
			if names, isLoaded := each.Parts[part]; isLoaded {
				const few = 8
				rows = append(rows, []string{partTitles[part], cmp.Or(english.Some(names, few), "none")})
			}
		}
		page.Table("    ", rows)
	}
}

// MarketplaceView is a coding agent's marketplace.
type MarketplaceView struct {
	index.Heading
	Plugins []EntryView `json:"plugins"`
}

// EntryView is one entry of a marketplace.
type EntryView struct {
	Host string `json:"host"`
	Name string `json:"name"`
	// Source is the plugin's folder. It is empty for a plugin that is fetched, of which only the entry is checked.
	Source string `json:"source,omitempty"`
	// Reason says why the plugin cannot be installed or does not load, if so.
	Reason string `json:"reason,omitempty"`
}

func (m marketplaceModel) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	view := &MarketplaceView{Heading: snapshot.Catalog.Heading(m.asset, m, dir), Plugins: []EntryView{}}
	for _, each := range m.manifests {
		view.Plugins = append(view.Plugins, m.entryViews(each)...)
	}
	return view
}

func (m marketplaceModel) entryViews(marketplace *manifest.Manifest) []EntryView {
	local := map[*tree.Node]manifest.Declaration{}
	for _, entry := range marketplace.Plugins() {
		local[entry.Node] = entry
	}
	var views []EntryView
	for _, node := range marketplace.Entries() {
		view := EntryView{Host: marketplace.Host.ID, Name: node.Get("name").String()}
		entry, isLocal := local[node]
		if isLocal {
			view.Source = manifest.Spell(marketplace.Folder, entry.Folder)
		}
		if fault, isRefused := marketplace.Refusal(node); isRefused {
			view.Reason = fault.Reason(nil)
		} else if isLocal {
			view.Reason = m.whyLost(entry)
		}
		views = append(views, view)
	}
	return views
}

func (m marketplaceModel) whyLost(entry manifest.Declaration) string {
	if !m.asset.Disk.Stat(entry.Folder).IsFolder {
		return "the plugin cannot be installed, because its source is not a folder"
	}
	plugin := manifest.Through(m.asset.PluginDisk(), entry.In.Host, entry)
	if fault, isLost := plugin.Lost(); isLost {
		return fault.Reason(plugin)
	}
	return ""
}

// Print writes the view for a person.
func (view *MarketplaceView) Print(page *layout.Page) {
	view.PrintHeading(page)
	var rows [][]string
	for _, entry := range view.Plugins {
		verdict := host.ByID(entry.Host).Name + " can install it"
		if entry.Source == "" {
			verdict = "only its entry was checked"
		}
		rows = append(rows, []string{entry.Name, cmp.Or(entry.Source, "fetched"), cmp.Or(entry.Reason, verdict)})
	}
	page.Table("  ", rows)
}
