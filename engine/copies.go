package engine

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/text"
	"od-lsp/workspace"
)

// copyAsText turns each copy of a text file into an edit or a new file, which can be proven, shown and handed to an
// editor. What stays a copy is binary, or a new file that has to be executable or private.
func (s *editSession) copyAsText(change *text.Change) {
	isText := func(file *text.File) bool {
		return file != nil && file.IsUTF8() && !strings.Contains(file.Text, "\x00")
	}
	var left []text.Copy
	for _, each := range change.Copies {
		change.Edits = slices.DeleteFunc(change.Edits, func(edit text.Edit) bool { return edit.File.Path == each.To })
		from, to := s.read(each.From), s.read(each.To)
		switch {
		case isText(from) && isText(to):
			change.Edits = append(change.Edits, to.Whole().Replace(from.Text).Smallest())
		case isText(from) && !workspace.Exists(each.To) && workspace.HasPlainMode(each.From):
			change.Creates = append(change.Creates, &text.File{Path: each.To, Text: from.Text})
		default:
			left = append(left, each)
		}
	}
	change.Copies = left
}

// checkSources keeps a link from bringing a file from elsewhere, which may be private, into a folder that is shared.
func (s *editSession) checkSources(copies []text.Copy) error {
	for _, each := range copies {
		allowed := slices.Clone(s.folders)
		if repository := workspace.Repository(each.To); repository != "" && !s.confined {
			allowed = append(allowed, repository)
		}
		if !workspace.IsWithin(each.From, allowed) {
			return fmt.Errorf("%s leads out of the workspace, so it is not copied", s.shown(each.From))
		}
	}
	return nil
}
