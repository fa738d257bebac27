package workspace

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/config"
	"od-lsp/core/host"
	"od-lsp/core/ignore"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

// The walk of a target is kept as a tree, and each folder in it records its own reads. So a change among thousands of
// source folders costs one look at the folder in which it happened.

// walkedFolder is one folder of a walk.
type walkedFolder struct {
	step
	// reads is nil until the folder has been entered.
	reads *vfs.Recorder
	finds finds
	// children are in order of name.
	children []*walkedFolder
}

// step is a folder that is to be entered, with the rules that hold for it.
type step struct {
	folder  string
	ignored ignore.Rules
	config  *config.Config
}

// finds is what one folder gives the search.
type finds struct {
	assets  []index.Path
	roots   []rootVisit
	notices []string
}

// startWalks reuses the last search's walks, if they were made under the same conditions.
func (s *scan) startWalks(targets []string, last *search) {
	var reusable []*walkedFolder
	if last != nil && slices.Equal(last.targets, s.targets) && maps.EqualFunc(last.shared, s.shared, slices.Equal) {
		reusable = last.walks
	}
	for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
		first := step{target, s.disk.InheritedIgnores(target), s.configFor(target)}
		s.walks = append(s.walks, folderFor(first, reusable))
	}
}

// folderFor gives the one of some sorted folders that was reached by the same step, or else a new one.
func folderFor(at step, known []*walkedFolder) *walkedFolder {
	i, found := slices.BinarySearchFunc(known, at.folder, compareFolder)
	if found && known[i].config == at.config && known[i].ignored.Is(at.ignored) {
		return known[i]
	}
	return &walkedFolder{step: at}
}

func compareFolder(walked *walkedFolder, key string) int { return strings.Compare(walked.folder, key) }

// updateWalks enters each folder that is new or stale, those of one level in parallel. It reports whether the walks
// now give other finds.
func (s *scan) updateWalks(in *search) (findsDiffer bool) {
	enter := func(folder **walkedFolder) bool { return (*folder).enter(s.newFinder(in.targets, in.shared)) }
	for due := appendStale(nil, in.walks); len(due) > 0; {
		findsDiffer = slices.Contains(iter.Map(due, enter), true) || findsDiffer
		var next []*walkedFolder
		for _, folder := range due {
			next = appendStale(next, folder.children)
		}
		due = next
	}
	return findsDiffer
}

// appendStale adds the outermost folders of some trees that must be entered.
func appendStale(due, trees []*walkedFolder) []*walkedFolder {
	for _, folder := range trees {
		if folder.reads == nil || folder.reads.IsStale() {
			due = append(due, folder)
		} else {
			due = appendStale(due, folder.children)
		}
	}
	return due
}

// enter reads a folder, and reports whether its finds differ, or some have gone with a folder below it.
func (w *walkedFolder) enter(f *finder) (findsDiffer bool) {
	found, steps := f.lookIn(w.step)
	findsDiffer = !reflect.DeepEqual(found, w.finds)
	children := make([]*walkedFolder, len(steps))
	for i, next := range steps {
		children[i] = folderFor(next, w.children)
	}
	for _, old := range w.children {
		isGone := folderFor(old.step, children) != old
		findsDiffer = findsDiffer || isGone && old.hasFinds()
	}
	w.reads, w.finds, w.children = f.disk, found, children
	return findsDiffer
}

func (w *walkedFolder) hasFinds() bool {
	count := len(w.finds.assets) + len(w.finds.roots) + len(w.finds.notices)
	return count > 0 || slices.ContainsFunc(w.children, (*walkedFolder).hasFinds)
}

// lookIn gives what a folder holds, and the steps to the folders below it that are to be walked.
func (f *finder) lookIn(at step) (found finds, next []step) {
	items := f.disk.List(at.folder)
	if err := f.disk.ListError(at.folder); err != nil {
		found.notices = []string{fmt.Sprintf("skipped a folder: %v", err)}
	}
	found.assets = f.locator.Find(at.folder)
	if f.isRoot(at.folder) {
		found.roots = []rootVisit{{at.folder, true}}
	}
	ignored, settings := f.disk.IgnoresIn(at.folder, items, at.ignored), at.config
	if items.Has(vocab.ConfigFile) {
		settings = f.configFor(at.folder)
	}
	skipsDotFolder := false
	for _, item := range items {
		isHostsName := host.IsHostFolder(item.Name)
		if vfs.IsNeverEntered(item.Name) || item.Kind == index.Regular && !isHostsName && !isDotFolder(at.folder) {
			continue
		}
		child := pathkey.Child(at.folder, item.Name)
		if item.Kind != index.Directory && isHostsName && f.mayBeBrokenLink(child) {
			found.assets = append(found.assets, index.Path{Key: child, IsFile: true})
		}
		isSearched := item.Kind == index.Directory && !index.IsTestData(item.Name)
		switch {
		case isSearched && !settings.Excludes(child, true) && !ignored.Ignores(child, true):
			next = append(next, step{child, ignored, settings})
		case item.Name[0] == '.':
			skipsDotFolder = true
		case f.isRoot(child):
			isReported := item.Kind == index.Symlink || isDotFolder(at.folder) || items.Has(gitFolder)
			found.roots = append(found.roots, rootVisit{child, isReported})
		}
	}
	if skipsDotFolder {
		found.roots = append(found.roots, f.rootsOf(at.folder)...) // hosts load them whatever .gitignore says
	}
	return found, next
}

// takeFinds adds all that a walk has found to the search.
func (s *scan) takeFinds(walked *walkedFolder) {
	for _, asset := range walked.finds.assets {
		s.add(asset.Key, asset.IsFile, true)
	}
	for _, root := range walked.finds.roots {
		s.visitRoot(root.folder, root.isReported)
	}
	s.notices = append(s.notices, walked.finds.notices...)
	for _, child := range walked.children {
		s.takeFinds(child)
	}
}

func (s *search) isWalked(folder string) bool { return holdsFolder(s.walks, folder) }

func holdsFolder(trees []*walkedFolder, folder string) bool {
	return slices.ContainsFunc(trees, func(tree *walkedFolder) bool {
		_, isInside := pathkey.Within(tree.folder, folder)
		return tree.folder == folder || isInside && holdsFolder(tree.children, folder)
	})
}
