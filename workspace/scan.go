package workspace

import (
	"maps"
	"slices"
	"sync"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/vfs"
)

// search is one run of discovery: what it was given, what it read, and what later scans can use of it.
type search struct {
	targets []string
	reads   *vfs.Recorder
	// walks holds the walk of each target that is a folder. Every folder in them has its own record of reads.
	walks []*walkedFolder
	// targetStarts are the places from which hosts were asked about their settings for the targets' sake.
	targetStarts map[start]bool
	// openedElsewhere are the folders that were searched only because a file in them is open.
	openedElsewhere []string
	// shared holds the roots that the environment and the hosts' settings name.
	shared map[string][]host.Root
	// visitedRoots says of each root whether its assets are reported.
	visitedRoots map[string]bool
	notices      []string
}

// scan is the state of one Scan. If anything that the last search read has changed, it runs the very search of a cold
// start again, over the cache of the disk, so that a long session cannot come to differ from a new one.
type scan struct {
	*finder
	*search
	previous *index.Snapshot
	// isProvisional marks what is loaded as having been found without a search.
	isProvisional bool
	switches      []host.Switch
	asked         map[start]bool
	// found maps the key of each possible asset to whether it is a single file.
	found    map[string]bool
	reported map[string]bool
	// rootListings maps a rootListing to a function that gives its assetListing.
	rootListings sync.Map
}

// newScan needs w.mu held.
func (w *Workspace) newScan() *scan {
	current := &search{targets: w.targets, shared: map[string][]host.Root{}, visitedRoots: map[string]bool{}}
	f := w.newFinder(current.targets, current.shared)
	current.reads = f.disk
	return &scan{
		finder:   f,
		search:   current,
		previous: w.Snapshot(),
		asked:    map[start]bool{},
		found:    map[string]bool{},
		reported: map[string]bool{},
	}
}

// wouldFindTheSame reports whether a new search would find the assets that the last one did, in the same places.
// To tell, it walks again the folders whose names have changed.
func (s *scan) wouldFindTheSame(last *search) bool {
	isProvisional := func(summary *index.Summary) bool { return summary.Provisional }
	if !slices.Equal(last.targets, s.targets) || slices.ContainsFunc(s.previous.Summaries(), isProvisional) {
		return false
	}
	if last.reads.IsStale() || s.updateWalks(last) {
		return false
	}
	return slices.Equal(s.foldersOpenedOutside(last), last.openedElsewhere)
}

// discover finds every path that may be an asset. Last, which may be nil, is the search before this one.
func (s *scan) discover(last *search) {
	var walked, visited []string
	for _, target := range s.targets {
		if s.disk.Stat(target).IsFolder {
			walked = append(walked, target)
		} else {
			visited = append(visited, s.folderOf(target))
		}
	}
	slices.Sort(visited)
	for _, folder := range slices.Concat(walked, visited) {
		s.askHosts(s.startFor(folder))
	}
	if s.options.Start != "" {
		s.askHosts(s.startFor(s.options.Start))
	}
	s.targetStarts = maps.Clone(s.asked)
	opened := s.openedFolders(s.search)
	for _, folder := range opened {
		s.askHosts(s.startFor(folder))
	}

	s.startWalks(walked, last)
	s.updateWalks(s.search)
	for _, top := range s.walks {
		s.takeFinds(top)
	}
	slices.Sort(s.notices)
	s.openedElsewhere = s.foldersOpenedOutside(s.search)

	visited = append(visited, slices.DeleteFunc(opened, s.isWalked)...)
	for _, folder := range visited {
		s.visit(folder, false)
		s.reported[folder] = true
	}
	// Hosts load ignored folders too, and names resolve against the whole project.
	for folder := range s.surroundings(slices.Concat(walked, visited)) {
		for _, root := range s.rootsOf(folder) {
			s.visitRoot(root.folder, false)
		}
	}
	for folder := range s.shared {
		s.visitRoot(folder, false)
	}
}

// openedFolders lists the folders of the assets that open files may belong to. Its reads are not the search's, since
// every scan works it out again.
func (s *scan) openedFolders(in *search) []string {
	f := s.newFinder(in.targets, in.shared)
	var folders []string
	for file := range s.previous.Open {
		if s.kinds.HasFileType(file) {
			folders = append(folders, f.folderOf(file))
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// foldersOpenedOutside lists those of the opened folders that a search does not cover for its targets' sake.
func (s *scan) foldersOpenedOutside(in *search) []string {
	f := s.newFinder(in.targets, in.shared)
	isCovered := func(folder string) bool { return in.isWalked(folder) && in.targetStarts[f.startFor(folder)] }
	return slices.DeleteFunc(s.openedFolders(in), isCovered)
}

// surroundings holds some folders, and those above them whose roots hosts scan.
func (s *scan) surroundings(folders []string) map[string]bool {
	all := map[string]bool{}
	for _, folder := range folders {
		top := s.project(folder)
		if s.options.AsHostsScan {
			top = s.locator.Repository(folder) // with none, some hosts look in every parent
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

func (s *scan) add(key string, isFile, reported bool) {
	s.found[key] = isFile
	s.reported[key] = s.reported[key] || reported
}

// visit records the assets that one folder is or holds.
func (s *scan) visit(folder string, reported bool) {
	for _, found := range s.locator.Find(folder) {
		s.add(found.Key, found.IsFile, reported)
	}
}
