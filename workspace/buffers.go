package workspace

import (
	"maps"
	"path"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/vfs"
)

// Open lays a buffer over a file, and loads its asset if no scan has yet. A Scan must follow.
func (w *Workspace) Open(key, content string, version int32) {
	w.fs.Refresh(vfs.Event{Key: key}) // an editor often hears of a new file before we do
	file := withEncoding(&text.File{Path: key, Text: content}, w.encodingOnDisk(key))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setBuffer(key, index.Buffer{File: file, Version: version})
	current := w.Snapshot()
	if asset, _ := current.Find(key); asset != nil && asset.Reported || !w.kinds.HasFileType(key) {
		return
	}
	w.snapshot.Store(current.With(current.Open, w.newScan().loadProvisionally(key)...))
}

// loadProvisionally loads the asset of one open file without a search of the workspace.
func (s *scan) loadProvisionally(file string) []*index.Asset {
	s.isProvisional = true
	project := s.project(path.Dir(file))
	s.askHosts(start{project, s.configFor(path.Dir(file))})
	folder := s.folderOf(file)
	s.visit(folder, true)
	maps.DeleteFunc(s.found, func(found string, _ bool) bool { return found != file && found != folder })
	if _, isAsset := s.found[folder]; isAsset {
		s.visitLinksTo(folder, project) // they decide whose it is
	}
	var assets []*index.Asset
	for _, summary := range s.loadAll() {
		if asset := summary.Held(); asset != nil && asset.Reads(file) {
			assets = append(assets, asset)
		}
	}
	return assets
}

// Edit replaces a buffer. It reports whether the change reaches beyond the file's own asset, and so needs a Scan.
func (w *Workspace) Edit(file *text.File, version int32) (needsScan bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	buffer, wasOpen := w.Snapshot().Open[file.Path]
	if wasOpen {
		file = withEncoding(file, encodingOf(buffer.File)) // a scan may have changed it since the caller looked
	}
	hasOtherReaders := w.setBuffer(file.Path, index.Buffer{File: file, Version: version})
	return hasOtherReaders || !wasOpen
}

// Close drops a buffer. A Scan must follow.
func (w *Workspace) Close(key string) {
	w.fs.Refresh(vfs.Event{Key: key})
	w.mu.Lock()
	defer w.mu.Unlock()
	w.setBuffer(key, index.Buffer{})
}

// setBuffer replaces a buffer, or with an empty one drops it, and reloads the assets in which the file lies.
// It reports whether anything else had read the old buffer. It needs w.mu held.
func (w *Workspace) setBuffer(key string, buffer index.Buffer) (hasOtherReaders bool) {
	current := w.Snapshot()
	open := map[string]index.Buffer{}
	maps.Copy(open, current.Open)
	open[key] = buffer
	if buffer.File == nil {
		delete(open, key)
	}
	readers := w.fs.SetBuffer(key, buffer.File)
	next, reloadedReaders := w.reloadAround(current.WithSummaries(open), key)
	w.snapshot.Store(next)
	return readers > reloadedReaders
}

// reloadAround reloads the assets in which a file lies, after a change to its buffer. It counts those that had read it.
func (w *Workspace) reloadAround(snapshot *index.Snapshot, key string) (next *index.Snapshot, readers int) {
	var reloaded []*index.Summary
	for _, old := range snapshot.SummariesAround(key) {
		disk := diskOf(old)
		hasRead := disk.HasRead(key)
		// A config is left to a scan, since other assets depend on it.
		if old.OwnConfig != nil || old.Held() != nil && !hasRead {
			continue
		}
		if hasRead {
			readers++
		}
		reloaded = append(reloaded, w.summarize(old.Source, disk.listingReads, old))
	}
	return snapshot.WithSummaries(snapshot.Open, reloaded...), readers
}
