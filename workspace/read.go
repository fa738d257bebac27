package workspace

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// assetDisk is an index.Disk.
type assetDisk struct {
	disk *disk
	open map[string]index.Buffer
	// known supplies, by path, the files that have not changed.
	known   map[string]*text.File
	changed changes
}

func filesByPath(asset *index.Asset) map[string]*text.File {
	if asset == nil {
		return nil
	}
	files := map[string]*text.File{}
	for _, file := range asset.Files {
		files[file.Path] = file
	}
	return files
}

func (d *assetDisk) Read(key string) (*text.File, error) {
	known, hasChanged := d.known[key], d.changed.covers(key)
	if known == nil || hasChanged {
		d.disk.stamps.addFile(key)
	}
	return readSource(key, d.open, known, hasChanged)
}

func (d *assetDisk) List(folder string) index.Listing { return readFolder(folder).items }

func (d *assetDisk) Stat(key string) index.FileInfo {
	found := index.FileInfo{RealPath: RealPath(key)}
	if target, err := os.Readlink(nativePath(key)); err == nil {
		found.LinkTarget = filepath.ToSlash(target)
	}
	info, err := os.Stat(nativePath(key))
	if err != nil {
		_, found.Exists = d.open[key]
		return found
	}
	found.Exists, found.IsFolder = true, info.IsDir()
	found.IsExecutable, found.Size = info.Mode()&0o111 != 0, info.Size()
	return found
}

func (d *assetDisk) IsIgnored(key string) bool {
	repository := Repository(key)
	if repository == "" || repository == key {
		return false
	}
	above := slices.Collect(pathkey.Ancestors(path.Dir(key)))
	above = above[:slices.Index(above, repository)+1]
	fresh := newDisk()
	rules := fresh.repositoryIgnores(repository)
	for _, folder := range slices.Backward(above) {
		if folder != repository && rules.Ignores(folder, true) {
			return true
		}
		rules = rules.With(folder, fresh.readGitFile(folder, ignoreFile))
	}
	return rules.Ignores(key, IsFolder(key))
}

// readSource prefers the open buffer, and keeps the known file while its content holds, so that its parse is reused.
func readSource(key string, open map[string]index.Buffer, known *text.File, changed bool) (*text.File, error) {
	if buffer, isOpen := open[key]; isOpen {
		if len(buffer.File.Text) > index.MaxFileSize {
			return nil, index.ErrTooLarge
		}
		return buffer.File, nil
	}
	if known != nil && !changed {
		return known, nil
	}
	content, err := readFile(key)
	file := &text.File{Path: key, Text: content, HiddenBOM: strings.HasPrefix(content, text.BOM)}
	if known != nil && known.Text == content && marksOf(known) == marksOf(file) {
		return known, err
	}
	return file, err
}
