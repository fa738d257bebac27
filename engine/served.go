package engine

import (
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/kinds"
	"od-lsp/workspace"
)

// Serves reports whether a server, started on a folder, would take a file for part of an asset. The file need not
// exist yet. Only its surroundings are read, so an editor can ask whenever it opens one.
func Serves(env workspace.Environment, folder, key string) bool {
	w := openAlone(env, folder, key)
	if slices.ContainsFunc(w.Snapshot().Readers(key), isGenuine) {
		return true
	}
	// A marketplace or a manifest may lie at the top of a repository, and does not own all that is below it.
	owner := w.Enclosing(key)
	return owner != nil && slices.ContainsFunc(owner.Roles, ownsFolder)
}

// CertainHosts lists the ids of the hosts that are sure to read a file. It is nil for a file that is not checked.
func CertainHosts(env workspace.Environment, folder, key string) []string {
	asset, _ := openAlone(env, folder, key).Snapshot().Find(key)
	if asset == nil || len(asset.Roles) == 0 {
		return nil
	}
	ids := []string{}
	for _, target := range asset.Targets() {
		if target.Certain && !slices.Contains(ids, target.Host.ID) {
			ids = append(ids, target.Host.ID)
		}
	}
	return ids
}

// openAlone loads the asset of one file, as a server does before its first scan.
func openAlone(env workspace.Environment, folder, key string) *workspace.Workspace {
	content := ""
	if file, err := workspace.Read(key); err == nil {
		content = file.Text
	}
	w := workspace.New(env, kinds.Loaders(), kinds.RuleSummaries())
	w.SetTargets([]string{folder})
	w.Open(key, content, 0)
	return w
}

// HoldsAssets reports whether a server would have anything to report on in the project.
func (p *Project) HoldsAssets() bool {
	return slices.ContainsFunc(p.reportedSummaries(), func(each *index.Summary) bool { return isGenuine(each.Load()) })
}

// isGenuine is false for a folder that was read only because its files are named like an asset's.
func isGenuine(asset *index.Asset) bool { return len(asset.Roles) > 0 || asset.IsFile() }

// ownsFolder reports whether every file below an asset is its side file, as with the kinds that others can name.
func ownsFolder(role index.Role) bool { return role.Kind.Ref != vocab.NoRef }
