package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"od-lsp/core/ignore"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// ignoresIn gives the rules for a folder's entries, from those for the folder itself.
func ignoresIn(folder string, items index.Listing, above ignore.Rules) ignore.Rules {
	rules := above
	if items.Has(".git") {
		// The rules of one repository do not reach into another.
		rules = repositoryIgnores(folder)
	}
	if items.Has(".gitignore") {
		rules = rules.With(folder, readGitFile(folder, ".gitignore"))
	}
	return rules
}

// inheritedIgnores reads the rules above a target, unless they would hide the target itself.
func (s *scan) inheritedIgnores(target string) ignore.Rules {
	repository := s.repository(target)
	if repository == "" || repository == target {
		return ignore.Rules{}
	}
	above := slices.Collect(pathkey.Ancestors(path.Dir(target)))
	above = above[:slices.Index(above, repository)+1]
	rules := repositoryIgnores(repository)
	for _, folder := range slices.Backward(above) {
		rules = rules.With(folder, readGitFile(folder, ".gitignore"))
	}
	if rules.Ignores(target, true) {
		return ignore.Rules{}
	}
	return rules
}

// repositoryIgnores reads .git/info/exclude, which every .gitignore overrules.
func repositoryIgnores(repository string) ignore.Rules {
	gitFolder := path.Join(repository, ".git")
	// In a submodule or a linked worktree, .git is a file that says where the folder is.
	if pointer, found := strings.CutPrefix(readGitFile(repository, ".git"), "gitdir:"); found {
		gitFolder = followGitPointer(repository, pointer)
		// Linked worktrees share the main one's file.
		gitFolder = followGitPointer(gitFolder, readGitFile(gitFolder, "commondir"))
	}
	return ignore.Rules{}.With(repository, readGitFile(gitFolder, "info/exclude"))
}

// followGitPointer resolves a path that Git wrote into a file of a folder.
func followGitPointer(folder, pointer string) string {
	pointer = strings.TrimSpace(pointer)
	if filepath.IsAbs(pointer) {
		return filepath.ToSlash(pointer)
	}
	return path.Join(folder, pointer)
}

// readGitFile is empty for a file that cannot be read: Git also goes on without it.
func readGitFile(folder, name string) string {
	content, _ := readFile(path.Join(folder, name))
	return content
}
