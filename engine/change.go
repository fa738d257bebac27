package engine

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// Change is everything that one fix does. Edits name files as they are before the moves.
type Change struct {
	// Edits do not overlap, and are in order within a file.
	Edits   []Edit    `json:"edits"`
	Creates []NewFile `json:"creates,omitempty"`
	Moves   []Move    `json:"moves,omitempty"`
	Copies  []Move    `json:"copies,omitempty"`
	Links   []Link    `json:"links,omitempty"`
	Deletes []string  `json:"deletes,omitempty"`
}

// Edit replaces a range with new text.
type Edit struct {
	Location
	NewText string `json:"newText"`
	// RemovesMark says that the file's byte order mark goes too. No range can cover one.
	RemovesMark bool `json:"removesByteOrderMark,omitempty"`
}

// NewFile is a file that a fix creates.
type NewFile struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Move renames a file or a folder. Among Copies it leaves the first one where it is.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Link makes a symbolic link.
type Link struct {
	Path   string `json:"path"`
	Target string `json:"target"`
	// Replaces is the path of the link that goes, which may be the same.
	Replaces string `json:"replaces,omitempty"`
}

func renderChange(change text.Change, dir string) *Change {
	rendered := &Change{Edits: []Edit{}}
	for _, edits := range text.EditsByFile(change.Edits) {
		slices.SortStableFunc(edits, func(a, b text.Edit) int {
			return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
		})
		for _, edit := range edits {
			rendered.Edits = append(rendered.Edits, renderEdit(edit, dir))
		}
	}
	for _, file := range change.Creates {
		rendered.Creates = append(rendered.Creates, NewFile{pathkey.Relative(dir, file.Path), file.Text})
	}
	for _, move := range change.Moves {
		rendered.Moves = append(rendered.Moves, Move{pathkey.Relative(dir, move.From), pathkey.Relative(dir, move.To)})
	}
	for _, each := range change.Copies {
		copied := Move{pathkey.Relative(dir, each.From), pathkey.Relative(dir, each.To)}
		rendered.Copies = append(rendered.Copies, copied)
	}
	for _, link := range change.Links {
		shown := Link{Path: pathkey.Relative(dir, link.Path), Target: link.Target}
		if link.OldPath != "" {
			shown.Replaces = pathkey.Relative(dir, link.OldPath)
		}
		rendered.Links = append(rendered.Links, shown)
	}
	for _, file := range change.Deletes {
		rendered.Deletes = append(rendered.Deletes, pathkey.Relative(dir, file.Path))
	}
	return rendered
}

func renderEdit(edit text.Edit, dir string) Edit {
	edit = narrowedIfLong(edit)
	rendered := Edit{Location: locate(edit.Place, dir), NewText: strings.Clone(edit.New)}
	if edit.File.HiddenBOM && edit.Span.Start == 0 && edit.Span.Len() > 0 {
		var keepsMark bool
		rendered.NewText, keepsMark = strings.CutPrefix(rendered.NewText, text.BOM)
		rendered.RemovesMark = !keepsMark
	}
	return rendered
}

// narrowedIfLong spares the reader a whole rewritten file, and leaves a word's edit as a word.
func narrowedIfLong(edit text.Edit) text.Edit {
	if strings.Contains(edit.Text(), "\n") {
		return edit.Smallest()
	}
	return edit
}
