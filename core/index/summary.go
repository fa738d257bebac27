package index

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"
	"weak"

	"od-lsp/core/design"
	"od-lsp/core/host"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Summary is what stays in memory of an asset that nobody has open: where it lies, and the names that it gives.
// Its text and its trees are read again when they are wanted.
type Summary struct {
	// Source has no files.
	Source
	exports []Entry
	// held is the asset itself, if it is kept. Otherwise read can fetch its files.
	held *Asset
	read Reader

	mu sync.Mutex
	// While anyone uses a load or one of its files, everyone gets that one, so that they can be compared by pointer.
	loaded weak.Pointer[Asset]
	files  []weak.Pointer[text.File]
	digest atomic.Pointer[Digest]
}

// Reader adds to a source those of some files that it does not have yet.
type Reader func(source *Source, names []string)

// Summarize reads only as much of an asset as its names need.
func Summarize(source Source, read Reader) *Summary {
	summary := &Summary{Source: source.withoutFiles(), read: read}
	isInRoot := slices.ContainsFunc(source.Places, func(place host.Place) bool { return len(place.Roots) > 0 })
	if isInRoot {
		summary.exports = sketch(summary.Source, read).entries()
	}
	return summary
}

// sketch builds the parts of an asset that its entries rest on.
func sketch(source Source, read Reader) *Asset {
	wanted := source.Wanted()
	only := func(names ...string) []string {
		return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(wanted, name) })
	}
	if source.IsFile() {
		read(&source, wanted)
	} else {
		read(&source, only(append(host.SideFiles(), SkillName(source.Listing))...))
	}
	mayBeListedDesign := !source.IsFile() && source.InRoot(vocab.DesignRef)
	if mayBeListedDesign {
		read(&source, only(vocab.ManifestFile, vocab.ProseFile))
		if !isOurManifest(source.Files[vocab.ManifestFile]) {
			read(&source, only(vocab.TokensFile))
		}
	}
	a := &Asset{Source: source}
	parse := skill.Parse
	if a.isNamedByLines() {
		parse = skill.ParseLines
	}
	a.buildSkill(&Asset{}, parse)
	if mayBeListedDesign && a.isDesign() {
		prose := map[string]*text.File{vocab.ProseFile: a.Files[vocab.ProseFile]}
		a.Design = design.Load(path.Base(a.Folder), prose, nil)
	}
	return a
}

// isNamedByLines reports, before its skill is read, whether an asset's names rest on Open Design's line reader alone.
func (a *Asset) isNamedByLines() bool {
	isAnothers := func(root host.Root) bool { return root.Host != host.OpenDesign }
	for _, place := range a.Places {
		if slices.ContainsFunc(place.Roots, isAnothers) {
			return false
		}
	}
	targets := a.targets()
	// Whether a loose file is a skill at all depends on its YAML.
	return !a.IsFile() && len(targets) == 1 && targets[0].Host == host.OpenDesign
}

// Hold makes a summary that keeps its asset, as one must whose text is not on disk.
func Hold(asset *Asset) *Summary {
	return &Summary{Source: asset.withoutFiles(), exports: asset.exports, held: asset}
}

func (s *Source) withoutFiles() Source {
	bare := *s
	bare.Files, bare.Unread, bare.Dangling = nil, nil, nil
	return bare
}

// Fetch reads all the files of a source that it does not have yet.
func (s *Source) Fetch(read Reader) {
	read(s, s.Wanted())
	if s.Files[vocab.ManifestFile] != nil {
		read(s, s.Wanted()) // a manifest names further files
	}
	// The hosts do not load a submission's side files, so one that is not readable text is left out.
	extra := Source{Folder: s.Folder}
	read(&extra, slices.DeleteFunc(s.SubmissionFiles(), func(name string) bool {
		return s.Files[name] != nil || s.Unread[name] != nil
	}))
	for name, file := range extra.Files {
		if utf8.ValidString(file.Text) {
			s.Files[name] = file
		}
	}
}

// Held is the asset if the summary keeps it, and otherwise nil. The summary may be nil too.
func (s *Summary) Held() *Asset {
	if s == nil {
		return nil
	}
	return s.held
}

// Load gives the whole asset. It may be newer than the summary, if its files have changed and no scan has run yet.
func (s *Summary) Load() *Asset {
	if s.held != nil {
		return s.held
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if asset := s.loaded.Value(); asset != nil {
		return asset
	}
	source := s.Source
	source.Files = map[string]*text.File{}
	for _, pointer := range s.files {
		if file := pointer.Value(); file != nil {
			relative, _ := pathkey.Within(s.Folder, file.Path)
			source.Files[relative] = file
		}
	}
	source.Fetch(s.read)
	asset := Build(source, nil)
	s.loaded = weak.Make(asset)
	s.files = s.files[:0]
	for _, file := range asset.Files {
		s.files = append(s.files, weak.Make(file))
	}
	return asset
}

// MayRead reports whether a path can be one of the asset's files. It loads nothing.
func (s *Summary) MayRead(key string) bool {
	relative, inside := pathkey.Within(s.Folder, key)
	switch {
	case !inside:
		return false
	case s.IsFile():
		return key == s.Key
	case slices.Contains(s.SubmissionFiles(), relative):
		return true
	case s.held != nil:
		return s.held.Reads(key) || s.held.Dangling[relative] != ""
	}
	wanted := s.Wanted()
	if slices.Contains(wanted, relative) {
		return true
	}
	// Only the manifest's text tells which other files it names.
	item, _, presence := s.Listing.Find(relative)
	return slices.Contains(wanted, vocab.ManifestFile) && presence == Present && item.Kind == Regular
}

// Reads reports whether a path is one of the asset's files, be it readable or not.
func (a *Asset) Reads(key string) bool {
	relative, _ := pathkey.Within(a.Folder, key)
	return a.Files[relative] != nil || a.Unread[relative] != nil
}

// IsTelling reports whether a file's name alone can make its folder an asset, or change the assets below it.
func IsTelling(name string) bool {
	switch name {
	case vocab.PluginFile, vocab.MarketplaceFile, vocab.ConfigFile:
		return true
	case vocab.TokensFile, vocab.ProseFile, vocab.ManifestFile, vocab.FixtureFile:
		return true
	}
	return strings.EqualFold(name, vocab.SkillFile) || manifest.IsFolder(name)
}
