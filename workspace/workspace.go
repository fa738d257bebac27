// Package workspace is the only code that touches the disk. It finds assets,
// lays open buffers over them, watches for changes, and writes fixes back. It
// knows nothing of rules or of the protocol.
package workspace

import (
	"maps"
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Workspace keeps the current snapshot. An edit replaces it at once; anything
// else is noted, and takes effect at the next Scan.
type Workspace struct {
	env      Environment
	rules    []vocab.Value
	options  Options
	snapshot atomic.Pointer[index.Snapshot]
	// goodConfigs holds the last version without a mistake of each config file.
	goodConfigs sync.Map

	// scanning serialises scans and guards the disk cache. Edits do not wait for it.
	scanning sync.Mutex
	disk     *disk

	mu      sync.Mutex // guards what follows, and each replacement of the snapshot
	targets []string
	touched []string
}

// Options change what a scan finds, and for whom.
type Options struct {
	// Hosts are the targets of every skill, whatever its place says.
	Hosts host.List
	// AsHostsScan finds all that a host would: skills inside skills and node_modules, commands, and roots in any parent.
	AsHostsScan bool
	// Submit checks every asset for Open Design as a contribution, whatever the config says.
	Submit bool
}

// SetOptions must come before the first scan.
func (w *Workspace) SetOptions(options Options) { w.options = options }

// New makes an empty workspace. The rules are those that a config may use.
func New(env Environment, rules []vocab.Value) *Workspace {
	w := &Workspace{env: env, rules: rules, disk: newDisk()}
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
	for _, key := range keys {
		if !slices.Contains(w.targets, key) {
			w.touched = append(w.touched, key) // nothing watched it until now
		}
	}
	w.targets = slices.Clone(keys)
}

// Touch notes that paths must be read again.
func (w *Workspace) Touch(keys ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.touched = append(w.touched, keys...)
}

// Open lays a buffer over a file, and loads its asset if no scan has yet.
func (w *Workspace) Open(key, content string, version int32) {
	file := withMark(&text.File{Path: key, Text: content}, markedOnDisk(key))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.replace(file, version)
	w.touched = append(w.touched, key)
	current := w.Snapshot()
	if asset, _ := current.Find(key); asset != nil && asset.Reported || !mayBeAssetFile(key) {
		return
	}
	s := w.newScan(newDisk(), changes{})
	project := s.project(path.Dir(key))
	s.askHosts(project, s.configFor(path.Dir(key)))
	folder := s.folderOf(key)
	s.visit(folder, true)
	maps.DeleteFunc(s.found, func(found string, _ bool) bool { return found != key && found != folder })
	if _, isAsset := s.found[folder]; isAsset {
		s.visitLinksTo(folder, project) // they decide whose it is
	}
	assets := s.loadAll()
	for i, asset := range assets {
		provisional := *asset
		provisional.Provisional, assets[i] = true, &provisional
	}
	w.snapshot.Store(current.With(current.Open, assets...))
}

// Edit replaces a buffer. It reports whether the change reaches beyond the file's own asset, and so needs a Scan.
func (w *Workspace) Edit(file *text.File, version int32) (needsScan bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if buffer, open := w.Snapshot().Open[file.Path]; open {
		file = withMark(file, buffer.File.HiddenBOM) // a scan may have changed it since the caller looked
	}
	w.replace(file, version)
	return path.Base(file.Path) == vocab.ConfigFile
}

// replace needs w.mu held.
func (w *Workspace) replace(file *text.File, version int32) {
	current := w.Snapshot()
	open := map[string]index.Buffer{file.Path: {File: file, Version: version}}
	for key, buffer := range current.Open {
		if key != file.Path {
			open[key] = buffer
		}
	}
	w.snapshot.Store(current.With(open, rebuilt(current, file.Path, open)...))
}

// rebuilt makes anew each asset that reads a file.
func rebuilt(snapshot *index.Snapshot, key string, open map[string]index.Buffer) []*index.Asset {
	var assets []*index.Asset
	for _, asset := range snapshot.Around(key) {
		relative, _ := pathkey.Within(asset.Folder, key)
		if asset.OwnConfig == nil && (asset.Files[relative] != nil || asset.Unread[relative] != nil) {
			assets = append(assets, build(asset.Source, open, asset, changes{}))
		}
	}
	return assets
}

// Close drops a buffer. The file is read again at the next Scan.
func (w *Workspace) Close(key string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	current := w.Snapshot()
	open := maps.Clone(current.Open)
	delete(open, key)
	w.touched = append(w.touched, key)
	w.snapshot.Store(current.With(open))
}

// Scan brings the snapshot up to date with the disk. It returns notices about folders that it could not read.
func (w *Workspace) Scan() (notices []string) {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	w.mu.Lock()
	touched := w.touched
	w.touched = nil
	w.followMarks(touched)
	s := w.newScan(w.disk, changes{})
	w.mu.Unlock()

	s.changed = w.disk.forget(touched)
	s.discover()
	next := index.NewSnapshot(s.loadAll(), s.open, s.switches, s.previous)

	// Edits have gone on meanwhile. Whatever else has happened has asked for another scan.
	w.mu.Lock()
	defer w.mu.Unlock()
	current := w.Snapshot()
	for key, buffer := range current.Open {
		if s.open[key] == buffer {
			continue
		}
		if asset, _ := current.Find(key); asset != nil && next.Asset(asset.Key) == nil {
			next = next.With(current.Open, asset)
		}
		next = next.With(current.Open, rebuilt(next, key, current.Open)...)
	}
	w.snapshot.Store(next.With(current.Open))
	slices.Sort(s.notices)
	return s.notices
}

// OnFolder has a function called, from any goroutine, just before a scan reads a folder.
func (w *Workspace) OnFolder(watch func(key string)) {
	w.scanning.Lock()
	defer w.scanning.Unlock()
	w.disk.beforeListing = watch
}
