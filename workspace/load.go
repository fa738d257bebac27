package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/config"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// maxListing bounds the names listed for one asset, which at a repository's top holds the whole repository.
const maxListing = 20000

// configFor is the nearest config at or above a folder. While that file has a mistake, it is its last good version.
func (s *scan) configFor(folder string) *config.Config {
	for ancestor := range pathkey.Ancestors(folder) {
		file := path.Join(ancestor, vocab.ConfigFile)
		if _, open := s.open[file]; open || s.disk.has(ancestor, vocab.ConfigFile) {
			if parsed := s.readConfig(file); parsed != nil && parsed.Valid() {
				return parsed
			}
			if good, found := s.goodConfigs.Load(file); found {
				return good.(*config.Config)
			}
			return nil
		}
		if s.disk.has(ancestor, ".git") {
			break
		}
	}
	return nil
}

// readConfig parses a config file once in each scan, and makes it an asset so that its mistakes are reported.
func (s *scan) readConfig(key string) *config.Config {
	s.mu.Lock()
	defer s.mu.Unlock()
	parsed, done := s.configs[key]
	if done {
		return parsed
	}
	var oldFile *text.File
	if old := s.previous.Asset(key); old != nil && old.OwnConfig != nil {
		parsed, oldFile = old.OwnConfig, old.OwnConfig.File
	}
	file, err := readSource(key, s.open, oldFile, s.changed.covers(key))
	if err != nil {
		parsed = nil
	} else if file != oldFile {
		parsed = config.Parse(file, s.rules)
	}
	// A file that is saved in place is empty for a moment, which is no version to go back to.
	if s.configs[key] = parsed; parsed != nil && parsed.Valid() && parsed.File.Text != "" {
		s.goodConfigs.Store(key, parsed)
	}
	return parsed
}

// loadAll builds what the search found, keeping each previous asset that nothing has touched.
func (s *scan) loadAll() []*index.Asset {
	assets := iter.Map(s.candidates(), s.load)
	for key := range s.configs {
		if _, loaded := s.found[key]; !loaded {
			assets = append(assets, s.load(&candidate{paths: []index.Path{{Key: key, IsFile: true}}}))
		}
	}
	return assets
}

func (s *scan) load(found *candidate) *index.Asset {
	key, isFile := found.paths[0].Key, found.paths[0].IsFile
	source := index.Source{Key: key, Folder: key, Placement: s.locator.Locate(found.paths...)}
	mainFile := path.Join(key, vocab.SkillFile)
	if isFile {
		source.Folder, mainFile = path.Dir(key), key
	}
	source.Config = s.configFor(source.Folder)
	source.Wishes = source.Config.Wishes(mainFile)
	if len(s.options.Hosts) > 0 {
		source.Wishes.Forced = s.options.Hosts
	}
	isConfig := path.Base(key) == vocab.ConfigFile
	if isConfig {
		source.OwnConfig = s.readConfig(key)
		source.MissingRoots = s.missingRoots(source.OwnConfig)
	}
	source.Reported = isConfig || found.reported && !source.Config.Excludes(key, !isFile)
	s.markSubmitted(&source)

	old := s.previous.Asset(key)
	if old != nil && !s.changed.affects(source.Folder) && isSameSource(old.Source, source) {
		return old
	}
	isLooseSkill := isFile && !isConfig && source.Root.Holds == vocab.SkillRef
	if isLooseSkill {
		source.Listing = s.listRoot(source.Folder)
	} else if !isFile {
		budget := maxListing
		source.Listing = s.listDeep(key, source.Submitted() || s.list(key).Has(vocab.PluginFile), &budget)
	}
	return build(source, s.open, old, s.changed)
}

func (s *scan) missingRoots(settings *config.Config) []string {
	var missing []string
	for _, root := range settings.AllRoots() {
		// One in a home folder is that of some users only.
		if !strings.HasPrefix(root.Str, "~") && !s.follow(s.env.expand(root.Str, path.Dir(settings.File.Path))) {
			missing = append(missing, root.Str)
		}
	}
	return missing
}

