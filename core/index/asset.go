// Package index holds the immutable picture of a workspace: assets, the catalog
// of their names, and the references between them. It never touches the disk.
package index

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"od-lsp/core/config"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/jsondoc"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/plugin"
	"od-lsp/core/schema"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// MaxFileSize is the most bytes of one file that are read.
const MaxFileSize = 4 << 20

// ErrTooLarge marks a file that is past MaxFileSize.
var ErrTooLarge = fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)

// Source is everything that an asset is built from.
type Source struct {
	// Key identifies the asset: its folder, or the path of an asset that is one file.
	Key string
	// Folder is where its relative paths start.
	Folder string
	Placement
	Listing Listing
	// Files are keyed by path relative to Folder, and Unread says why others could not be read.
	Files  map[string]*text.File
	Unread map[string]error
	// Config is the nearest good config, and OwnConfig is set when the asset is a config file.
	Config, OwnConfig *config.Config
	// MissingRoots is those of OwnConfig's roots, as written, that are no folder.
	MissingRoots []string
	// Reported is false for an asset that was read only to resolve names.
	Reported bool
	// Dangling holds, by relative path, where each link that leads nowhere points.
	Dangling map[string]string
	// Provisional marks an asset that was opened before a scan saw its surroundings.
	Provisional bool
}

// Asset is one folder, or one loose file, and what the hosts make of it. A
// folder can be several things at once; each model is nil if it does not apply.
type Asset struct {
	Source
	Skill       *skill.Skill
	Plugin      *plugin.Plugin
	Design      *design.Package
	Marketplace *jsondoc.Document
	Craft       *text.File
	Documents   []Document
	// Verdicts say, for each target of the skill, what becomes of it.
	Verdicts    Verdicts
	BrokenLinks []BrokenLink
	// Refs leaves out what only AllRefs gives.
	Refs []Ref
	// Memo is where a checker keeps what it has found, which so lasts exactly as long as the asset.
	Memo    *atomic.Value
	exports []Entry
}

// Document is a structured file and the vocabulary that describes it.
type Document struct {
	File  *text.File
	Root  *tree.Node
	Field *vocab.Field
	// Keys are the groups of keys that count here.
	Keys vocab.KeyGroup
	// JSON is nil for YAML.
	JSON       *jsondoc.Document
	Mismatches []schema.Mismatch
}

// IsFile reports whether the asset is a single file and not a folder.
func (s *Source) IsFile() bool { return s.Key != s.Folder }

// Stem is what the asset is called on disk: its folder's name, or that of a loose file without .md.
func (s *Source) Stem() string { return strings.TrimSuffix(path.Base(s.Key), ".md") }

// DefaultName is the name to propose for an asset that has none. A stem in another script has no kebab
// case, and stays as it is.
func (s *Source) DefaultName() string { return cmp.Or(english.Kebab(s.Stem()), s.Stem()) }

// Project is the folder against which the asset's neighbours are named.
func (s *Source) Project() string { return cmp.Or(s.Root.Project, s.Repository, s.Folder) }

// Wanted lists the files that an asset is built from, given those read so far.
func (s *Source) Wanted() []string {
	if s.IsFile() {
		return []string{path.Base(s.Key)}
	}
	names := []string{SkillName(s.Listing), vocab.MarketplaceFile}
	if names[0] != "" {
		names = append(names, host.SideFiles()...)
	}
	if s.Listing.Has(vocab.PluginFile) {
		names = append(names, vocab.PluginFile)
	}
	if HasManifestFolder(s.Listing) {
		names = append(names, manifest.Names()...)
	}
	if MayBeDesign(s.Folder, s.Placement, s.Listing) {
		names = append(names, vocab.TokensFile, vocab.FixtureFile, vocab.ProseFile)
		names = append(names, vocab.ManifestFile, vocab.MetadataFile, vocab.InventoryFile)
		names = append(names, s.previewPages()...)
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		_, _, presence := s.Listing.Find(name)
		return name == "" || presence != Present
	})
	if manifest := s.Files[vocab.ManifestFile]; manifest != nil {
		for _, side := range design.SidePaths(manifest) {
			// Only a regular file of this folder: a path in an asset must not lead anywhere else.
			item, spelt, presence := s.Listing.Find(side)
			if presence == Present && item.Kind == Regular && spelt == side {
				names = append(names, side)
			}
		}
	}
	return names
}

// Build parses a source. It reuses the parses of a previous build, which may be nil, where a file is the same.
func Build(source Source, previous *Asset) *Asset {
	a, old := &Asset{Source: source, Memo: &atomic.Value{}}, cmp.Or(previous, &Asset{})
	a.buildSkill(old, skill.Parse)
	if sidecar := a.Files[vocab.PluginFile]; sidecar != nil {
		layer := a.Skill
		if a.Files[vocab.SkillFile] == nil {
			layer = nil
		}
		if manifest := jsondoc.Parse(sidecar); a.isPlugin(manifest) {
			a.Plugin = plugin.Load(path.Base(a.Folder), manifest, jsondoc.Parse(a.Files[vocab.ClaudeFile]), layer)
		}
	}
	a.Marketplace = jsondoc.Parse(a.Files[vocab.MarketplaceFile])
	if a.isDesign() {
		a.Design = design.Load(path.Base(a.Folder), a.Files, old.Design)
		if id := a.Design.Manifest.Get("id").String(); id != "" && !a.InRoot(vocab.DesignRef) {
			a.Design.ID = id // the folder is only what the clone was called
		}
	}
	a.Documents = a.documents()
	a.Refs, a.exports = a.references(), a.entries()
	return a
}

