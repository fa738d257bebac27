package engine

import (
	"slices"

	"od-lsp/core/text"
)

// FileChange is what a change would do to one file or link.
type FileChange struct {
	// From is empty for a new file, and To for a deleted one. They differ for a move, which leaves the text as it is.
	From, To      string
	Before, After string
	// IsLink says that Before and After are the targets of a symbolic link.
	IsLink bool
	// IsCopy says that To gets the bytes of From, which stays. Before and After are empty.
	IsCopy bool
}

// fileChanges shows some changes as one, file by file. Of two edits at one place it shows the first.
func fileChanges(name func(key string) string, changes ...text.Change) []FileChange {
	var all text.Change
	var byPath [][]text.Edit
	for _, change := range changes {
		all.Add(change)
		byPath = append(byPath, text.EditsByFile(change.Edits)...)
	}
	var shown []FileChange
	for _, edits := range mergeByRealFile(byPath, nil) {
		file := edits[0].File
		after := text.Apply(file.Text, edits)
		shown = append(shown, FileChange{From: name(file.Path), To: name(file.Path), Before: file.Text, After: after})
	}
	for _, file := range all.Creates {
		// Two assets may ask for the same craft file.
		if created := (FileChange{To: name(file.Path), After: file.Text}); !slices.Contains(shown, created) {
			shown = append(shown, created)
		}
	}
	for _, file := range all.Deletes {
		shown = append(shown, FileChange{From: name(file.Path), Before: file.Text})
	}
	for _, move := range all.Moves {
		shown = append(shown, FileChange{From: name(move.From), To: name(move.To)})
	}
	for _, each := range all.Copies {
		shown = append(shown, FileChange{From: name(each.From), To: name(each.To), IsCopy: true})
	}
	for _, link := range all.Links {
		relinked := FileChange{To: name(link.Path), Before: link.OldTarget, After: link.Target, IsLink: true}
		if link.OldPath != "" {
			relinked.From = name(link.OldPath)
		}
		shown = append(shown, relinked)
	}
	return shown
}