// isSameSource compares what a scan works out before it reads an asset's files.
func isSameSource(old, fresh index.Source) bool {
	sameConfig := old.Config == fresh.Config && old.OwnConfig == fresh.OwnConfig &&
		slices.Equal(old.MissingRoots, fresh.MissingRoots)
	sameUse := old.Reported == fresh.Reported && old.Submitted() == fresh.Submitted()
	return !old.Provisional && sameUse && sameConfig && old.Placement.Equal(fresh.Placement)
}

// listRoot lists a root once for all of its loose skills, whose paths start there.
func (s *scan) listRoot(folder string) index.Listing {
	list, _ := s.rootListings.LoadOrStore(folder, sync.OnceValue(func() index.Listing {
		budget := maxListing
		return s.listDeep(folder, false, &budget)
	}))
	return list.(func() index.Listing)()
}

func (s *scan) listDeep(folder string, withSizes bool, budget *int) index.Listing {
	items := slices.Clone(s.list(folder))
	*budget -= len(items)
	for i := range items {
		item := &items[i]
		switch {
		case item.Kind == index.Directory && !unentered(item.Name) && *budget > 0:
			child := path.Join(folder, item.Name)
			item.Items = s.listDeep(child, withSizes, budget)
			item.Listed = s.disk.failure(child) == nil
		case item.Kind == index.Regular && withSizes:
			if info, err := os.Lstat(nativePath(path.Join(folder, item.Name))); err == nil {
				item.Size = info.Size()
			}
		}
	}
	return items
}

// build reads an asset's files and parses them. Old, which may be nil, supplies those that have not changed.
func build(source index.Source, open map[string]index.Buffer, old *index.Asset, changed changes) *index.Asset {
	source.Files, source.Unread, source.Dangling = map[string]*text.File{}, nil, nil
	for more := true; more; { // a manifest names further files
		more = false
		for _, name := range source.Wanted() {
			if source.Files[name] != nil || source.Unread[name] != nil {
				continue
			}
			key := path.Join(source.Folder, name)
			var known *text.File
			if source.OwnConfig != nil {
				source.Files[name] = source.OwnConfig.File
				continue
			} else if old != nil {
				known = old.Files[name]
			}
			switch file, err := readSource(key, open, known, changed.covers(key)); {
			case err == nil:
				source.Files[name], more = file, more || name == vocab.ManifestFile
			case errors.Is(err, fs.ErrNotExist):
				noteDangling(&source, name)
			case source.Unread == nil:
				source.Unread = map[string]error{name: err}
			default:
				source.Unread[name] = err
			}
		}
	}
	readSubmissionFiles(&source, open, old, changed)
	return index.Build(source, old)
}

// noteDangling records a link to nothing. Any other file that is not there vanished after its folder was listed.
func noteDangling(source *index.Source, name string) {
	target, err := os.Readlink(nativePath(path.Join(source.Folder, name)))
	if err != nil {
		return
	}
	if source.Dangling == nil {
		source.Dangling = map[string]string{}
	}
	source.Dangling[name] = filepath.ToSlash(target)
}

// readSource prefers the open buffer, and keeps the known file while its content holds, so that its parse is reused.
func readSource(key string, open map[string]index.Buffer, known *text.File, changed bool) (*text.File, error) {
	if buffer, isOpen := open[key]; isOpen {
		if len(buffer.File.Text) > index.MaxFileSize {
			return nil, index.ErrTooLarge
		}
		return buffer.File, nil
	}
	if known != nil && !changed {
		return known, nil
	}
	content, err := readFile(key)
	file := &text.File{Path: key, Text: content, HiddenBOM: strings.HasPrefix(content, text.BOM)}
	if known != nil && known.Text == content && known.HiddenBOM == file.HiddenBOM {
		return known, err
	}
	return file, err
}
