package engine

import (
	"slices"

	"od-lsp/core/index"
	"od-lsp/kinds"
	"od-lsp/workspace"
)

// Serves reports whether a server, started on a folder, would take a file for part of an asset. The file need not
// exist yet. Only its surroundings are read, so an editor can ask whenever it opens one.
func Serves(env workspace.Environment, folder, key string) bool {
	content := ""
	if file, err := workspace.Read(key); err == nil {
		content = file.Text
	}
	w := workspace.New(env, kinds.RuleSummaries())
	w.SetTargets([]string{folder})
	w.Open(key, content, 0)
	if slices.ContainsFunc(w.Snapshot().Readers(key), isGenuine) {
		return true
	}
	// A marketplace or a manifest may lie at the top of a repository, and does not own all that is below it.
	owner := w.Enclosing(key)
	return owner != nil && (owner.Skill != nil || owner.Plugin != nil || owner.Design != nil)
}

// HoldsAssets reports whether a server would have anything to report on in the project.
func (p *Project) HoldsAssets() bool {
	return slices.ContainsFunc(p.reportedSummaries(), func(each *index.Summary) bool { return isGenuine(each.Load()) })
}

// isGenuine is false for a folder that was read only because its files are named like a design system's.
func isGenuine(asset *index.Asset) bool {
	if asset.Design != nil || len(asset.Documents) > 0 || len(asset.Unread) > 0 {
		return true
	}
	return !index.MayBeDesign(asset.Folder, asset.Placement, asset.Listing)
}
