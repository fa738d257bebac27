package workspace

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/config"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// scan brings a snapshot up to date. Where assets may have come, gone or changed hands, it reruns the search of a cold
// start over what the disk remembers, so the two cannot come to differ.
type scan struct {
	*Workspace
	outcome
	disk     *disk
	targets  []string
	open     map[string]index.Buffer
	previous *index.Snapshot
	changed  changes
	// unsaved holds the names that open buffers put in a folder.
	unsaved map[string]index.Listing
	// locator places assets. Its shared roots, and the switches, are complete before the search begins.
	locator  *index.Locator
	switches []host.Switch
	asked    map[start]bool
	// hasNestedTargets says that some folders are walked twice.
	hasNestedTargets bool
	// rootListings maps a root to a function that gives its deep listing.
	rootListings sync.Map

	mu sync.Mutex
	// found maps the key of each possible asset to whether it is a single file.
	found    map[string]bool
	reported map[string]bool
	configs  map[string]*config.Config
}

// outcome is what a search leaves for the scans that follow it. While it runs, scan.mu guards it.
type outcome struct {
	// searched are the targets, and targetStarts the places from which hosts were asked for their sake.
	searched     []string
	targetStarts map[start]bool
	shared       map[string][]host.Root
	// walked holds each folder that was entered, and whether anything at or below it could be an asset.
	walked map[string]bool
	// visitedRoots says of each root whether it was visited as reported.
	visitedRoots map[string]bool
	// aliased holds each path of the assets that have several.
	aliased map[string]bool
	notices []string
}

// newScan needs w.mu held.
func (w *Workspace) newScan(d *disk) *scan {
	s := &scan{
		Workspace: w,
		disk:      d,
		targets:   w.targets,
		previous:  w.Snapshot(),
		open:      w.Snapshot().Open,
		unsaved:   map[string]index.Listing{},
		asked:     map[start]bool{},
		found:     map[string]bool{},
		reported:  map[string]bool{},
		configs:   map[string]*config.Config{},
	}
	s.outcome = outcome{
		searched:     w.targets,
		shared:       map[string][]host.Root{},
		walked:       map[string]bool{},
		visitedRoots: map[string]bool{},
		aliased:      map[string]bool{},
	}
	s.locator = &index.Locator{
		Kinds: w.kinds, Has: d.has, List: s.list, Read: d.setting,
		Shared: s.shared, Home: w.env.Home, Targets: w.targets,
	}
	for file := range s.open {
		kind := index.Regular
		for key := range pathkey.Ancestors(file) {
			if parent := pathkey.Parent(key); parent != key {
				s.unsaved[parent] = append(s.unsaved[parent], index.Item{Name: path.Base(key), Kind: kind})
			}
			kind = index.Directory
		}
	}
	return s
}

