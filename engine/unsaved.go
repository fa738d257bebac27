package engine

import (
	"fmt"
	"io"
	"path"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/workspace"
)

// Unsaved is text that stands in for a file, which need not exist.
type Unsaved struct {
	// Path is as the user wrote it.
	Path, Text string
}

// ReadUnsaved takes a file's text from a stream. It reads no more than shows that the file is too large.
func ReadUnsaved(name string, from io.Reader) (*Unsaved, error) {
	content, err := io.ReadAll(io.LimitReader(from, index.MaxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the text for %s: %w", name, err)
	}
	return &Unsaved{Path: name, Text: string(content)}, nil
}

// overlay follows the first scan, which would have given the text the byte order mark of the file on disk.
func (p *Project) overlay(unsaved *Unsaved) error {
	key := Resolve(p.options.Dir, unsaved.Path)
	if workspace.IsFolder(key) {
		return fmt.Errorf("%s is a folder; name the file that the text is for", unsaved.Path)
	}
	file := &text.File{Path: key, Text: unsaved.Text, HiddenBOM: strings.HasPrefix(unsaved.Text, text.BOM)}
	p.workspace.Edit(file, 0)
	p.workspace.Touch(path.Dir(key))
	p.Notices = p.workspace.Scan()
	for _, asset := range p.workspace.Snapshot().Around(key) {
		if asset.File(key) != nil || len(asset.Unread) > 0 {
			return nil
		}
	}
	p.Notices = append(p.Notices, "no host reads a file at "+unsaved.Path+", so its text was not checked")
	return nil
}
