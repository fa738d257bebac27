package workspace

import (
	"maps"
	"path"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Open lays a buffer over a file, and loads its asset if no scan has yet.
func (w *Workspace) Open(key, content string, version int32) {
	w.disk.stamps.addFile(key)
	file := withMarks(&text.File{Path: key, Text: content}, marksOnDisk(key))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.replace(file, version)
	w.toggled = append(w.toggled, key)
	current := w.Snapshot()
	if asset, _ := current.Find(key); asset != nil && asset.Reported || !w.kinds.HasFileType(key) {
		return
	}
	w.snapshot.Store(current.With(current.Open, w.newScan(newDisk()).loadProvisionally(key)...))
}

// loadProvisionally loads the asset of one open file, and its config, without a search of the workspace.
func (s *scan) loadProvisionally(file string) []*index.Asset {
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
		provisional := *summary.Load()
		provisional.Provisional = true
		if provisional.Reads(file) {
			assets = append(assets, &provisional)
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
		file = withMarks(file, marksOf(buffer.File)) // a scan may have changed it since the caller looked
	}
	w.replace(file, version)
	isConfig := path.Base(file.Path) == vocab.ConfigFile
	if isConfig || !wasOpen {
		w.toggled = append(w.toggled, file.Path)
	}
	return isConfig
}

// replace needs w.mu held.
func (w *Workspace) replace(file *text.File, version int32) {
	current := w.Snapshot()
	open := map[string]index.Buffer{}
	maps.Copy(open, current.Open)
	open[file.Path] = index.Buffer{File: file, Version: version}
	w.snapshot.Store(current.With(open, w.rebuilt(current, file.Path, open)...))
}

// rebuilt makes anew each asset that reads a file.
func (w *Workspace) rebuilt(snapshot *index.Snapshot, key string, open map[string]index.Buffer) []*index.Asset {
	var assets []*index.Asset
	for _, old := range snapshot.Readers(key) {
		if old.OwnConfig != nil {
			continue // a scan reads a config, since other assets depend on it
		}
		source := old.Source
		source.Disk = &assetDisk{disk: w.disk, open: open, known: filesByPath(old)}
		assets = append(assets, index.Build(source, old))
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
	w.toggled = append(w.toggled, key)
	w.snapshot.Store(current.With(open))
}
