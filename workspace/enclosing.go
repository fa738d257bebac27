package workspace

import (
	"path"

	"od-lsp/core/index"
)

// Enclosing loads the asset whose folder holds a file, whether or not it reads the file. It is nil if there is none,
// or if the file is of a type that no asset reads. It makes no search of the workspace, and changes nothing.
func (w *Workspace) Enclosing(file string) *index.Asset {
	if !w.kinds.HasFileType(file) {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.newScan()
	s.askHosts(start{s.project(path.Dir(file)), s.configFor(path.Dir(file))})
	folder := s.folderOf(file)
	s.visit(folder, true)
	for _, summary := range s.loadAll() {
		if summary.Key == folder {
			return summary.Load()
		}
	}
	return nil
}
