package workspace

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/config"
	"od-lsp/core/host"
	"od-lsp/core/ignore"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// scan finds every asset from scratch, over cached listings. Because a change
// reruns the same search as a cold start, the two cannot come to differ.
type scan struct {
	*Workspace
	disk     *disk
	targets  []string
	open     map[string]index.Buffer
	previous *index.Snapshot
	changed  changes
	// unsaved holds the names that only open buffers put in a folder.
	unsaved map[string]index.Listing
	// locator places assets. Its shared roots, and the switches, are complete before the search begins.
	locator  *index.Locator
	switches []host.Switch
	asked    map[start]bool
	// links maps each link that was followed to its real path, and rootListings a root to its deep listing.
	links, rootListings sync.Map

	mu sync.Mutex
	// found maps the key of each possible asset to whether it is a single file.
	found    map[string]bool
	reported map[string]bool
	// visitedRoots says of each root whether it was visited as reported.
	visitedRoots map[string]bool
	configs      map[string]*config.Config
	notices      []string
}

func (w *Workspace) newScan(d *disk, changed changes) *scan {
	s := &scan{
		Workspace: w, disk: d, targets: w.targets, previous: w.Snapshot(), changed: changed,
		unsaved: map[string]index.Listing{}, asked: map[start]bool{}, configs: map[string]*config.Config{},
		found: map[string]bool{}, reported: map[string]bool{}, visitedRoots: map[string]bool{},
	}
	s.locator = &index.Locator{
		Has: d.has, List: s.list, Read: s.read,
		Shared: map[string][]host.Root{}, Home: w.env.Home, Targets: w.targets,
	}
	s.open = s.previous.Open
	for file := range s.open {
		kind := index.Regular
		for key := range pathkey.Ancestors(file) {
			if parent := path.Dir(key); parent != key {
				s.unsaved[parent] = append(s.unsaved[parent], index.Item{Name: path.Base(key), Kind: kind})
			}
			kind = index.Directory
		}
	}
	return s
}

func (s *scan) list(folder string) index.Listing {
	items := s.disk.list(folder)
	for _, item := range s.unsaved[folder] {
		if !items.Has(item.Name) {
			items = append(slices.Clone(items), item)
			slices.SortFunc(items, func(a, b index.Item) int { return strings.Compare(a.Name, b.Name) })
		}
	}
	return items
}

// starts lists the folders from which the search begins: the targets, and the folders of open asset files.
func (s *scan) starts() (walked, visited []string) {
	for _, target := range s.targets {
		if s.follow(target) {
			walked = append(walked, target)
		} else {
			visited = append(visited, s.folderOf(target))
		}
	}
	for file := range s.open {
		if mayBeAssetFile(file) {
			visited = append(visited, s.folderOf(file))
		}
	}
	slices.Sort(visited)
	return walked, slices.Compact(visited)
}

// folderOf is the folder of the asset that a file most likely belongs to.
func (s *scan) folderOf(file string) string {
	own := path.Dir(file)
	if s.isRoot(own) || s.locator.MayHoldAsset(own) {
		return own
	}
	for folder := range pathkey.Ancestors(own) {
		holds := func(name string) bool { return s.disk.has(folder, name) }
		if slices.ContainsFunc([]string{vocab.SkillFile, vocab.PluginFile, vocab.TokensFile}, holds) {
			return folder
		}
		if s.disk.has(folder, ".git") {
			break
		}
	}
	return own
}

func mayBeAssetFile(file string) bool {
	return slices.Contains([]string{".md", ".json", ".css", ".html", ".yaml"}, strings.ToLower(path.Ext(file)))
}

