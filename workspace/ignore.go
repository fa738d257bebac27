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

// The names by which Git says what to ignore.
const (
	gitFolder   = ".git"
	ignoreFile  = ".gitignore"
	excludeFile = "exclude"
)

// ignoresIn gives the rules for a folder's entries, from those for the folder itself.
func (d *disk) ignoresIn(folder string, items index.Listing, above ignore.Rules) ignore.Rules {
	rules := above
	if items.Has(gitFolder) {
		// The rules of one repository do not reach into another.
		rules = d.repositoryIgnores(folder)
	}
	if items.Has(ignoreFile) {
		rules = rules.With(folder, d.readGitFile(folder, ignoreFile))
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
	rules := s.disk.repositoryIgnores(repository)
	for _, folder := range slices.Backward(above) {
		rules = rules.With(folder, s.disk.readGitFile(folder, ignoreFile))
	}
	if rules.Ignores(target, true) {
		return ignore.Rules{}
	}
	return rules
}

// repositoryIgnores reads .git/info/exclude, which every .gitignore overrules.
func (d *disk) repositoryIgnores(repository string) ignore.Rules {
	store := path.Join(repository, gitFolder)
	// In a submodule or a linked worktree, .git is a file that says where the folder is.
	if !IsFolder(store) {
		pointer := strings.TrimPrefix(d.readGitFile(repository, gitFolder), "gitdir:")
		store = followGitPointer(repository, pointer)
		// Linked worktrees share the main one's file.
		store = followGitPointer(store, d.readGitFile(store, "commondir"))
	}
	return ignore.Rules{}.With(repository, d.readGitFile(store, "info/"+excludeFile))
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
func (d *disk) readGitFile(folder, name string) string {
	if file := d.setting(path.Join(folder, name)); file != nil {
		return file.Text
	}
	return ""
}
