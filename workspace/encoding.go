package workspace

import (
	"errors"
	"path"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

// Editors hide how a file is saved: they drop a byte order mark and decode other encodings on reading, and put both
// back on saving. The host will meet them, so a buffer carries the encoding of its file on disk.

// encoding is how a file is saved.
type encoding struct{ hasBOM, isNotUTF8 bool }

func (w *Workspace) encodingOnDisk(key string) encoding {
	saved := w.fs.Record().ReadSaved(key)
	if saved == nil {
		return encoding{}
	}
	return encoding{hasBOM: saved.HiddenBOM, isNotUTF8: !saved.IsUTF8()}
}

func encodingOf(buffer *text.File) encoding {
	return encoding{hasBOM: buffer.HiddenBOM, isNotUTF8: buffer.Transcoded}
}

// withEncoding gives a buffer an encoding. A byte order mark that the editor shows is the editor's to change.
func withEncoding(file *text.File, saved encoding) *text.File {
	encoded := &text.File{Path: file.Path, Text: file.Text, HiddenBOM: file.HiddenBOM, Transcoded: saved.isNotUTF8}
	switch bare, hasBOM := strings.CutPrefix(file.Text, text.BOM); {
	case saved.hasBOM && !hasBOM:
		encoded.Text, encoded.HiddenBOM = text.BOM+bare, true
	case !saved.hasBOM && file.HiddenBOM:
		encoded.Text, encoded.HiddenBOM = bare, false
	}
	if encodingOf(encoded) == encodingOf(file) {
		return file
	}
	return encoded
}

// followEncodings updates the buffers whose files have been saved in another way.
func (w *Workspace) followEncodings() {
	for key := range w.Snapshot().Open {
		saved := w.encodingOnDisk(key)
		w.mu.Lock()
		if buffer, isOpen := w.Snapshot().Open[key]; isOpen {
			if file := withEncoding(buffer.File, saved); file != buffer.File {
				w.setBuffer(key, index.Buffer{File: file, Version: buffer.Version})
			}
		}
		w.mu.Unlock()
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
