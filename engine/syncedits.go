package engine

import (
	"od-lsp/core/index"
	"od-lsp/core/text"
)

// SyncEdits is a sync for an editor to apply. It covers the fixture and the derived files, and leaves the prose.
// There are no edits for an asset that is no design system, or cannot be synced.
func SyncEdits(asset *index.Asset) []text.Edit {
	if asset.Design == nil || canSync(asset, SyncOptions{}) != nil {
		return nil
	}
	return asset.Design.Sync().Edits
}