// forgetFindings undoes a walk of part of a target, so that a search starts clean.
func (s *scan) forgetFindings() {
	clear(s.found)
	clear(s.reported)
	clear(s.configs)
	clear(s.visitedRoots)
	s.notices = nil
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

// folderOf is the folder of the asset that a file most likely belongs to.
func (s *scan) folderOf(file string) string {
	own := path.Dir(file)
	if manifest.IsManifest(file) {
		return path.Dir(own)
	}
	if s.isRoot(own) || s.locator.MayBeAsset(own) {
		return own
	}
	for folder := range pathkey.Ancestors(own) {
		holds := func(name string) bool { return s.disk.has(folder, name) }
		if slices.ContainsFunc([]string{vocab.SkillFile, vocab.PluginFile, vocab.TokensFile}, holds) {
			return folder
		}
		if s.disk.has(folder, gitFolder) {
			break
		}
	}
	return own
}

// discover finds every path that may be an asset. Last, which may be nil, is what the search before it left.
func (s *scan) discover(last *outcome) {
	s.locator.Shared = s.shared
	var walked, visited []string
	for _, target := range s.targets {
		if s.follow(target) {
			walked = append(walked, target)
		} else {
			visited = append(visited, s.folderOf(target))
		}
	}
	slices.Sort(visited)
	for _, folder := range slices.Concat(walked, visited) {
		s.askHosts(s.startFor(folder))
	}
	s.targetStarts = maps.Clone(s.asked)
	opened := s.openedFolders()
	for _, folder := range opened {
		s.askHosts(s.startFor(folder))
	}

	if last != nil && !s.changed.needsFullWalk && maps.EqualFunc(last.shared, s.shared, slices.Equal) {
		s.walked = last.walked
		if len(s.changed.stale) > 0 {
			deleteUnder(s.walked, s.changed.stale)
		}
	}
	s.hasNestedTargets = nestsTargets(walked)
	for _, folder := range walked {
		s.walk(folder)
	}
	visited = append(visited, slices.DeleteFunc(opened, s.isWalked)...)
	for _, folder := range visited {
		s.follow(folder)
		s.visit(folder, false)
		s.reported[folder] = true
	}
	// Hosts load ignored folders too, and names resolve against the whole project.
	for folder := range s.surroundings(slices.Concat(walked, visited)) {
		s.visitRootsOf(folder, false)
	}
	for folder := range s.shared {
		s.visitRoot(folder, false)
	}
}

// openedFolders lists the folders of the assets that open files may belong to.
func (s *scan) openedFolders() []string {
	var folders []string
	for file := range s.open {
		if s.kinds.HasFileType(file) {
			folders = append(folders, s.folderOf(file))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// startFor is where hosts are taken to start when they meet the assets of a folder.
func (s *scan) startFor(folder string) start {
	if s.options.AsHostsScan {
		return start{folder, s.configFor(folder)}
	}
	return start{s.project(folder), s.configFor(folder)}
}

// surroundings holds some folders, and those above them whose roots hosts scan.
func (s *scan) surroundings(folders []string) map[string]bool {
	all := map[string]bool{}
	for _, folder := range folders {
		top := s.project(folder)
		if s.options.AsHostsScan {
			top = s.repository(folder) // with none, some hosts look in every parent
		}
		for ancestor := range pathkey.Ancestors(folder) {
			all[ancestor] = true
			if ancestor == top {
				break
			}
		}
	}
	return all
}

// bufferSteersSearch reports whether the last search could have gone otherwise for a file's being open or not.
func (s *scan) bufferSteersSearch(file string, last *outcome) bool {
	isOnDisk := s.disk.has(pathkey.Parent(file), path.Base(file))
	if !isOnDisk || isUnderAny(last.aliased, file) {
		return true
	}
	if !s.kinds.HasFileType(file) {
		return false
	}
	folder := s.folderOf(file)
	_, wasWalked := last.walked[folder]
	return !wasWalked || !last.targetStarts[s.startFor(folder)]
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
	if project == folder {
		return s.nearestWithRoots(folder)
	}
	return project
}

// nearestWithRoots finds the project around a folder by a host's dot folder, whose links may lead to it.
func (s *scan) nearestWithRoots(folder string) string {
	for ancestor := range pathkey.Ancestors(folder) {
		if ancestor == s.env.Home {
			break
		}
		if slices.ContainsFunc(host.Folders, func(name string) bool { return s.disk.has(ancestor, name) }) {
			return ancestor
		}
	}
	return folder
}

func (s *scan) repository(folder string) string { return s.locator.Repository(folder) }

func isDotFolder(folder string) bool { return strings.HasPrefix(path.Base(folder), ".") }

func unentered(name string) bool { return name == gitFolder || name == "node_modules" }

func (s *scan) add(key string, isFile, reported bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found[key] = isFile
	s.reported[key] = s.reported[key] || reported
}

func (s *scan) isFound(key string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, found := s.found[key]
	return found
}

// visit records the assets that one folder is or holds.
func (s *scan) visit(folder string, reported bool) {
	for _, found := range s.locator.Find(folder) {
		s.add(found.Key, found.IsFile, reported)
	}
}

func (s *scan) notice(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices, message)
}
