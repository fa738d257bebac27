package manifests

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func withEntryVersion(version string) diagnostics.Example {
	return diagnostics.Example{
		claudeMarketplace: `{ "name": "shop", "owner": { "name": "Ana" }, "plugins": [` + "\n" +
			`  { "name": "harbour", "source": "./harbour", "version": "` + version + `" }` + "\n] }\n",
		"harbour/" + claudeManifest: `{ "name": "harbour", "version": "1.0.0" }` + "\n",
	}
}

var entryMismatch = &diagnostics.Rule{
	Name:     "marketplace-entry-mismatch",
	Severity: vocab.Warning,
	Also:     alsoError,
	Summary:  "A marketplace's entry does not fit the plugin that it leads to.",
	Why: "The version in the plugin's manifest wins, so raising only the entry's ships no update. A `source` with no" +
		" parts installs an empty plugin, and a plugin does not load without its `dependencies`. Two cases are " +
		"errors: `\"strict\": false` with `skills` beside a `plugin.json`, and in Codex's marketplace a name that " +
		"differs.",
	Bad:  withEntryVersion("2.0.0"),
	Good: withEntryVersion("1.0.0"),
	Check: func(p *diagnostics.Pass) {
		for _, marketplace := range understood(p.Asset) {
			for _, entry := range marketplace.Plugins() {
				if entry.IsEntry() && p.Disk.Stat(entry.Folder).IsFolder {
					checkEntry(p, entry)
				}
			}
		}
	},
}

func checkEntry(p *diagnostics.Pass, entry manifest.Declaration) {
	plugin := manifest.Through(p.PluginDisk(), entry.In.Host, entry)
	reportFaults(p, plugin.EntryFaults(entry))
	checkBorrowers(p, entry)
	if plugin.Manifest == nil {
		checkHasParts(p, plugin, entry)
	} else if plugin.Manifest.Understood() {
		checkVersion(p, plugin, entry)
	}
	checkDependencies(p, plugin, entry)
}

// checkBorrowers asks the hosts that have a manifest in the plugin, and no marketplace but this one.
func checkBorrowers(p *diagnostics.Pass, entry manifest.Declaration) {
	for _, h := range host.Packagers() {
		own := h.Packaging.Marketplace.Path
		if h.Packaging.Borrows != entry.In.Host || own == "" || p.Files[own] != nil {
			continue
		}
		if plugin := manifest.Through(p.PluginDisk(), h, entry); !plugin.IsBorrowed() {
			for _, fault := range plugin.EntryFaults(entry) {
				fault.Loss += " from this marketplace"
				reportFault(p, fault).As(vocab.Warning) // its users may get it from another
			}
		}
	}
}

func checkVersion(p *diagnostics.Pass, plugin *manifest.Plugin, entry manifest.Declaration) {
	listed, own := entry.Node.Get("version"), plugin.Manifest.Root.Get("version")
	if listed.String() == "" || own.String() == "" || listed.Str == own.Str {
		return
	}
	p.Report(listed.Content(), "this entry has the version %s, but %s uses the %s from the plugin's own %s",
		english.Quote(listed.Str), plugin.Host, english.Quote(own.Str), plugin.Manifest.Name).
		See(own.Content(), "this version is used").
		Suggest("Change to "+english.Quote(own.Str), listed.Replace(own.Text()))
}

// otherParts are files and keys of a plugin that are not modelled, and that keep it from being empty.
var otherParts = strings.Fields(`.lsp.json bin lspServers monitors output-styles outputStyles settings settings.json
	themes workflows dependencies ` + vocab.SkillFile)

// hasParts reports whether anything in a plugin's folder or in its keys may give the host something to load.
func hasParts(a *index.Asset, plugin *manifest.Plugin) bool {
	names := slices.Clone(otherParts)
	for part, rule := range plugin.Host.Packaging.Parts {
		names = append(names, string(part), rule.Default)
	}
	folder, _, _ := findIn(a, plugin.Folder)
	return slices.ContainsFunc(names, func(name string) bool {
		hasKey := func(each manifest.Declaration) bool { return each.Node.Get(name) != nil }
		return folder.Items.Has(name) || slices.ContainsFunc(plugin.Declarations(), hasKey)
	})
}

func checkHasParts(p *diagnostics.Pass, plugin *manifest.Plugin, entry manifest.Declaration) {
	folder, _, presence := findIn(p.Asset, entry.Folder)
	// An empty folder may be a submodule that is not checked out.
	isUnknown := presence != index.Present || len(folder.Items) == 0
	if isUnknown || plugin.Host.Packaging.NeedsManifest || hasParts(p.Asset, plugin) {
		return
	}
	finding := p.Report(entry.Source.Content(), "%s has no manifest, skills, agents, commands, hooks or MCP servers, "+
		"so %s installs an empty plugin", english.Quote(entry.Source.Str), plugin.Host)
	isNoPlugin := func(item index.Item) bool { return !index.HasManifest(item.Items) }
	inner := slices.DeleteFunc(slices.Clone(folder.Items), isNoPlugin)
	if len(inner) == 1 {
		finding.SuggestName(entry.Source.Content(), respelt(entry.Source, path.Join(entry.Folder, inner[0].Name)))
	}
}

// checkDependencies looks for those that are named without a marketplace, which means this one.
func checkDependencies(p *diagnostics.Pass, plugin *manifest.Plugin, entry manifest.Declaration) {
	if plugin.Host.Packaging.Manifest.Fields.At("dependencies") == nil {
		return
	}
	for _, declaration := range plugin.Declarations() {
		for _, needed := range declaration.Node.Get("dependencies").Strings() {
			offered := tree.Texts(entry.In.Root.Get("plugins").Column("name"))
			if strings.Contains(needed.Str, "@") || slices.Contains(offered, needed.Str) {
				continue
			}
			const message = "the dependency %s is not in this marketplace, and without it %s does not load this plugin"
			finding := p.Report(anchor(entry, "dependencies"), message, english.Quote(needed.Str), plugin.Host)
			finding.See(needed.Content(), "the dependency").Subjects = []string{needed.Str}
		}
	}
}
