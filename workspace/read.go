package workspace

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

// fileReader reads an asset's files. With only a disk, it reads each of them from there.
type fileReader struct {
	disk *disk
	open map[string]index.Buffer
	// old, if set, supplies the files that have not changed.
	old     *index.Asset
	changed changes
}

// read is an index.Reader.
func (r fileReader) read(source *index.Source, names []string) {
	if source.Files == nil {
		source.Files = map[string]*text.File{}
	}
	for _, name := range names {
		if source.Files[name] != nil || source.Unread[name] != nil {
			continue
		}
		file, err := r.file(source, name)
		switch {
		case err == nil:
			source.Files[name] = file
		case isAbsence(err), errors.Is(err, syscall.ELOOP):
			noteDangling(source, name)
		case source.Unread == nil:
			source.Unread = map[string]error{name: err}
		default:
			source.Unread[name] = err
		}
	}
}

func (r fileReader) file(source *index.Source, name string) (*text.File, error) {
	if source.OwnConfig != nil {
		return source.OwnConfig.File, nil
	}
	key := path.Join(source.Folder, name)
	var known *text.File
	if r.old != nil {
		known = r.old.Files[name]
	}
	hasChanged := r.changed.covers(key)
	if known == nil || hasChanged {
		r.disk.stamps.addFile(key)
	}
	return readSource(key, r.open, known, hasChanged)
}

// fetch gives a source all its files.
func (r fileReader) fetch(source index.Source) index.Source {
	source.Files, source.Unread, source.Dangling = nil, nil, nil
	source.Fetch(r.read)
	return source
}

// noteDangling records a link to nothing, or in a circle.
// Any other file that is not there vanished after its folder was listed.
func noteDangling(source *index.Source, name string) {
	target, err := os.Readlink(nativePath(path.Join(source.Folder, name)))
	if err != nil {
		return
	}
	if source.Dangling == nil {
		source.Dangling = map[string]string{}
	}
	source.Dangling[name] = filepath.ToSlash(target)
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
