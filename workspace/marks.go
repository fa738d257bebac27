package workspace

import (
	"errors"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"od-lsp/core/text"
)

// Editors hide how a file is saved: they drop a byte order mark and decode other encodings on reading, and put both
// back on saving. The host will meet them, so a buffer carries the marks of its file on disk.

// marks is how a file is saved.
type marks struct{ hasBOM, otherEncoding bool }

func marksOnDisk(key string) marks {
	content, _ := readFile(key) // a file that is not on disk has none
	return marks{hasBOM: strings.HasPrefix(content, text.BOM), otherEncoding: !utf8.ValidString(content)}
}

func marksOf(buffer *text.File) marks {
	return marks{hasBOM: buffer.HiddenBOM, otherEncoding: buffer.Transcoded}
}

// withMarks gives a buffer some marks. A byte order mark that the editor shows is the editor's to change.
func withMarks(file *text.File, saved marks) *text.File {
	marked := &text.File{Path: file.Path, Text: file.Text, HiddenBOM: file.HiddenBOM, Transcoded: saved.otherEncoding}
	switch bare, hasBOM := strings.CutPrefix(file.Text, text.BOM); {
	case saved.hasBOM && !hasBOM:
		marked.Text, marked.HiddenBOM = text.BOM+bare, true
	case !saved.hasBOM && file.HiddenBOM:
		marked.Text, marked.HiddenBOM = bare, false
	}
	if marksOf(marked) == marksOf(file) {
		return file
	}
	return marked
}

// followMarks updates the buffers whose files have been written. It needs w.mu held.
func (w *Workspace) followMarks(reports []report) {
	for key, buffer := range w.Snapshot().Open {
		if !slices.ContainsFunc(reports, func(each report) bool { return each.key == key }) {
			continue
		}
		if file := withMarks(buffer.File, marksOnDisk(key)); file != buffer.File {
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
