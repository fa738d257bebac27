package workspace

import (
	"path"
	"strings"
	"unicode/utf8"

	"od-lsp/core/ignore"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// SideFiles reads, for one request, what a snapshot does not hold. It is not safe for concurrent use.
type SideFiles struct {
	scan    *scan
	open    map[string]index.Buffer
	folders []string
	trees   map[string]subtree
}

// subtree is what lies below a folder.
type subtree struct{ files, links []string }

// SideFiles reads within some folders, with a snapshot's buffers laid over the disk.
func (w *Workspace) SideFiles(snapshot *index.Snapshot, folders []string) *SideFiles {
	w.mu.Lock()
	defer w.mu.Unlock()
	return &SideFiles{
		scan:    w.newScan(newDisk()),
		open:    snapshot.Open,
		folders: folders,
		trees:   map[string]subtree{},
	}
}

// Top is the checkout that holds a path, or the outermost of the folders if that comes first.
func (f *SideFiles) Top(key string) string {
	top := key
	for folder := range pathkey.Ancestors(key) {
		if !f.Holds(folder) {
			break
		}
		top = folder
		if f.scan.disk.has(folder, ".git") {
			break
		}
	}
	// A home folder is nobody's project, and too large to search.
	if top == f.scan.env.Home {
		return key
	}
	return top
}

// Holds reports whether a path really lies in one of the folders, whatever links lead to it.
func (f *SideFiles) Holds(key string) bool {
	_, err := confined(key, f.folders)
	return err == nil
}

// Under lists the files below a folder, less those that Git ignores and those of other checkouts.
func (f *SideFiles) Under(folder string) []string { return f.below(folder).files }

// LinksUnder is Under for symbolic links.
func (f *SideFiles) LinksUnder(folder string) []string { return f.below(folder).links }

func (f *SideFiles) below(folder string) subtree {
	found, known := f.trees[folder]
	if !known {
		f.walk(folder, f.scan.inheritedIgnores(folder), &found)
		f.trees[folder] = found
	}
	return found
}

func (f *SideFiles) walk(folder string, above ignore.Rules, found *subtree) {
	items := f.scan.disk.list(folder)
	ignored := f.scan.disk.ignoresIn(folder, items, above)
	for _, item := range items {
		child := path.Join(folder, item.Name)
		switch {
		case item.Kind == index.Symlink:
			found.links = append(found.links, child)
		case unentered(item.Name) || ignored.Ignores(child, item.Kind == index.Directory):
		case item.Kind == index.Regular:
			found.files = append(found.files, child)
		case item.Kind == index.Directory && !f.scan.disk.list(child).Has(".git"):
			f.walk(child, ignored, found)
		}
	}
}

// Read gives a file as the editor has it. It is nil for one that cannot be read or is not text.
func (f *SideFiles) Read(key string) *text.File {
	file, err := readSource(key, f.open, nil, true)
	if err != nil || strings.Contains(file.Text, "\x00") {
		return nil
	}
	return file
}

// SavedAsUTF8 reports whether an editor could save a file again without losing bytes. Its buffer cannot
// tell: there, whatever did not decode is already replaced.
func SavedAsUTF8(key string) bool {
	content, _ := readFile(key) // one that is not saved yet has nothing to lose
	return utf8.ValidString(content)
}
