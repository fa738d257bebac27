package workspace

import (
	"maps"
	"path"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/vfs"
)

// A watch makes a change show at once, where polling takes a second or more. Watches are scarce, and on macOS each
// file of a watched folder costs a descriptor, so they go to the folders in which assets are edited and made.
const (
	maxWatches = 1024
	// spareWatches is the total up to which the assets' side folders are watched too.
	spareWatches = 256
)

// watchBasis is what the watched folders were chosen from.
type watchBasis struct {
	search        *search
	withinTargets bool
}

// Watch sets a watcher to the folders that matter after the last scan, leaving out those under the targets unless
// they are asked for. An error says why some are left to polling.
func (w *Workspace) Watch(watcher *vfs.Watcher, withinTargets bool) error {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	basis := watchBasis{w.lastSearch, withinTargets}
	if basis.search == nil || basis == w.watched && !watcher.HasLostWatches() {
		return nil
	}
	w.watched = basis
	wanted := map[string]bool{}
	want := func(folders []string, limit int) {
		for _, folder := range folders {
			// The system knows a folder by what it is, so one with two paths can have only one watch.
			resolved, isListed := w.fs.ListedFolder(folder)
			isOurs := withinTargets || !isUnderAny(basis.search.targets, resolved)
			if isListed && isOurs && len(wanted) < limit {
				wanted[resolved] = true
			}
		}
	}
	main, side := foldersToWatch(basis.search, w.Snapshot())
	want(main, maxWatches)
	want(side, spareWatches)
	return watcher.Set(wanted)
}

// foldersToWatch lists the targets, roots and assets with the folders between them, and then the assets' side folders.
func foldersToWatch(last *search, snapshot *index.Snapshot) (main, side []string) {
	main = slices.Concat(last.targets, slices.Sorted(maps.Keys(last.visitedRoots)))
	for _, summary := range snapshot.Summaries() {
		main = append(main, summary.Folder)
		if summary.IsFile() || len(side) > spareWatches {
			continue
		}
		summary.Listing.Walk("", func(name string, item index.Item) {
			if item.Listed {
				side = append(side, path.Join(summary.Folder, name))
			}
		})
	}
	between := map[string]bool{}
	for _, folder := range main {
		for above := range pathkey.Ancestors(pathkey.Parent(folder)) {
			if between[above] || !isUnderAny(last.targets, above) {
				break
			}
			between[above] = true
		}
	}
	return append(main, slices.Sorted(maps.Keys(between))...), side
}

func isUnderAny(folders []string, key string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		_, isInside := pathkey.Within(folder, key)
		return isInside
	})
}
