package workspace

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/config"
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
	// shared holds the roots that the environment and the config name, by path.
	shared map[string]index.Root

	mu sync.Mutex
	// found maps the key of each possible asset to whether it is a single file.
	found    map[string]bool
	reported map[string]bool
	configs  map[string]*config.Config
	notices  []string
}

func (w *Workspace) newScan(d *disk, changed changes) *scan {
	s := &scan{Workspace: w, disk: d, targets: w.targets, previous: w.Snapshot(), changed: changed, unsaved: map[string]index.Listing{},
		shared: map[string]index.Root{}, found: map[string]bool{}, reported: map[string]bool{}, configs: map[string]*config.Config{}}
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
		if s.disk.follow(target) {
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
	if _, isRoot := s.root(own); isRoot || s.holdsAsset(own) {
		return own
	}
	for folder := range pathkey.Ancestors(own) {
		if slices.ContainsFunc([]string{vocab.SkillFile, vocab.PluginFile, vocab.TokensFile}, func(name string) bool { return s.disk.has(folder, name) }) {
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

func (s *scan) discover() (project string) {
	walked, visited := s.starts()
	surroundings := map[string]bool{}
	for _, start := range slices.Concat(walked, visited) {
		top := s.project(start)
		if project == "" {
			project = top
		}
		s.addSharedRoots(start)
		for folder := range pathkey.Ancestors(start) {
			if surroundings[folder] = true; folder == top {
				break
			}
		}
	}
	for _, start := range walked {
		s.walk(start)
	}
	for _, folder := range visited {
		s.visit(folder, false)
		s.reported[folder] = true
	}
	// Hosts load ignored folders too, and names resolve against the whole project.
	for folder := range surroundings {
		s.visitRootsOf(folder, false)
	}
	for folder := range s.shared {
		s.visitRoot(folder, false)
	}
	return project
}

func (s *scan) addSharedRoots(start string) {
	for _, root := range s.env.sharedRoots(s.project(start), s.configFor(start)) {
		if _, known := s.shared[root.Path]; !known {
			s.shared[root.Path] = root
		}
	}
}

// project is the top of the tree whose roots a folder's assets may name: the
// repository, or without one the outermost folder that holds it in a conventional place.
func (s *scan) project(folder string) string {
	if repository := s.repository(folder); repository != "" && !s.inRoot(repository) {
		return repository
	}
	project := folder
	for ancestor := range pathkey.Ancestors(folder) {
		if root, isRoot := index.ConventionalRoot(ancestor); isRoot {
			project = root.Project
		} else if path.Base(ancestor) == "plugins" {
			project = path.Dir(ancestor)
		} else if s.disk.has(ancestor, vocab.ConfigFile) {
			return ancestor
		}
	}
	return project
}

func (s *scan) inRoot(folder string) bool {
	_, found := s.root(path.Dir(folder))
	return found
}

func (s *scan) repository(folder string) string {
	for ancestor := range pathkey.Ancestors(folder) {
		if s.disk.has(ancestor, ".git") {
			return ancestor
		}
	}
	return ""
}

func (s *scan) root(folder string) (index.Root, bool) {
	if root, found := s.shared[folder]; found {
		return root, true
	}
	root, found := index.ConventionalRoot(folder)
	// A skill that happens to be called craft is not the craft folder.
	if found && root.Holds != vocab.SkillRef && s.list(folder).Has(vocab.SkillFile) {
		return index.Root{}, false
	}
	return root, found
}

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
		if item.Kind != index.Directory && item.Kind != index.Symlink || unentered(item.Name) {
			continue
		}
		child := path.Join(at.folder, item.Name)
		if item.Kind == index.Directory && !settings.Excludes(child, true) && !ignored.Ignores(child, true) {
			next = append(next, step{child, ignored, settings})
		} else if item.Name[0] == '.' {
			s.visitRootsOf(at.folder, true) // hosts load .od and .dsh whatever .gitignore says
		} else if _, isRoot := s.root(child); isRoot && (item.Kind == index.Symlink || s.disk.has(at.folder, ".git") || path.Base(at.folder)[0] == '.') {
			s.visitRoot(child, true)
		}
	}
	if _, isRoot := s.root(at.folder); isRoot {
		s.visitRoot(at.folder, true)
	}
	return next
}

func unentered(name string) bool { return name == ".git" || name == "node_modules" }

func (s *scan) visitRootsOf(project string, reported bool) {
	items := s.list(project)
	for _, root := range index.ProjectRoots(project) {
		relative, _ := pathkey.Within(project, root.Path)
		if first, _, _ := strings.Cut(relative, "/"); items.Has(first) {
			s.visitRoot(root.Path, reported && first[0] == '.')
		}
	}
}

// visitRoot takes each entry of a root, following links as the hosts do.
func (s *scan) visitRoot(folder string, reported bool) {
	root, isRoot := s.root(folder)
	items := s.list(folder)
	if !isRoot || len(items) == 0 {
		return
	}
	s.disk.follow(folder)
	s.visit(folder, reported)
	for _, item := range items {
		child := path.Join(folder, item.Name)
		isFolder := item.Kind == index.Directory || item.Kind == index.Symlink && s.disk.follow(child)
		if isFolder && root.Holds != vocab.CraftRef && !unentered(item.Name) && !hostsOwn(root, item.Name) {
			s.visit(child, reported)
		}
	}
}

// hostsOwn marks the entry that DeepSeek Harness keeps for itself and never loads.
func hostsOwn(root index.Root, name string) bool {
	return root.Source == "user-dsh" && name == ".system"
}

// visit records the assets that one folder holds.
func (s *scan) visit(folder string, reported bool) {
	items := s.list(folder)
	add := func(key string, isFile bool) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.found[key], s.reported[key] = isFile, s.reported[key] || reported
	}
	if s.holdsAsset(folder) {
		add(folder, false)
	}
	if items.Has(vocab.ConfigFile) {
		add(path.Join(folder, vocab.ConfigFile), true)
	}
	if root, isRoot := s.root(folder); isRoot && root.Holds != vocab.DesignRef && !s.holdsAsset(folder) {
		for _, item := range items {
			if item.Kind != index.Directory && strings.HasSuffix(item.Name, ".md") {
				add(path.Join(folder, item.Name), true)
			}
		}
	}
}

func (s *scan) holdsAsset(folder string) bool {
	items := s.list(folder)
	if name := index.SkillName(items); name != "" {
		// Directly in a root it is a loose file. Outside one, a lower-case skill.md is just a page about skills.
		if root, isRoot := s.root(folder); isRoot && root.Holds == vocab.SkillRef && !items.Has(".git") {
			return false
		}
		if name == vocab.SkillFile || s.place(folder).InRoot(vocab.SkillRef) || items.Has(".git") {
			return true
		}
	}
	designLike := items.Has(vocab.TokensFile) || items.Has(vocab.ProseFile) || items.Has(vocab.ManifestFile) || items.Has(vocab.FixtureFile)
	return items.Has(vocab.PluginFile) || items.Has(vocab.MarketplaceFile) || designLike && index.MayBeDesign(folder, s.place(folder), items)
}

func (s *scan) notice(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notices = append(s.notices, message)
}
