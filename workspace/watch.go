package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"time"

	"od-lsp/core/pathkey"

	"github.com/fsnotify/fsnotify"
)

// pollEvery is how often the folders that could not be watched are read again.
const pollEvery = 3 * time.Second

// Watcher reports changes in a set of folders. It polls those for which the system has no watch left.
type Watcher struct {
	changed func(keys ...string)
	// add starts one watch. It always fails if the system gave no watcher, whose channels are then nil.
	add    func(native string) error
	system *fsnotify.Watcher
	stop   chan struct{}
	done   sync.WaitGroup

	mu sync.Mutex
	// watched holds each folder, with false for one that is polled.
	watched map[string]bool
}

// NewWatcher starts a watcher, which calls changed from a goroutine of its own.
func NewWatcher(changed func(keys ...string)) *Watcher {
	w := &Watcher{changed: changed, stop: make(chan struct{}), watched: map[string]bool{}}
	system, err := fsnotify.NewWatcher()
	if err != nil {
		w.system, w.add = &fsnotify.Watcher{}, func(string) error { return err }
	} else {
		w.system, w.add = system, system.Add
	}
	w.done.Go(w.run)
	return w
}

// Watch adds a folder. An error says why it is polled instead.
func (w *Watcher) Watch(folder string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, known := w.watched[folder]; known {
		return nil
	}
	err := w.add(nativePath(folder))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil // there is nothing to read, now or by polling
	}
	w.watched[folder] = err == nil
	return err
}

func (w *Watcher) run() {
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for {
		select {
		case <-w.stop:
			return
		case event := <-w.system.Events:
			key := Key(event.Name)
			if event.Has(fsnotify.Remove | fsnotify.Rename) {
				w.forget(key)
			}
			w.changed(key)
		case <-w.system.Errors: // events were lost
			w.changed(w.folders(true)...)
		case <-poll.C:
			if polled := w.folders(false); len(polled) > 0 {
				w.changed(polled...)
			}
		}
	}
}

// forget drops the watches of a folder that has gone, so that a new one of its name gets its own.
func (w *Watcher) forget(gone string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, isFolder := w.watched[gone]; !isFolder {
		return
	}
	maps.DeleteFunc(w.watched, func(folder string, live bool) bool {
		_, inside := pathkey.Within(gone, folder)
		if inside && live {
			_ = w.system.Remove(nativePath(folder)) // the system has often dropped it already
		}
		return inside
	})
}

func (w *Watcher) folders(live bool) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Keys(w.watched)), func(folder string) bool { return w.watched[folder] != live })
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
