// Package index holds the immutable picture of a workspace: assets, the catalog of their names, and the references
// between them. It knows what a kind of asset must supply, and reaches the disk only through the Disk that it is given.
package index

import (
	"cmp"
	"errors"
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
	"od-lsp/core/pathkey"
	"od-lsp/core/plugin"
	"od-lsp/core/skill"
	"od-lsp/core/text"
)

// Source is everything that an asset is built from.
type Source struct {
	// Key identifies the asset: its folder, or the path of an asset that is one file.
	Key string
	// Folder is where its relative paths start.
	Folder string
	Placement
	Listing Listing
	Kinds   Kinds
	Disk    Disk
	// Config is the nearest good config, and OwnConfig is set when the asset is a config file.
	Config, OwnConfig *config.Config
	// MissingRoots is those of OwnConfig's roots, as written, that are no folder.
	MissingRoots []string
	// Reported is false for an asset that was read only to resolve names.
	Reported bool
	// Provisional marks an asset that was opened before a scan saw its surroundings.
	Provisional bool
}

// Asset is one folder, or one loose file, and what the kinds make of it.
type Asset struct {
	Source
	Roles []Role

	// Files are keyed by path relative to Folder, and Unread says why others could not be read.
	Files  map[string]*text.File
	Unread map[string]error
	// Dangling holds, by relative path, where each link that leads nowhere points.
	Dangling    map[string]string
	BrokenLinks []BrokenLink
	// Malformed are the files with a syntax error, and TooDeep those that nest past the limit. A kind need not
	// list its JSON documents in either.
	Malformed, TooDeep []*text.File

	// These are the parses that several kinds and features share. Each is nil unless its kind has set it.
	Skill       *skill.Skill
	Plugin      *plugin.Plugin
	Design      *design.Package
	Marketplace *jsondoc.Document
	Craft       *text.File
	// SideTexts are the skill's further instructions.
	SideTexts []*skill.Text
	// Prompt is the skill, the subagent or the command.
	Prompt *Prompt
	// Verdicts say, for each target of the prompt, what becomes of it.
	Verdicts Verdicts

	Documents []Document
	// Refs leaves out what only AllRefs gives.
	Refs []Ref
	// Memo is where a checker keeps what it has found, which so lasts exactly as long as the asset.
	Memo    *atomic.Value
	exports []Entry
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

// MainName is the name of the asset's one file, or of the skill file in its folder, or empty.
func (s *Source) MainName() string {
	if s.IsFile() {
		return path.Base(s.Key)
	}
	return SkillName(s.Listing)
}

// Build has each kind load a source. They reuse the parses of an earlier build, which may be nil.
func Build(source Source, earlier *Asset) *Asset {
	a := newAsset(source)
	if earlier == nil {
		earlier = &Asset{}
	}
	for _, kind := range a.Kinds {
		if model := kind.Load(a, earlier); model != nil {
			a.Roles = append(a.Roles, Role{kind, model})
		}
	}
	a.readSubmissionFiles()
	for _, role := range a.Roles {
		for _, document := range role.Model.Documents() {
			a.addDocument(document)
		}
	}
	for _, role := range a.Roles {
		a.Refs = append(a.Refs, role.Model.Refs()...)
	}
	a.exports = a.entries()
	return a
}

func newAsset(source Source) *Asset {
	return &Asset{Source: source, Files: map[string]*text.File{}, Memo: &atomic.Value{}}
}

// Read makes a file part of the asset, so that it can have findings and be edited. Only a kind that is loading the
// asset may call it. It gives nil for a file that is absent, and notes why if one cannot be read.
func (a *Asset) Read(relative string) *text.File {
	if file := a.Files[relative]; file != nil || !a.isListed(relative) {
		return file
	}
	key := path.Join(a.Folder, relative)
	file, err := a.Disk.Read(key)
	if err == nil {
		a.Files[relative] = file
		return file
	}
	info := a.Disk.Stat(key)
	switch {
	case info.Exists, errors.Is(err, ErrTooLarge):
		a.Unread = with(a.Unread, relative, err)
	case info.LinkTarget != "":
		a.Dangling = with(a.Dangling, relative, info.LinkTarget)
	}
	return nil
}

// isListed reports whether a name is one of the asset's own, spelt as it is on disk.
func (a *Asset) isListed(relative string) bool {
	if a.IsFile() {
		return relative == path.Base(a.Key)
	}
	_, _, presence := a.Listing.Find(relative)
	return relative != "" && presence == Present
}

// with adds to a map that may be nil.
func with[V any](byName map[string]V, name string, value V) map[string]V {
	if byName == nil {
		byName = map[string]V{}
	}
	byName[name] = value
	return byName
}

// Edited rebuilds the asset after some edits. Those in other assets' files are left out.
func (a *Asset) Edited(edits []text.Edit) *Asset {
	files := maps.Clone(a.Files)
	for _, group := range text.EditsByFile(edits) {
		if file := group[0].File; a.File(file.Path) == file {
			relative, _ := pathkey.Within(a.Folder, file.Path)
			files[relative] = &text.File{Path: file.Path, Text: text.Apply(file.Text, group)}
		}
	}
	source := a.Source
	source.Disk = Overlay(a.Disk, slices.Collect(maps.Values(files))...)
	return Build(source, a)
}

// File finds one of the asset's files by its absolute path.
func (a *Asset) File(absolute string) *text.File {
	relative, _ := pathkey.Within(a.Folder, absolute)
	return a.Files[relative]
}

// Reads reports whether a path is one of the asset's files, be it readable or not.
func (a *Asset) Reads(key string) bool {
	relative, _ := pathkey.Within(a.Folder, key)
	return a.Files[relative] != nil || a.Unread[relative] != nil
}

// IsCounted leaves out what a user would not call an asset: a config, a craft file, a note.
func (a *Asset) IsCounted() bool {
	return slices.ContainsFunc(a.Roles, func(role Role) bool { return !role.Kind.IsAuxiliary })
}

// Targets lists those of all the asset's roles. A host may be there twice.
func (a *Asset) Targets() []host.Target {
	var targets []host.Target
	for _, role := range a.Roles {
		targets = append(targets, role.Model.Targets()...)
	}
	return targets
}

// Hosts lists the hosts for which the asset is judged.
func (a *Asset) Hosts() host.List {
	var hosts host.List
	for _, target := range a.Targets() {
		if !hosts.Has(target.Host) {
			hosts = append(hosts, target.Host)
		}
	}
	return hosts
}

// ExtraTokens lists the tokens that the config allows this brand.
func (a *Asset) ExtraTokens() []string { return a.Config.ExtraTokens(a.Design.ID) }
