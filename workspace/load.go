package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/config"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// maxListing bounds the names listed for one asset, which at a repository's top holds the whole repository.
const maxListing = 20000

// place works out which host owns a folder or file, and in which root it lies.
func (s *scan) place(key string) index.Placement {
	at := index.Placement{Owner: vocab.OpenDesign, Repository: s.repository(key)}
	depth, inAsset, inDotFolder := 0, false, false
	for folder := range pathkey.Ancestors(path.Dir(key)) {
		depth++
		_, outside := pathkey.Within(folder, at.Repository)
		if root, isRoot := s.root(folder); isRoot && (depth == 1 || !outside && root.Holds == vocab.SkillRef) {
			// A skill inside another asset is that asset's side file, and not a misplaced entry of the root.
			if at.Owner = root.Host; !inAsset {
				at.Root, at.Depth = root, depth
			}
			break
		}
		if outside || slices.Contains(s.targets, folder) && at.Repository == "" && !s.inRoot(folder) {
			if inDotFolder {
				at.Owner = vocab.AgentSkills
			}
			break
		}
		name := path.Base(folder)
		inDotFolder = inDotFolder || strings.HasPrefix(name, ".") && name != ".od"
		inAsset = inAsset || name == "plugins" || s.disk.has(folder, vocab.SkillFile) || s.disk.has(folder, vocab.PluginFile)
	}
	if project := at.Root.Project; at.Root.Host == vocab.OpenDesign && project != "" && path.Dir(at.Root.Path) == project {
		isTop := at.Repository == project || at.Repository == key || at.Repository == "" && s.standsAlone(project)
		at.Doubtful = !isTop && !s.disk.has(project, index.CraftFolder) || s.disk.has(project, path.Dir(vocab.ClaudeFile))
	}
	if at.Depth == 1 {
		item, _ := s.list(at.Root.Path).Item(path.Base(key))
		at.Linked = item.Kind == index.Symlink
	} else {
		at.Top = at.Repository == key || at.Repository == "" && s.standsAlone(key)
	}
	return at
}

// standsAlone reports whether a folder outside any repository is all that we were given.
func (s *scan) standsAlone(folder string) bool {
	return !slices.ContainsFunc(s.targets, func(target string) bool {
		relative, inside := pathkey.Within(target, folder)
		return inside && relative != "."
	})
}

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
	keys := slices.Sorted(maps.Keys(s.found))
	assets := iter.Map(keys, func(key *string) *index.Asset { return s.load(*key, s.found[*key]) })
	for key := range s.configs {
		if _, loaded := s.found[key]; !loaded {
			assets = append(assets, s.load(key, true))
		}
	}
	return assets
}

func (s *scan) load(key string, isFile bool) *index.Asset {
	source := index.Source{Key: key, Folder: key, Placement: s.place(key)}
	mainFile := path.Join(key, vocab.SkillFile)
	if isFile {
		source.Folder, mainFile = path.Dir(key), key
	}
	source.Config = s.configFor(source.Folder)
	if host := source.Config.Host(mainFile); host != 0 {
		source.Owner = host
	}
	isConfig := path.Base(key) == vocab.ConfigFile
	if isConfig {
		source.OwnConfig = s.readConfig(key)
		for _, root := range source.OwnConfig.AllRoots() {
			// One in a home folder is that of some users only.
			if !strings.HasPrefix(root.Str, "~") && !s.disk.follow(s.env.expand(root.Str, source.Folder)) {
				source.MissingRoots = append(source.MissingRoots, root.Str)
			}
		}
	}
	_, open := s.open[key]
	source.Reported = isConfig || (s.reported[key] || open || slices.Contains(s.targets, key)) && !source.Config.Excludes(key, !isFile)

	old := s.previous.Asset(key)
	if old != nil && !old.Provisional && !s.changed.affects(source.Folder) && old.Placement == source.Placement &&
		old.Config == source.Config && old.OwnConfig == source.OwnConfig && old.Reported == source.Reported && slices.Equal(old.MissingRoots, source.MissingRoots) {
		return old
	}
	if budget := maxListing; !isFile || source.Owner == vocab.DSH && !isConfig {
		source.Listing = s.listDeep(source.Folder, s.list(source.Folder).Has(vocab.PluginFile), &budget)
	}
	return build(source, s.open, old, s.changed)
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
	source.Files, source.Unread = map[string]*text.File{}, nil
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
			case errors.Is(err, fs.ErrNotExist): // it vanished after the folder was listed
			case source.Unread == nil:
				source.Unread = map[string]error{name: err}
			default:
				source.Unread[name] = err
			}
		}
	}
	return index.Build(source, old)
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
