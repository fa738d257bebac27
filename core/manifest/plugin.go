package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Disk is all that this package asks of the file system.
type Disk interface {
	// Read is nil for a file that is absent or cannot be read.
	Read(key string) *text.File
	Exists(key string) bool
}

// Plugin is a folder as one host would install it.
type Plugin struct {
	Host   *host.Host
	Folder string
	// Name is what stands before the colon in the names of its parts.
	Name string
	// Manifest is nil for a plugin that only a marketplace describes.
	Manifest *Manifest
	// Entries are those of the repository's marketplaces whose source is Folder.
	Entries []Declaration

	disk Disk
}

// Owners lists, for each host that has a manifest or a marketplace of its own for it, the plugin in which a path lies.
func Owners(disk Disk, key string) []*Plugin {
	folders := foldersAbove(disk, key)
	var found []*Plugin
	for _, h := range host.Packagers() {
		if plugin := nearest(disk, h, folders, key); plugin != nil && !plugin.IsBorrowed() {
			found = append(found, plugin)
		}
	}
	// A plugin inside another is not part of the outer one, whichever host that is for.
	depth := 0
	for _, plugin := range found {
		depth = max(depth, len(plugin.Folder))
	}
	return slices.DeleteFunc(found, func(plugin *Plugin) bool { return len(plugin.Folder) < depth })
}

// Owner finds the nearest plugin at or above a path that a host could install, be it through another host's manifest.
// It is nil if there is none. That a path lies in a plugin does not mean that the host loads it: see Loads.
func Owner(disk Disk, h *host.Host, key string) *Plugin {
	if h.Packaging == nil {
		return nil
	}
	return nearest(disk, h, foldersAbove(disk, key), key)
}

// At lists the plugin in exactly one folder, for each host that has files of its own for it.
func At(disk Disk, folder string) []*Plugin {
	folders := foldersAbove(disk, folder)
	var found []*Plugin
	for _, h := range host.Packagers() {
		plugin := newPlugin(disk, h, folder, entriesFor(marketplacesIn(disk, h, folders), folder))
		if !plugin.IsBorrowed() {
			found = append(found, plugin.named())
		}
	}
	return found
}

// Through gives the plugin that a host installs from one entry of a marketplace, or from its manifest alone.
func Through(disk Disk, h *host.Host, declaration Declaration) *Plugin {
	var entries []Declaration
	if declaration.IsEntry() {
		entries = append(entries, declaration)
	}
	return newPlugin(disk, h, declaration.Folder, entries).named()
}

func newPlugin(disk Disk, h *host.Host, folder string, entries []Declaration) *Plugin {
	manifest := readFor(disk, h, folder, manifestPath)
	return &Plugin{Host: h, Folder: folder, Manifest: manifest, Entries: entries, disk: disk}
}

func (p *Plugin) named() *Plugin {
	p.Name = cmp.Or(p.Declarations()[0].Name(), path.Base(p.Folder))
	return p
}

// foldersAbove lists a path and the folders above it, up to the top of its repository.
func foldersAbove(disk Disk, key string) []string {
	var folders []string
	if slices.Contains([]string{".md", ".json"}, path.Ext(key)) {
		key = path.Dir(key)
	}
	for folder := range pathkey.Ancestors(key) {
		folders = append(folders, folder)
		if disk.Exists(pathkey.Child(folder, ".git")) {
			break
		}
	}
	return folders
}

func nearest(disk Disk, h *host.Host, folders []string, key string) *Plugin {
	marketplaces := marketplacesIn(disk, h, folders)
	for _, folder := range folders {
		if plugin := newPlugin(disk, h, folder, entriesFor(marketplaces, folder)); len(plugin.Declarations()) > 0 {
			plugin.keepEntriesThatList(key)
			return plugin.named()
		}
	}
	return nil
}

func marketplacesIn(disk Disk, h *host.Host, folders []string) []*Manifest {
	var marketplaces []*Manifest
	for _, folder := range folders {
		if m := readFor(disk, h, folder, marketplacePath); m != nil {
			marketplaces = append(marketplaces, m)
		}
	}
	return marketplaces
}

func manifestPath(packaging *host.Packaging) string    { return packaging.Manifest.Path }
func marketplacePath(packaging *host.Packaging) string { return packaging.Marketplace.Path }

// readFor reads a host's own file in a folder, or else the one that it borrows.
func readFor(disk Disk, h *host.Host, folder string, pathIn func(*host.Packaging) string) *Manifest {
	for ; h != nil; h = h.Packaging.Borrows {
		if name := pathIn(h.Packaging); name != "" {
			if m := Parse(disk.Read(pathkey.Child(folder, name))); m != nil {
				return m
			}
		}
	}
	return nil
}

