package engine

import (
	"od-lsp/core/index"
	"od-lsp/core/text"
)

// Sync is a sync for an editor to apply. It covers the fixture and the derived files, and leaves the prose.
// The change is empty for an asset that is no design system, or cannot be synced.
func (l *Live) Sync(v index.View) text.Change {
	if v.Asset.Design == nil || canSync(v.Asset, SyncOptions{}) != nil {
		return text.Change{}
	}
	wanted := plan{Change: text.Change{Edits: v.Asset.Design.Sync().Edits}}
	change, _ := l.session(v.Snapshot, v.Asset).applyOne(wanted) // the action is then not offered
	return change
}
