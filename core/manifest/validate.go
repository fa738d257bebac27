package manifest

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const (
	cannotAdd     = "cannot add the marketplace"
	cannotInstall = "cannot install the plugin"
)

func (m *Manifest) syntaxFaultsFor(h *host.Host) []Fault {
	faults := syntaxFaults(m.Document, h.Packaging.SkipsBOM)
	for i, fault := range faults {
		faults[i] = m.refused(fault, h)
		faults[i].Cause = BadSyntax
	}
	return faults
}

// refused says that a host refuses the whole file for a fault.
func (m *Manifest) refused(fault Fault, h *host.Host) Fault {
	fault = fault.refusedBy(h)
	if m.IsMarketplace() {
		fault.Loss = cannotAdd
	}
	return fault
}

func (m *Manifest) findFaults() []Fault {
	faults := m.syntaxFaultsFor(m.Host)
	if !m.Understood() {
		return faults
	}
	for _, mismatch := range mismatches(m.Root, m.Format.Fields, m.Host.Keys) {
		faults = append(faults, m.mismatchFault(mismatch))
	}
	if !m.IsMarketplace() {
		return slices.Concat(faults, m.pluginFaults(m.Root, m.Folder), m.namelessFaults())
	}
	if name := m.Root.Get("name"); slices.Contains(m.Host.Packaging.ReservedMarketplaces, name.String()) {
		fault := faultAt(name.Content(), "the name %s is reserved for an official marketplace", english.Quote(name.Str))
		faults = append(faults, m.refused(fault, m.Host))
	}
	for _, entry := range m.Entries() {
		source, _ := m.localSource(entry)
		folder := path.Join(source.Base, source.String())
		for _, fault := range slices.Concat(m.sourceFaults(entry), m.pluginFaults(entry, folder)) {
			faults = append(faults, inEntry(fault, entry))
		}
	}
	return faults
}

// Refusal finds the first fault for which the host refuses the whole manifest, or the given entry of a marketplace.
func (m *Manifest) Refusal(entry *tree.Node) (Fault, bool) {
	for _, fault := range m.Faults() {
		if fault.Fatal && (fault.Entry == nil || fault.Entry == entry) {
			return fault, true
		}
	}
	return Fault{}, false
}

// DemandsDot reports whether one of the manifest's paths must start with "./".
func (m *Manifest) DemandsDot(written Path) bool {
	isUnderPluginRoot := m.IsMarketplace() && written.Base == m.pluginRoot() && written.Base != m.Folder
	return m.Host.Packaging.BarePaths != host.BareAccepted && !isUnderPluginRoot
}

func inEntry(fault Fault, entry *tree.Node) Fault {
	fault.Entry = entry
	if fault.Fatal {
		fault.Loss = cannotInstall
	}
	return fault
}

func (m *Manifest) mismatchFault(mismatch schema.Mismatch) Fault {
	fault := describe(mismatch, subjectOf(mismatch.Site))
	if mismatch.Trouble == schema.MissingKey && mismatch.Parent == nil && mismatch.Wanted.Key == "name" {
		fault = m.withName(fault)
	}
	entry, key := m.locate(mismatch.Site)
	switch {
	case !mismatch.Fatal():
		return fault.costing(m.Host, "ignores the key")
	case slices.Contains(m.Format.Optional, key):
		return fault.costing(m.Host, "ignores "+english.Quote(key))
	case entry != nil:
		return inEntry(fault.refusedBy(m.Host), entry)
	}
	return m.refused(fault, m.Host)
}

// locate finds the marketplace's entry in which a value lies, if any, and the key of that entry or of the file.
func (m *Manifest) locate(site *schema.Site) (entry *tree.Node, key string) {
	for ; site.Parent != nil; site = site.Parent {
		if m.IsMarketplace() && site.Key == nil && site.Path() == "plugins" {
			return site.Node, key
		}
		key = site.Key.String()
	}
	return nil, key
}

func (m *Manifest) withName(fault Fault) Fault {
	if name := english.Kebab(path.Base(m.Folder)); name != "" && m.Valid() {
		return fault.adding(m.Root, "name", name)
	}
	return fault
}

// namelessFaults is for a host that takes a manifest without a name.
func (m *Manifest) namelessFaults() []Fault {
	if m.Format.Fields.At("name").Required || !m.Root.Is(tree.Map) || m.Root.Get("name") != nil {
		return nil
	}
	root := schema.Site{Node: m.Root}
	fault := m.withName(faultAt(root.Anchor(), `the manifest has no "name"`))
	return []Fault{fault.costing(m.Host, `puts the version in its place, and calls a skill "1.0.0:skill"`)}
}

// pluginFaults checks the paths and the sections of a plugin's manifest or entry.
func (m *Manifest) pluginFaults(plugin *tree.Node, folder string) []Fault {
	var faults []Fault
	declaration := Declaration{In: m, Node: plugin, Folder: folder}
	fields := m.Format.Fields
	if m.IsMarketplace() {
		fields = fields.At("plugins").Each
	}
	for _, part := range host.Parts {
		field := fields.Child(plugin, string(part))
		if field == nil || m.Host.Packaging.Parts[part].Listed == host.ListIgnored {
			continue
		}
		for _, node := range declaration.Listed(part) {
			faults = append(faults, m.pathFaults(Path{node, folder}, part)...)
		}
		faults = append(faults, m.inlineFaults(plugin, field)...)
	}
	return faults
}

