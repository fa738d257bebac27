package vfs

import (
	"errors"
	iofs "io/fs"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/fsnotify/fsnotify"

	"od-lsp/core/pathkey"
)

// Watcher has the system report changes in a set of folders.
type Watcher struct {
	changed, modified func(keys ...string)
	// add starts one watch. Without a watcher from the system, whose channels are then nil, it starts none.
	add    func(native string) error
	system *fsnotify.Watcher
	stop   chan struct{}
	done   sync.WaitGroup

	mu sync.Mutex
	// watched holds each folder, with false for one whose watch may be dead.
	watched map[string]bool
	hasLost bool
}

// NewWatcher starts a watcher. From a goroutine of its own, it calls modified for a path that was written, and
// changed for one that was created, deleted or renamed.
func NewWatcher(changed, modified func(keys ...string)) *Watcher {
	w := &Watcher{changed: changed, modified: modified, stop: make(chan struct{}), watched: map[string]bool{}}
	w.system = &fsnotify.Watcher{}
	if runtime.GOOS == "windows" {
		// There a watch locks every folder above it, so that no skill could be renamed. Polling covers everything.
		w.add = func(string) error { return nil }
	} else if system, err := fsnotify.NewWatcher(); err != nil {
		w.add = func(string) error { return err }
	} else {
		w.system, w.add = system, system.Add
	}
	w.done.Go(w.run)
	return w
}

// Folders lists those that are watched, in order.
func (w *Watcher) Folders() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.watched))
}

// HasLostWatches reports whether a watched folder has been removed or replaced since the last Set.
func (w *Watcher) HasLostWatches() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.hasLost
}

// Set watches some folders and no others. An error says why some are not watched.
func (w *Watcher) Set(folders map[string]bool) error {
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
		if err := w.add(NativePath(folder)); err != nil {
			w.mu.Lock()
			delete(w.watched, folder)
			w.mu.Unlock()
			if !isAbsence(err) && !errors.Is(err, iofs.ErrPermission) {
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
	w.hasLost = false
	for folder, isSound := range w.watched {
		if !isSound || isUnwanted(folder) {
			dropped = append(dropped, folder)
			delete(w.watched, folder)
		}
	}
	w.mu.Unlock()
	for _, folder := range dropped {
		if w.system.Events != nil {
			_ = w.system.Remove(NativePath(folder)) // the system has often dropped it already
		}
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
			w.hasLost = true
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
