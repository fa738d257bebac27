package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/fsnotify/fsnotify"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// A watch makes a change show at once, where polling takes a second or more. Watches are scarce, and on macOS each
// file of a watched folder costs a descriptor, so they go to the folders in which assets are edited and made.
const (
	maxWatches = 1024
	// spareWatches is the total up to which the assets' side folders are watched too.
	spareWatches = 256
)

// Watcher has the system report changes in a set of folders.
type Watcher struct {
	changed, modified func(keys ...string)
	// add starts one watch. It always fails if the system gave no watcher, whose channels are then nil.
	add    func(native string) error
	system *fsnotify.Watcher
	stop   chan struct{}
	done   sync.WaitGroup

	mu sync.Mutex
	// watched holds each folder, with false for one whose watch may be dead.
	watched map[string]bool
	// basis is what the folders were chosen from. It is nil when they must be chosen again.
	basis *watchBasis
}

type watchBasis struct {
	search        *outcome
	withinTargets bool
}

// NewWatcher starts a watcher. From a goroutine of its own, it calls modified for a path that was written, and
// changed for one that was created, deleted or renamed.
func NewWatcher(changed, modified func(keys ...string)) *Watcher {
	w := &Watcher{changed: changed, modified: modified, stop: make(chan struct{}), watched: map[string]bool{}}
	system, err := fsnotify.NewWatcher()
	if err != nil {
		w.system, w.add = &fsnotify.Watcher{}, func(string) error { return err }
	} else {
		w.system, w.add = system, system.Add
	}
	w.done.Go(w.run)
	return w
}

// Watch sets a watcher to the folders that matter after the last scan, leaving out those under the targets unless
// they are asked for. An error says why some are left to polling.
func (w *Workspace) Watch(watcher *Watcher, withinTargets bool) error {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	basis := watchBasis{w.last, withinTargets}
	if w.last == nil || !watcher.rebase(basis) {
		return nil
	}
	targets := map[string]bool{}
	for _, target := range w.last.searched {
		targets[target] = true
	}
	wanted := map[string]bool{}
	want := func(folders []string, limit int) {
		for _, folder := range folders {
			// The system knows a folder by what it is, so one with two paths can have only one watch.
			resolved := w.disk.realPath(folder)
			isOurs := withinTargets || !isUnderAny(targets, resolved)
			if isOurs && len(wanted) < limit && w.disk.isListed(folder) {
				wanted[resolved] = true
			}
		}
	}
	main, side := foldersToWatch(w.last, w.Snapshot())
	want(main, maxWatches)
	want(side, spareWatches)
	return watcher.set(wanted)
}

// foldersToWatch lists the targets, roots and assets with the folders between them, and then the assets' side folders.
func foldersToWatch(search *outcome, snapshot *index.Snapshot) (main, side []string) {
	main = slices.Concat(search.searched, slices.Sorted(maps.Keys(search.visitedRoots)))
	var between []string
	for folder, isPromising := range search.walked {
		if isPromising && snapshot.Summary(folder) == nil {
			between = append(between, folder)
		}
	}
	slices.Sort(between)
	var assets []string
	for _, summary := range snapshot.Summaries() {
		assets = append(assets, summary.Folder)
		if summary.IsFile() || len(side) > spareWatches {
			continue
		}
		summary.Listing.Walk("", func(name string, item index.Item) {
			if item.Listed {
				side = append(side, path.Join(summary.Folder, name))
			}
		})
	}
	return slices.Concat(main, assets, between), side
}

// rebase reports whether the basis is a new one.
func (w *Watcher) rebase(basis watchBasis) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	isNew := w.basis == nil || *w.basis != basis
	w.basis = &basis
	return isNew
}

// set watches some folders and no others.
func (w *Watcher) set(folders map[string]bool) error {
	w.drop(func(folder string) bool { return !folders[folder] })
	var failure error
	for folder := range folders {
		w.mu.Lock()
		isNew := !w.watched[folder]
		w.watched[folder] = true
		w.mu.Unlock()
		if !isNew {
			continue
		}
		// The lock is not held here: on Windows, adding a watch waits for events to be taken.
		if err := w.add(nativePath(folder)); err != nil {
			w.mu.Lock()
			delete(w.watched, folder)
			w.mu.Unlock()
			if !isAbsence(err) && !errors.Is(err, fs.ErrPermission) {
				failure = err
			}
		}
	}
	return failure
}

// drop ends the watches that pass a test, and those that have been marked as lost.
func (w *Watcher) drop(isUnwanted func(folder string) bool) {
	var dropped []string
	w.mu.Lock()
	for folder, isSound := range w.watched {
		if !isSound || isUnwanted(folder) {
			dropped = append(dropped, folder)
			delete(w.watched, folder)
		}
	}
	w.mu.Unlock()
	for _, folder := range dropped {
		_ = w.system.Remove(nativePath(folder)) // the system has often dropped it already
	}
}

func (w *Watcher) run() {
	for {
		select {
		case <-w.stop:
			return
		case event := <-w.system.Events:
			w.take(event)
		case <-w.system.Errors:
			// Events were lost, so any folder may have been replaced.
			w.changed(w.lose(func(string) bool { return true })...)
		}
	}
}

// take passes over a change of attributes alone, which indexers and backup tools make all the time.
func (w *Watcher) take(event fsnotify.Event) {
	key := Key(event.Name)
	switch {
	case event.Has(fsnotify.Remove | fsnotify.Rename):
		w.lose(func(folder string) bool {
			_, inside := pathkey.Within(key, folder)
			return inside
		})
		w.changed(key)
	case event.Has(fsnotify.Create):
		w.changed(key)
	case event.Has(fsnotify.Write):
		w.modified(key)
	}
}

// lose marks the watches that pass a test, so that a new folder of the same name gets its own. It lists them.
func (w *Watcher) lose(isLost func(folder string) bool) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var lost []string
	for folder := range w.watched {
		if isLost(folder) {
			lost = append(lost, folder)
			w.watched[folder] = false
			w.basis = nil
		}
	}
	return lost
}

// Close stops the watcher and waits for it.
func (w *Watcher) Close() error {
	close(w.stop)
	w.done.Wait()
	if w.system.Events == nil {
		return nil
	}
	return w.system.Close()
}
