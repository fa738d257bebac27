// Package workspace is the only code that touches the disk. It finds assets,
// lays open buffers over them, watches for changes, and writes fixes back. It
// knows nothing of rules or of the protocol.
package workspace

import (
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// Workspace keeps the current snapshot. An edit replaces it at once; anything
// else is noted, and takes effect at the next Scan.
type Workspace struct {
	env      Environment
	kinds    index.Kinds
	rules    []vocab.Value
	options  Options
	snapshot atomic.Pointer[index.Snapshot]
	// goodConfigs holds the last version without a mistake of each config file.
	goodConfigs sync.Map

	// scanning serialises scans, and guards what the last search left. Edits do not wait for it.
	scanning   sync.Mutex
	isScanning atomic.Bool
	last       *outcome
	disk       *disk

	mu      sync.Mutex // guards what follows, and each replacement of the snapshot
	targets []string
	// reports and toggled are the changes on disk, and the buffers that have come or gone, since the last scan.
	reports []report
	toggled []string
}

// Options change what a scan finds, and for whom.
type Options struct {
	// Hosts are the targets of every skill, whatever its place says.
	Hosts host.List
	// AsHostsScan finds all that a host would: skills inside skills and node_modules, commands, and roots in
	// any parent.
	AsHostsScan bool
	// Submit checks every asset for Open Design as a contribution, whatever the config says.
	Submit bool
}

// SetOptions must come before the first scan.
func (w *Workspace) SetOptions(options Options) { w.options = options }

// New makes an empty workspace. The rules are those that a config may use.
func New(env Environment, kinds index.Kinds, rules []vocab.Value) *Workspace {
	w := &Workspace{env: env, kinds: kinds, rules: rules, disk: newDisk()}
	w.snapshot.Store(index.NewSnapshot(nil, nil, nil, nil))
	return w
}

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

// StartStamping makes Poll possible. It must come before the first scan.
func (w *Workspace) StartStamping() { w.disk.stamps = newStamps() }

// Touch notes that all at and under some paths must be read again.
func (w *Workspace) Touch(keys ...string) {
	for _, key := range keys {
		w.note(report{key: key})
	}
}

func (w *Workspace) note(reports ...report) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.reports = append(w.reports, reports...)
}

// Notice takes the paths of some file events, and reports whether any can matter, and so needs a Scan. Shallow events
// are those for a file that was written, or a folder whose names differ.
func (w *Workspace) Notice(keys []string, areShallow bool) (needsScan bool) {
	for _, key := range keys {
		// While a scan is under way, it may have read what it has not yet remembered.
		if key != "" && (w.isScanning.Load() || w.disk.concerns(key)) {
			w.note(report{key, areShallow})
			needsScan = true
		}
	}
	return needsScan
}

// Poll looks at some of the paths that were read, and reports whether one has changed, and so needs a Scan.
func (w *Workspace) Poll() (needsScan bool) {
	reports := w.disk.poll()
	w.note(reports...)
	return len(reports) > 0
}

// Scan brings the snapshot up to date with the disk. It returns notices about folders that it could not read.
func (w *Workspace) Scan() (notices []string) {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	w.isScanning.Store(true)
	defer w.isScanning.Store(false)

	w.mu.Lock()
	reports, toggled := w.reports, w.toggled
	w.reports, w.toggled = nil, nil
	w.followMarks(reports)
	s := w.newScan(w.disk)
	w.mu.Unlock()

	last := w.last
	w.last = nil // a scan that fails leaves nothing to build on
	s.takeChanges(reports, toggled, last)
	var next *index.Snapshot
	if s.changed.needsSearch {
		s.discover(last)
		next = index.NewSnapshot(s.loadAll(), s.open, s.switches, s.previous)
		slices.Sort(s.notices)
		last = new(s.outcome)
	} else {
		next = s.previous.WithSummaries(s.open, s.updateTouched()...)
	}
	w.last = last
	w.publish(next)
	return last.notices
}

// Shed frees all that only makes the next scan quick. It is for a command, which may never need one.
func (w *Workspace) Shed() {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	w.last = nil
	w.disk.forgetAll()
}

// takeChanges works out what some reports, and the buffers that have come and gone, mean for this scan.
func (s *scan) takeChanges(reports []report, toggled []string, last *outcome) {
	for _, file := range toggled {
		// An editor often hears of a new or deleted file before we do.
		if s.disk.has(pathkey.Parent(file), path.Base(file)) != isThere(file) {
			reports = append(reports, report{key: file})
		}
	}
	s.changed = s.disk.refresh(reports, s.kinds)
	if last == nil || !slices.Equal(last.searched, s.targets) {
		s.changed.needsSearch, s.changed.needsFullWalk = true, true
	} else {
		s.locator.Shared = last.shared // until a search asks the hosts again
	}
	for _, file := range toggled {
		s.changed.add(file)
		if path.Base(file) == vocab.ConfigFile {
			s.changed.needsSearch, s.changed.needsFullWalk = true, true
		}
	}
	for _, file := range toggled {
		if !s.disk.has(pathkey.Parent(file), path.Base(file)) {
			addAncestors(s.changed.relisted, pathkey.Parent(file)) // the buffer alone puts its name there
		}
		s.changed.needsSearch = s.changed.needsSearch || s.isProvisional(file) || s.bufferSteersSearch(file, last)
	}
	if !s.changed.needsSearch && !s.areBarren(s.changed.stale, last) {
		s.changed.needsSearch = true
		s.forgetFindings()
	}
}

func (s *scan) isProvisional(file string) bool {
	return slices.ContainsFunc(s.previous.SummariesAround(file), func(each *index.Summary) bool {
		return each.Provisional
	})
}

// publish makes a scan's result current. Edits have gone on meanwhile; all else has asked for another scan.
func (w *Workspace) publish(next *index.Snapshot) {
	w.mu.Lock()
	defer w.mu.Unlock()
	current, scanned := w.Snapshot(), next.Open
	for key, buffer := range current.Open {
		if scanned[key] == buffer {
			continue
		}
		if asset, _ := current.Find(key); asset != nil && next.Summary(asset.Key) == nil {
			next = next.With(current.Open, asset)
			w.last = nil // only another search can tell whether it is still an asset
		}
		next = next.With(current.Open, w.rebuilt(next, key, current.Open)...)
	}
	w.snapshot.Store(next.With(current.Open))
}
