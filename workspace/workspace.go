// Package workspace finds the assets on disk, keeps a snapshot of them up to date, and writes edits back. It knows
// nothing of rules or of the protocol.
package workspace

import (
	"slices"
	"sync"
	"sync/atomic"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

// Workspace keeps the current snapshot. A change to a buffer replaces it at once; a change on disk takes effect at the
// next Scan.
type Workspace struct {
	env      Environment
	kinds    index.Kinds
	options  Options
	fs       *vfs.FS
	configs  *configCache
	snapshot atomic.Pointer[index.Snapshot]

	// scanning serialises scans, and guards what they leave. Edits do not wait for it.
	scanning   sync.Mutex
	lastSearch *search
	watched    watchBasis

	mu      sync.Mutex // guards what follows, and each replacement of the snapshot
	targets []string
	// events are those since the last scan began.
	events map[vfs.Event]bool
}

// Options change what a scan finds, and for whom.
type Options struct {
	// Hosts are the targets of every skill, whatever its place says.
	Hosts host.List
	// AsHostsScan finds all that a host would: skills inside skills and node_modules, commands, and roots in
	// any parent.
	AsHostsScan bool
	// Start is a folder whose settings count too, for a command that is run there about assets that lie elsewhere.
	Start string
	// Submit checks every asset for Open Design as a contribution, whatever the config says.
	Submit bool
	// BeforePublish, if set, is called when a scan has done all its reading. A test uses it to pause the scan.
	BeforePublish func()
}

// SetOptions must come before the first scan.
func (w *Workspace) SetOptions(options Options) { w.options = options }

// New makes an empty workspace, in which each scan reads everything afresh. The rules are those that a config may use.
func New(env Environment, kinds index.Kinds, rules []vocab.Value) *Workspace {
	w := &Workspace{env: env, kinds: kinds, fs: vfs.New(), configs: newConfigCache(rules), events: map[vfs.Event]bool{}}
	w.snapshot.Store(index.NewSnapshot(nil, nil, nil, nil))
	return w
}

// FollowChanges has each scan redo only what has changed. It must come before anything is read. The workspace calls
// requestScan, which must not block, when it happens upon a change that nobody has reported.
func (w *Workspace) FollowChanges(requestScan func()) { w.fs = vfs.NewLive(requestScan) }

// Snapshot is the current state.
func (w *Workspace) Snapshot() *index.Snapshot { return w.snapshot.Load() }

// Targets lists the folders and files to report on.
func (w *Workspace) Targets() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.targets)
}

// SetTargets names the folders and files to report on.
func (w *Workspace) SetTargets(keys []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.targets = slices.Clone(keys)
}

// Touch notes that anything at or under some paths may have changed.
func (w *Workspace) Touch(keys ...string) { w.DidChangeFiles(keys, false) }

// DidChangeFiles takes the paths of some file events, and reports whether any can matter, and so needs a Scan. Shallow
// events are those for a file that was written, or a folder whose names differ.
func (w *Workspace) DidChangeFiles(keys []string, areShallow bool) (needsScan bool) {
	for _, key := range keys {
		if key != "" && w.fs.Concerns(key) {
			w.mu.Lock()
			w.events[vfs.Event{Key: key, IsShallow: areShallow}] = true
			w.mu.Unlock()
			needsScan = true
		}
	}
	return needsScan
}

// Poll looks at some of the paths that were read, and reports whether one has changed, and so needs a Scan.
func (w *Workspace) Poll() (needsScan bool) { return w.fs.Poll() }

// PollAll looks at every path that was read, so that the next Scan misses nothing.
func (w *Workspace) PollAll() { w.fs.PollAll() }

// Conflicts counts the times that a snapshot has had to read a file again, and has found it changed.
func (w *Workspace) Conflicts() uint64 { return w.fs.Conflicts() }

// Scan brings the snapshot up to date with the disk. It returns notices about folders that it could not read.
func (w *Workspace) Scan() (notices []string) {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	w.refreshFiles()

	w.mu.Lock()
	s := w.newScan()
	w.mu.Unlock()

	last := w.lastSearch
	w.lastSearch = nil // a scan that panics leaves nothing to build on
	var next *index.Snapshot
	if last != nil && s.wouldFindTheSame(last) {
		next = s.previous.WithSummaries(s.previous.Open, s.reloadStale()...)
	} else {
		s.discover(last)
		next = index.NewSnapshot(s.loadAll(), s.previous.Open, s.switches, s.previous)
		last = s.search
	}
	w.lastSearch = last
	if w.options.BeforePublish != nil {
		w.options.BeforePublish()
	}
	w.publish(next)
	return last.notices
}

// refreshFiles brings the cache of the disk up to date.
func (w *Workspace) refreshFiles() {
	w.mu.Lock()
	events := w.events
	w.events = map[vfs.Event]bool{}
	w.mu.Unlock()
	if !w.fs.IsLive() {
		w.fs.Forget()
		return
	}
	for event := range events {
		w.fs.Refresh(event)
	}
	w.followEncodings()
}

// FreeCache frees what the scan has cached. It is for a command, which may never need another.
func (w *Workspace) FreeCache() {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	w.lastSearch = nil
	w.fs.Forget()
}

// publish makes a scan's result current, with the buffers that have been opened, edited or closed since it began.
func (w *Workspace) publish(next *index.Snapshot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	current, scanned := w.Snapshot(), next.Open
	next = next.WithSummaries(current.Open)
	for key := range scanned {
		if current.Open[key].File == nil {
			next, _ = w.reloadAround(next, key)
		}
	}
	for key, buffer := range current.Open {
		if scanned[key] == buffer {
			continue
		}
		next, _ = w.reloadAround(next, key)
		for _, summary := range current.SummariesAround(key) {
			if summary.Provisional && scanned[key].File == nil {
				next = next.WithSummaries(current.Open, summary) // this scan began too early to look for it
			}
		}
	}
	w.snapshot.Store(next)
}
