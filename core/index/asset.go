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

	"od-lsp/core/config"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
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
	// Refs leaves out what only AllRefs gives.
	Refs    []Ref
	exports []Entry
}

// Document is a structured file and the vocabulary that describes it.
type Document struct {
	File  *text.File
	Root  *tree.Node
	Field *vocab.Field
	// Hosts are those whose keys count here.
	Hosts vocab.Host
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

// SkillName is the name of the folder's skill file, in whatever case, or empty.
func SkillName(items Listing) string {
	if items.Has(vocab.SkillFile) {
		return vocab.SkillFile
	}
	for _, item := range items {
		if item.Kind != Directory && strings.EqualFold(item.Name, vocab.SkillFile) {
			return item.Name
		}
	}
	return ""
}

// MayBeDesign reports whether a folder's names allow it to be a design system. Its content decides.
func MayBeDesign(folder string, at Placement, items Listing) bool {
	tokens, prose, manifest := items.Has(vocab.TokensFile), items.Has(vocab.ProseFile), items.Has(vocab.ManifestFile)
	if at.InRoot(vocab.DesignRef) {
		return path.Base(folder) != "_schema" && (tokens || !items.Has(vocab.PluginFile) && (prose || manifest || items.Has(vocab.FixtureFile)))
	}
	return manifest && (tokens || prose) || at.Top && tokens
}

// isDesign keeps an application's own tokens.css and manifest.json out.
func (s *Source) isDesign() bool {
	if s.IsFile() || !MayBeDesign(s.Folder, s.Placement, s.Listing) {
		return false
	}
	manifest, tokens := s.Files[vocab.ManifestFile], s.Files[vocab.TokensFile]
	prose, fixture := s.Listing.Has(vocab.ProseFile), s.Listing.Has(vocab.FixtureFile)
	family, _, _ := strings.Cut(vocab.ManifestVersion, "/")
	switch {
	case manifest != nil && strings.Contains(manifest.Text, family):
		return true
	case s.InRoot(vocab.DesignRef):
		return !s.Doubtful || prose || fixture || tokens != nil && design.Resembles(tokens)
	}
	return s.Top && (prose && fixture || (prose || fixture) && tokens != nil && design.Resembles(tokens))
}

// Wanted lists the files that an asset is built from, given those read so far.
func (s *Source) Wanted() []string {
	if s.IsFile() {
		return []string{path.Base(s.Key)}
	}
	names := []string{SkillName(s.Listing), vocab.MarketplaceFile}
	if s.Listing.Has(vocab.PluginFile) {
		names = append(names, vocab.PluginFile, vocab.ClaudeFile)
	}
	if MayBeDesign(s.Folder, s.Placement, s.Listing) {
		names = append(names, vocab.TokensFile, vocab.FixtureFile, vocab.ProseFile, vocab.ManifestFile, vocab.MetadataFile, vocab.InventoryFile)
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		_, _, presence := s.Listing.Find(name)
		return name == "" || presence != Present
	})
	if manifest := s.Files[vocab.ManifestFile]; manifest != nil {
		for _, side := range design.SidePaths(manifest) {
			// Only a regular file of this folder: a path in an asset must not lead anywhere else.
			if item, spelt, presence := s.Listing.Find(side); presence == Present && item.Kind == Regular && spelt == side {
				names = append(names, side)
			}
		}
	}
	return names
}

// Build parses a source. It reuses the parses of a previous build, which may be nil, where a file is the same.
func Build(source Source, previous *Asset) *Asset {
	a, old := &Asset{Source: source}, cmp.Or(previous, &Asset{})
	skillFile := a.Files[SkillName(a.Listing)]
	if a.IsFile() {
		skillFile = a.buildLoose(a.Files[path.Base(a.Key)])
	}
	a.Skill = text.Reparse(skillFile, old.Skill, skill.Parse, func(s *skill.Skill) *text.File { return s.File })
	if a.Skill != nil && a.IsFile() && !a.meantAsSkill() {
		a.Skill = nil
	}
	if sidecar := a.Files[vocab.PluginFile]; sidecar != nil {
		layer := a.Skill
		if a.Files[vocab.SkillFile] == nil {
			layer = nil
		}
		a.Plugin = plugin.Load(path.Base(a.Folder), jsondoc.Parse(sidecar), jsondoc.Parse(a.Files[vocab.ClaudeFile]), layer)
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

// buildLoose takes a craft file, and returns any other Markdown file as a possible skill.
func (a *Asset) buildLoose(file *text.File) *text.File {
	switch {
	case a.OwnConfig != nil:
		return nil
	case a.Root.Holds == vocab.CraftRef:
		a.Craft = file
		return nil
	}
	return file
}

var noteNames = []string{"readme", "agents", "claude", "changelog", "contributing", "license", "notes", "index"}

// meantAsSkill tells a flat skill from the notes that people keep beside their skills.
func (a *Asset) meantAsSkill() bool {
	if a.Doubtful && a.Owner == vocab.OpenDesign {
		return false
	}
	name := strings.ToLower(path.Base(a.Key))
	stem := name[:js.NameEnd(strings.NewReplacer("-", ".", "_", ".").Replace(name), 0)]
	if written := a.Skill.Written; written.Get("name") != nil && written.Get("description") != nil || stem == "skill" {
		return true
	}
	return a.Owner == vocab.DSH && !slices.Contains(noteNames, stem)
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

// Readers are the hosts whose keys count in the asset's skill file.
func (a *Asset) Readers() vocab.Host {
	switch {
	case a.Owner == vocab.DSH:
		return vocab.DSH | vocab.AgentSkills
	case a.Owner != vocab.OpenDesign:
		return vocab.ClaudeCode | vocab.AgentSkills // other tools borrow Claude Code's keys
	case a.Plugin == nil:
		return vocab.OpenDesign
	case a.InRoot(vocab.SkillRef):
		return vocab.OpenDesign | vocab.PluginLoader
	}
	return vocab.PluginLoader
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

// Harness is the skill as DeepSeek Harness loads it from where it lies.
func (a *Asset) Harness() skill.Harness { return a.Skill.Harness(a.Root.Source == BundledSource) }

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
		documents = append(documents, Document{json.File, json.Root, field, field.Hosts, json, mismatches})
	}
	if s := a.Skill; s != nil {
		documents = append(documents, Document{s.File, s.Written, vocab.Skill, a.Readers(), nil, schema.Check(s.Written, vocab.Skill, a.Readers())})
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
		documents = append(documents, Document{c.File, c.Root, c.Field, vocab.AllHosts, nil, c.Mismatches})
	}
	return documents
}
