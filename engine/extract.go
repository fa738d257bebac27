package engine

import (
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/ide"
)

// ExtractSection gives the change that moves the section at a cursor into a file of its own, and that file's path in
// the skill. The change is empty if there is no such section, or if it cannot be made safely.
func (l *Live) ExtractSection(v index.View, offset int) (string, text.Change) {
	relative, change := ide.ExtractSection(v, offset)
	if change.IsEmpty() {
		return "", change
	}
	change, err := l.session(v.Snapshot, v.Asset).applyOne(plan{Change: change})
	if err != nil {
		return "", text.Change{}
	}
	return relative, change
}