func (s *scan) discover() {
	walked, visited := s.starts()
	surroundings := map[string]bool{}
	for _, start := range slices.Concat(walked, visited) {
		top := s.project(start)
		if s.options.AsHostsScan {
			s.askHosts(start, s.configFor(start))
			top = s.repository(start) // with none, some hosts look in every parent
		} else {
			s.askHosts(top, s.configFor(start))
		}
		for folder := range pathkey.Ancestors(start) {
			surroundings[folder] = true
			if folder == top {
				break
			}
		}
	}
	for _, start := range walked {
		s.walk(start)
	}
	for _, folder := range visited {
		s.follow(folder)
		s.visit(folder, false)
		s.reported[folder] = true
	}
	// Hosts load ignored folders too, and names resolve against the whole project.
	for folder := range surroundings {
		s.visitRootsOf(folder, false)
	}
	for folder := range s.locator.Shared {
		s.visitRoot(folder, false)
	}
}

// project is the top of the tree whose roots a folder's assets may name: the
// repository, or without one the outermost folder that holds it in a conventional place.
func (s *scan) project(folder string) string {
	if repository := s.repository(folder); repository != "" && !s.isRoot(path.Dir(repository)) {
		return repository
	}
	project := folder
	for ancestor := range pathkey.Ancestors(folder) {
		if roots := host.RootsAt(ancestor); len(roots) > 0 {
			project = roots[0].Project
		} else if path.Base(ancestor) == "plugins" {
			project = path.Dir(ancestor)
		} else if s.disk.has(ancestor, vocab.ConfigFile) {
			return ancestor
		}
	}
	return project
}

func (s *scan) repository(folder string) string { return s.locator.Repository(folder) }

type step struct {
	folder  string
	ignored ignore.Rules
	config  *config.Config
}

// walk searches a target, one level at a time and each level in parallel.
func (s *scan) walk(target string) {
	level := []step{{target, s.inheritedIgnores(target), s.configFor(target)}}
	for len(level) > 0 {
		level = slices.Concat(iter.Map(level, s.enter)...)
	}
}

func (s *scan) enter(at *step) (next []step) {
	items := s.list(at.folder)
	if err := s.disk.failure(at.folder); err != nil {
		s.notice(fmt.Sprintf("skipped a folder: %v", err))
	}
	s.visit(at.folder, true)
	ignored, settings := ignoresIn(at.folder, items, at.ignored), at.config
	if items.Has(vocab.ConfigFile) {
		settings = s.configFor(at.folder)
	}
	for _, item := range items {
		if unentered(item.Name) || item.Kind == index.Regular && !isDotFolder(at.folder) {
			continue
		}
		child := path.Join(at.folder, item.Name)
		isEntered := item.Kind == index.Directory && !settings.Excludes(child, true) && !ignored.Ignores(child, true)
		switch {
		case isEntered:
			next = append(next, step{child, ignored, settings})
		case item.Name[0] == '.':
			s.visitRootsOf(at.folder, true) // hosts load their dot folders whatever .gitignore says
		case item.Kind == index.Symlink || isDotFolder(at.folder) || items.Has(".git"):
			s.visitRoot(child, true)
		}
	}
	s.visitRoot(at.folder, true)
	return next
}

func isDotFolder(folder string) bool { return strings.HasPrefix(path.Base(folder), ".") }

func unentered(name string) bool { return name == ".git" || name == "node_modules" }

func (s *scan) add(key string, isFile, reported bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found[key] = isFile
	s.reported[key] = s.reported[key] || reported
}

// visit records the assets that one folder holds.
func (s *scan) visit(folder string, reported bool) {
	items := s.list(folder)
	if items.Has(vocab.ConfigFile) {
		s.add(path.Join(folder, vocab.ConfigFile), true, reported)
	}
	if s.locator.MayHoldAsset(folder) {
		s.add(folder, false, reported)
		return
	}
	if roots := s.roots(folder); len(roots) == 0 || roots[0].Holds == vocab.DesignRef {
		return
	}
	for _, item := range items {
		if item.Kind != index.Directory && strings.HasSuffix(item.Name, ".md") {
			s.add(path.Join(folder, item.Name), true, reported)
		}
	}
}

func (s *scan) notice(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices, message)
}