func (m *Manifest) inlineFaults(plugin *tree.Node, field *vocab.Field) []Fault {
	value := plugin.Get(field.Key)
	var faults []Fault
	switch {
	case field.Section == vocab.PluginHooks && value.Is(tree.Map):
		return inlineHookFaults(value, m.Host)
	case field.Section == vocab.Servers && value.Is(tree.Map):
		for _, fault := range serverFaults(value, m.Host) {
			if fault.Loss == skipsServer {
				fault = fault.refusedBy(m.Host)
			}
			faults = append(faults, fault)
		}
	case field.Key == string(host.Commands):
		for _, item := range value.Elements() {
			if item.Is(tree.Any &^ tree.String) {
				at := (&schema.Site{Node: item}).Anchor()
				const message = "this item of %q is %s, but it must be a path"
				fault := faultAt(at, message, field.Key, describeKind(item.Kind, item))
				faults = append(faults, fault.refusedBy(m.Host))
			}
		}
	}
	return faults
}

// pathFaults checks what can be known of a path without the disk.
func (m *Manifest) pathFaults(written Path, part host.Part) []Fault {
	packaging := m.Host.Packaging
	suffix := packaging.Parts[part].Suffix
	var fault Fault
	switch {
	case part == host.Servers && written.IsURL():
		return nil
	case !strings.HasSuffix(written.Str, suffix):
		const message = "%s does not end in %q, as each path of %q must"
		fault = faultAt(written.Content(), message, english.Quote(written.Str), suffix, part).refusedBy(m.Host)
		fault.Cause = WrongSuffix
	case !StartsHere(written.Str) && packaging.BarePaths != host.BareAccepted:
		fault = faultAt(written.Content(), `%s does not start with "./"`, english.Quote(written.Str)).refusedBy(m.Host)
		if packaging.BarePaths == host.BareIgnored {
			fault = fault.costing(m.Host, "ignores the path")
		}
		fault.Cause = BarePath
	default:
		return nil
	}
	fault.Path, fault.Part = written, part
	return []Fault{fault}
}

var gitHubShorthand = regexp.MustCompile(`^(?:github:|https://github\.com/)([\w.-]+/[\w.-]+?)(?:\.git)?/?$`)

// sourceFaults checks how an entry says where its plugin is.
func (m *Manifest) sourceFaults(entry *tree.Node) []Fault {
	if m.Host.Packaging.BarePaths != host.BareRefused {
		return nil
	}
	written := entry.Get("source")
	source, isLocal := m.localSource(entry)
	var fault Fault
	switch kind := written.Get("source"); {
	case kind.String() == "local":
		fault = faultAt(kind.Content(), `there is no source "local"; a folder is given as a path that starts with "./"`)
		if isLocal && StartsHere(source.Str) {
			fault = fault.suggesting("Write "+source.Text(), written.Replace(source.Text()))
		}
	case !written.Is(tree.String), StartsHere(written.Str), isLocal && !m.DemandsDot(source):
		return nil
	case strings.Contains(written.Str, ":"):
		const message = "%s is not a path in this repository, and any other source must be an object"
		fault = faultAt(written.Content(), message, english.Quote(written.Str))
		if match := gitHubShorthand.FindStringSubmatch(written.Str); match != nil {
			object := tree.NewMap().Set("source", tree.NewString("github")).Set("repo", tree.NewString(match[1]))
			fault = fault.suggesting("Write it as an object", written.Replace(jsondoc.Inline(object)))
		}
	default:
		fault = faultAt(written.Content(), `%s does not start with "./"`, english.Quote(written.Str))
		fault.Cause, fault.Path = BarePath, source
	}
	return []Fault{fault.refusedBy(m.Host)}
}

// EntryFaults lists where an entry of a marketplace and the plugin that it leads to do not fit together.
func (p *Plugin) EntryFaults(entry Declaration) []Fault {
	packaging := p.Host.Packaging
	name, strict := entry.Node.Get("name"), entry.Node.Get("strict")
	isWhole := strict.Is(tree.Bool) && !strict.True
	listsSkills := entry.Node.Get(string(host.Skills)) != nil
	var fault Fault
	switch {
	case p.Manifest == nil && packaging.NeedsManifest && (!isWhole || !listsSkills):
		fault = faultAt(entry.Source.Content(), "the folder %s has no %s",
			english.Quote(entry.Source.Str), packaging.Manifest.Path)
	case p.Manifest == nil || !p.Manifest.Understood():
		return nil
	case packaging.NeedsSameName && p.ownName() != "" && name.String() != "" && name.Str != p.ownName():
		fault = faultAt(name.Content(), "the name %s differs from %s in the plugin's %s",
			english.Quote(name.Str), english.Quote(p.ownName()), p.Manifest.Name).
			suggesting("Change to "+english.Quote(p.ownName()), name.Replace(p.Manifest.Root.Get("name").Text()))
	case entry.In.Host == p.Host && !packaging.NeedsManifest && isWhole && listsSkills:
		const message = `this entry has "strict": false and lists "skills", although the plugin has its own %s`
		fault = faultAt(strict.Place, message, p.Manifest.Name).suggesting("Write true", strict.Replace("true"))
		fault = fault.refusedBy(p.Host)
		fault.Loss = "installs the plugin and never loads it"
		return []Fault{fault}
	default:
		return nil
	}
	return []Fault{inEntry(fault.refusedBy(p.Host), entry.Node)}
}

func (p *Plugin) ownName() string { return p.Manifest.Root.Get("name").String() }
