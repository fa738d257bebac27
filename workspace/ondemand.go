package workspace

import (
	"path"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/vfs"
)

// SideFiles reads, for one request, what a snapshot does not hold. It is not safe for concurrent use.
type SideFiles struct {
	disk    *vfs.Recorder
	home    string
	folders []string
	trees   map[string]subtree
}

// subtree is what lies below a folder.
type subtree struct{ files, links []string }

// SideFiles reads within some folders, with a snapshot's buffers laid over the disk.
func (w *Workspace) SideFiles(snapshot *index.Snapshot, folders []string) *SideFiles {
	fs := vfs.New()
	for key, buffer := range snapshot.Open {
		fs.SetBuffer(key, buffer.File)
	}
	return &SideFiles{disk: fs.Record(), home: w.env.Home, folders: folders, trees: map[string]subtree{}}
}

// Top is the checkout that holds a path, or the outermost of the folders if that comes first.
func (f *SideFiles) Top(key string) string {
	top := key
	for folder := range pathkey.Ancestors(key) {
		if !f.Holds(folder) {
			break
		}
		top = folder
		if f.disk.Has(folder, gitFolder) {
			break
		}
	}
	// A home folder is nobody's project, and too large to search.
	if top == f.home {
		return key
	}
	return top
}

// Home is the user's home folder, or empty.
func (f *SideFiles) Home() string { return f.home }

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
		found = f.list(folder)
		f.trees[folder] = found
	}
	return found
}

func (f *SideFiles) list(folder string) (found subtree) {
	isOurs := func(key string, _ int, isIgnored bool) bool { return !isIgnored && !f.disk.List(key).Has(gitFolder) }
	options := vfs.TreeOptions{Enter: isOurs, Ignores: new(f.disk.InheritedIgnores(folder)), MarksIgnored: true}
	f.disk.Tree(folder, options).Walk("", func(name string, item index.Item) {
		if item.Kind == index.Symlink {
			found.links = append(found.links, path.Join(folder, name))
		} else if item.Kind == index.Regular && !item.Ignored && item.Name != gitFolder {
			found.files = append(found.files, path.Join(folder, name))
		}
	})
	return found
}

// Read gives a file as the editor has it. It is nil for one that cannot be read or is not text.
func (f *SideFiles) Read(key string) *text.File {
	file, err := f.disk.Read(key)
	if err != nil || strings.Contains(file.Text, "\x00") {
		return nil
	}
	return file
}
