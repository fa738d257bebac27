package plugins

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func marketplace(name string) diagnostics.Example {
	return diagnostics.Example{vocab.MarketplaceFile: `{ "name": "kitchen", "version": "1.0.0", "plugins": [{
  "name": "` + name + `", "source": "github:acme/menu", "version": "1.0.0",
  "license": "MIT", "capabilitiesSummary": ["prompt:inject"], "publisher": { "id": "acme" }
}] }
`}
}

var marketplaceEntry = &diagnostics.Rule{
	Name:     "marketplace-entry",
	Severity: vocab.Warning,
	Summary:  "A marketplace entry fails `od marketplace doctor`, or names a folder that does not exist.",
	Why: "Open Design still loads the file. `od marketplace doctor` requires unique names of the form `vendor/name`, " +
		"a reason for a yanked (withdrawn) entry, a hash for an archive, a `latest` tag that names an available " +
		"version, a licence, capabilities and a publisher. It does not check that the folder of a `source` that " +
		"starts with `./` exists.",
	Bad:  marketplace("menu"),
	Good: marketplace("acme/menu"),
	Check: func(p *diagnostics.Pass) {
		if !p.Marketplace.Understood() {
			return
		}
		first := map[string]*tree.Node{}
		for _, entry := range p.Marketplace.Root.Get("plugins").Elements() {
			name := entry.Get("name")
			if name.String() == "" {
				continue
			}
			if earlier := first[strings.ToLower(name.Str)]; earlier != nil {
				p.Report(name.Content(), `another entry is already called %s, so "od marketplace doctor" fails, and `+
					"Open Design uses the first entry that is not yanked. Rename or remove one of the two",
					english.Quote(earlier.Str)).
					See(earlier.Content(), "the first one")
			} else {
				first[strings.ToLower(name.Str)] = name
			}
			checkVendor(p, name)
			checkSource(p, entry)
			checkRelease(p, entry)
			checkLatestTag(p, entry)
			checkCredentials(p, entry)
		}
	},
}

func checkVendor(p *diagnostics.Pass, name *tree.Node) {
	vendor, own, _ := strings.Cut(name.Str, "/")
	if !vocab.PluginID.Fits(vendor) || !vocab.PluginID.Fits(own) {
		p.Report(name.Content(), `"od marketplace doctor" requires a name of the form "vendor/name", in which each `+
			"half is %s",
			vocab.PluginID.Describe).OnceFor("vendor")
	}
}

func checkSource(p *diagnostics.Pass, entry *tree.Node) {
	source := entry.Get("source")
	if !strings.HasPrefix(source.String(), "./") || entry.Get("yanked").IsTrue() {
		return
	}
	if folder := path.Join(p.Folder, source.Str); !p.Disk.Stat(folder).Exists && !p.Disk.IsIgnored(folder) {
		const message = "there is no %s beside this file, so Open Design cannot install the plugin. Correct the " +
			"path, or remove the entry"
		p.Report(source.Content(), message, english.Quote(source.Str))
	}
}

func checkRelease(p *diagnostics.Pass, entry *tree.Node) {
	if entry.Get("yanked").IsTrue() && entry.Get("yankReason").String() == "" {
		p.Report(entry.Key("yanked").Place, `this entry is yanked but does not say why, which "od marketplace `+
			`doctor" requires. Add a "yankReason"`).
			OnceFor("reason")
	}
	dist := entry.Get("dist")
	hash := cmp.Or(dist.Get("integrity").String(), entry.Get("integrity").String())
	if dist.Get("archive").String() != "" && hash == "" {
		p.Report(dist.Key("archive").Place, `this archive has no hash, which "od marketplace doctor" requires. Add `+
			`the hash under "integrity"`).
			OnceFor("hash")
	}
}

func checkLatestTag(p *diagnostics.Pass, entry *tree.Node) {
	latest := entry.Get("distTags", "latest")
	if latest.String() == "" || latest.Str == entry.Get("version").String() {
		return
	}
	resolves := slices.ContainsFunc(entry.Get("versions").Elements(), func(release *tree.Node) bool {
		return release.Get("version").String() == latest.Str && !release.Get("yanked").IsTrue()
	})
	if !resolves {
		p.Report(latest.Content(), `"od marketplace doctor" fails, because "latest" must be this entry's "version", `+
			`or one of its "versions" that is not yanked`)
	}
}

func checkCredentials(p *diagnostics.Pass, entry *tree.Node) {
	var missing []string
	if entry.Get("license").String() == "" {
		missing = append(missing, `"license"`)
	}
	if len(entry.Get("capabilitiesSummary").Elements()) == 0 {
		missing = append(missing, `"capabilitiesSummary"`)
	}
	if cmp.Or(entry.Get("publisher", "id"), entry.Get("publisher", "github")).String() == "" {
		missing = append(missing, `"publisher.id"`)
	}
	if keys := english.List(missing, "or"); keys != "" {
		p.Report(entry.Key("name").Place, `this entry has no %s, so "od marketplace doctor" warns, and fails in `+
			"strict mode. Add what is missing", keys).OnceFor(keys)
	}
}
