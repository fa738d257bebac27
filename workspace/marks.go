package workspace

import (
	"errors"
	"path"
	"slices"
	"strings"

	"od-lsp/core/text"
)

// Editors drop a byte order mark on reading and put it back on saving, and the
// host will meet it. So a buffer carries the mark of its file on disk, hidden.

func markedOnDisk(key string) bool {
	content, _ := readFile(key) // a file that is not on disk has no mark
	return strings.HasPrefix(content, text.BOM)
}

// withMark adds or removes a hidden mark. One that the editor shows is the editor's to change.
func withMark(file *text.File, marked bool) *text.File {
	switch bare, hasMark := strings.CutPrefix(file.Text, text.BOM); {
	case marked && !hasMark:
		return &text.File{Path: file.Path, Text: text.BOM + bare, HiddenBOM: true}
	case !marked && file.HiddenBOM:
		return &text.File{Path: file.Path, Text: bare}
	}
	return file
}

// followMarks updates the buffers whose files have been written. It needs w.mu held.
func (w *Workspace) followMarks(reports []report) {
	for key, buffer := range w.Snapshot().Open {
		if !slices.ContainsFunc(reports, func(each report) bool { return each.key == key }) {
			continue
		}
		if file := withMark(buffer.File, markedOnDisk(key)); file != buffer.File {
			w.replace(file, buffer.Version)
		}
	}
}

// RemoveMark rewrites an open file on disk without its mark, which no text edit can reach.
func (w *Workspace) RemoveMark(key string) error {
	if _, open := w.Snapshot().Open[key]; !open {
		return errors.New("it is not open")
	}
	defer w.Touch(key)
	file, err := Read(key)
	if err != nil {
		return err
	}
	return Rewrite(file, strings.TrimPrefix(file.Text, text.BOM), append(w.Targets(), path.Dir(key)))
}