func entriesFor(marketplaces []*Manifest, folder string) []Declaration {
	var entries []Declaration
	for _, marketplace := range marketplaces {
		for _, entry := range marketplace.Plugins() {
			if entry.Folder == folder {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// keepEntriesThatList picks, among several entries that divide one folder, those that a path belongs to.
func (p *Plugin) keepEntriesThatList(key string) {
	var kept []Declaration
	for _, entry := range p.Entries {
		if slices.ContainsFunc(host.Parts, func(part host.Part) bool { return holds(p.usable(entry, part), key) }) {
			kept = append(kept, entry)
		}
	}
	if len(kept) > 0 && key != p.Folder {
		p.Entries = kept
	}
}

func holds(sources []string, key string) bool {
	return slices.ContainsFunc(sources, func(source string) bool {
		_, inside := pathkey.Within(source, key)
		return inside
	})
}

// Declarations lists what describes the plugin, its manifest first.
func (p *Plugin) Declarations() []Declaration { return slices.Concat(p.Manifest.Plugins(), p.Entries) }

// IsBorrowed reports whether the host knows the plugin only through files that were written for another.
func (p *Plugin) IsBorrowed() bool {
	return !slices.ContainsFunc(p.Declarations(), func(d Declaration) bool { return d.In.Host == p.Host })
}

// Sources lists the folders and files in which the host looks for a part. They need not exist.
func (p *Plugin) Sources(part host.Part) []string {
	rule, isLoaded := p.Host.Packaging.Parts[part]
	if !isLoaded {
		return nil
	}
	var sources []string
	for _, declaration := range p.Declarations() {
		// Beside a manifest an entry only adds, and only for the host whose marketplace it is in.
		isExtra := declaration.IsEntry() && p.Manifest != nil
		if isExtra && declaration.In.Host != p.Host {
			continue
		}
		sources = append(sources, p.usable(declaration, part)...)
		if !isExtra && !p.Replaces(declaration, part) {
			sources = append(sources, path.Join(p.Folder, rule.Default))
		}
	}
	slices.Sort(sources)
	return slices.Compact(sources)
}

// usable gives the targets of the listed paths that the host follows.
func (p *Plugin) usable(declaration Declaration, part host.Part) []string {
	packaging := p.Host.Packaging
	if packaging.Parts[part].Listed == host.ListIgnored {
		return nil
	}
	var targets []string
	for _, node := range declaration.Listed(part) {
		target := path.Join(p.Folder, node.Str)
		_, inside := pathkey.Within(p.Folder, target)
		if inside && (packaging.BarePaths != host.BareIgnored || StartsHere(node.Str)) {
			targets = append(targets, target)
		}
	}
	return targets
}

// Replaces reports whether a declaration's key keeps the host from reading the part's default place.
func (p *Plugin) Replaces(declaration Declaration, part host.Part) bool {
	packaging := p.Host.Packaging
	listed := declaration.Listed(part)
	switch {
	case !declaration.Node.Get(string(part)).Is(tree.String | tree.List | tree.Map):
		return false
	case packaging.BarePaths == host.BareIgnored && len(listed) > 0 && len(p.usable(declaration, part)) == 0:
		return false
	case part == host.Skills && declaration.IsShare():
		return len(listed) > 0
	}
	return packaging.Parts[part].Listed == host.ListReplaces
}

// Loads reports whether the host takes a path as one of a part: a skill's folder, or the file of any other part.
// It does not ask whether the plugin is lost.
func (p *Plugin) Loads(part host.Part, key string) bool {
	return p.Reaches(part)(key)
}

// Reaches is Loads for many paths.
func (p *Plugin) Reaches(part host.Part) func(key string) bool {
	packaging := p.Host.Packaging
	sources := p.Sources(part)
	isSource := func(key string) bool {
		_, found := slices.BinarySearch(sources, key)
		return found
	}
	return func(key string) bool {
		if part == host.Skills && key == p.Folder && packaging.TakesLoneSkill && p.hasOnlyTopSkill(sources) {
			return true
		}
		for folder := range pathkey.Ancestors(key) {
			isNear := folder == key || folder == path.Dir(key)
			if isSource(folder) && (isNear || packaging.Parts[part].Nests) {
				return true
			}
		}
		return false
	}
}

func (p *Plugin) hasOnlyTopSkill(sources []string) bool {
	return p.disk.Exists(path.Join(p.Folder, vocab.SkillFile)) && !slices.ContainsFunc(sources, p.disk.Exists)
}

// Files parses the JSON files from which the host takes the plugin's hooks or MCP servers.
func (p *Plugin) Files(part host.Part) []*jsondoc.Document {
	var documents []*jsondoc.Document
	for _, source := range p.Sources(part) {
		if !strings.HasSuffix(source, ".json") {
			continue
		}
		if file := p.disk.Read(source); file != nil {
			documents = append(documents, ParsePart(file))
		}
	}
	return documents
}

// Lost finds the first fault for which the host has none of the plugin.
func (p *Plugin) Lost() (Fault, bool) {
	packaging := p.Host.Packaging
	if packaging.Forgiving {
		return Fault{}, false
	}
	faults := p.manifestFaults()
	for _, document := range p.Files(host.Hooks) {
		faults = append(faults, hookFileFaults(document, p.Host)...)
	}
	if fault, found := firstFatal(faults); found {
		return fault, true
	}
	// One sound entry is enough to install it. Another host's marketplace may not be how this one gets the plugin.
	var lost []Fault
	for _, entry := range p.Entries {
		if entry.In.Host != p.Host {
			continue
		}
		fault, isLost := entry.In.Refusal(entry.Node)
		if !isLost {
			fault, isLost = firstFatal(p.EntryFaults(entry))
		}
		if !isLost {
			return Fault{}, false
		}
		lost = append(lost, fault)
	}
	return firstFatal(lost)
}

func (p *Plugin) manifestFaults() []Fault {
	switch {
	case p.Manifest == nil:
		return nil
	case p.Manifest.Host != p.Host:
		return p.Manifest.syntaxFaultsFor(p.Host)
	}
	return slices.Clone(p.Manifest.Faults())
}
