package workspace

import (
	"path"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// ProjectFor is the folder under which a new asset goes, for someone working in a given one. In a root, or in one
// of a root's assets, it is that root's project. For DeepSeek Harness it is always the repository's top.
func ProjectFor(folder string, target *host.Host) string {
	repository := repositoryOf(folder)
	if repository != "" && target.Reach == host.TopOnly {
		return repository
	}
	entry := ""
	for ancestor := range pathkey.Ancestors(folder) {
		if ancestor == repository {
			break
		}
		// A folder that only lies below one called skills is in no root.
		if project, isRoot := projectOfRoot(ancestor); isRoot && (entry == "" || isAssetFolder(entry)) {
			return project
		}
		entry = ancestor
	}
	return folder
}

// Expects reports whether someone working in a folder would look for a new asset at a path: in that folder, in its
// repository, or beside the asset that they are in.
func Expects(folder, asset string) bool {
	_, isBelow := pathkey.Within(folder, asset)
	_, isBeside := pathkey.Within(path.Dir(asset), folder)
	return isBelow || isBeside || repositoryOf(folder) != ""
}

func repositoryOf(folder string) string {
	for ancestor := range pathkey.Ancestors(folder) {
		if Exists(path.Join(ancestor, ".git")) {
			return ancestor
		}
	}
	return ""
}

func projectOfRoot(folder string) (project string, isRoot bool) {
	if path.Base(folder) == "plugins" {
		return path.Dir(folder), true
	}
	if roots := host.RootsAt(folder); len(roots) > 0 {
		return roots[0].Project, true
	}
	return "", false
}

func isAssetFolder(folder string) bool {
	mainFiles := []string{vocab.SkillFile, vocab.PluginFile, vocab.TokensFile, vocab.ProseFile}
	return slices.ContainsFunc(mainFiles, func(name string) bool { return Exists(path.Join(folder, name)) })
}