// buildSkill reads the asset's Markdown file, which may turn out to be a craft section, a note or a broken link.
func (a *Asset) buildSkill(old *Asset, parse func(*text.File) *skill.Skill) {
	file := a.Files[SkillName(a.Listing)]
	if a.IsFile() {
		file = a.Files[path.Base(a.Key)]
	}
	a.BrokenLinks = a.findBrokenLinks(file)
	switch {
	case a.OwnConfig != nil:
		return
	case len(a.BrokenLinks) > 0 && (file == nil || a.BrokenLinks[0].IsText):
		a.Verdicts = a.judgeLink()
		return
	case file == nil || a.IsFile() && path.Ext(a.Key) != ".md":
		a.Verdicts = a.judgeUnread()
		return
	case a.IsFile() && a.Root.Holds == vocab.CraftRef:
		a.Craft = file
		return
	}
	a.Skill = text.Reparse(file, old.Skill, parse, func(s *skill.Skill) *text.File { return s.File })
	a.Verdicts = a.judge()
	if a.IsFile() && !a.isMeantAsSkill() || a.isTemplate() {
		a.Skill, a.Verdicts = nil, nil
	}
}

// Edited rebuilds the asset after some edits. Those in other assets' files are left out.
func (a *Asset) Edited(edits []text.Edit) *Asset {
	source := a.Source
	source.Files = maps.Clone(a.Files)
	for _, group := range text.EditsByFile(edits) {
		if file := group[0].File; a.File(file.Path) == file {
			relative, _ := pathkey.Within(a.Folder, file.Path)
			source.Files[relative] = &text.File{Path: file.Path, Text: text.Apply(file.Text, group)}
		}
	}
	return Build(source, a)
}

// File finds one of the asset's files by its absolute path.
func (a *Asset) File(absolute string) *text.File {
	relative, _ := pathkey.Within(a.Folder, absolute)
	return a.Files[relative]
}

// SkillKeys are the groups of keys that count in the asset's skill file.
func (a *Asset) SkillKeys() vocab.KeyGroup {
	others := a.Verdicts.Hosts().Where(func(h *host.Host) bool { return h != host.OpenDesign })
	keys := others.Keys()
	if len(others) > 0 {
		keys |= host.Format.Keys
	}
	verdict, isTarget := a.Verdicts.Of(host.OpenDesign)
	if isTarget && (a.Plugin == nil || verdict.Reached()) {
		keys |= vocab.OpenDesign
	}
	if isTarget && a.Plugin != nil {
		keys |= vocab.PluginLoader
	}
	return keys
}

// Examples lists the regular files in the skill's examples folder.
func (a *Asset) Examples() []string {
	var names []string
	folder, _ := a.Listing.Item("examples")
	for _, item := range folder.Items {
		if item.Kind == Regular && !a.IsFile() {
			names = append(names, item.Name)
		}
	}
	return names
}

// ExtraTokens lists the tokens that the config allows this brand.
func (a *Asset) ExtraTokens() []string { return a.Config.ExtraTokens(a.Design.ID) }

// Document finds the structured file at a path.
func (a *Asset) Document(file *text.File) (Document, bool) {
	i := slices.IndexFunc(a.Documents, func(d Document) bool { return d.File == file })
	if i < 0 {
		return Document{}, false
	}
	return a.Documents[i], true
}

func (a *Asset) documents() []Document {
	var documents []Document
	addJSON := func(json *jsondoc.Document, field *vocab.Field, mismatches []schema.Mismatch) {
		documents = append(documents, Document{json.File, json.Root, field, field.Groups, json, mismatches})
	}
	if s := a.Skill; s != nil {
		keys := a.SkillKeys()
		mismatches := schema.Check(s.Written, vocab.Skill, keys)
		documents = append(documents, Document{s.File, s.Written, vocab.Skill, keys, nil, mismatches})
	}
	if a.Plugin != nil {
		addJSON(a.Plugin.Sidecar, vocab.Plugin, a.Plugin.Mismatches)
	}
	if m := a.Marketplace; m != nil {
		addJSON(m, vocab.Marketplace, schema.Check(m.Root, vocab.Marketplace, vocab.PluginLoader))
	}
	if a.Design != nil && a.Design.Manifest != nil {
		addJSON(a.Design.Manifest.Document, vocab.Manifest, a.Design.Manifest.Mismatches)
	}
	if c := a.OwnConfig; c != nil {
		documents = append(documents, Document{c.File, c.Root, c.Field, vocab.AllKeys, nil, c.Mismatches})
	}
	return documents
}
