package vfs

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
	gitFolder  = ".git"
	ignoreFile = ".gitignore"
)

// IsIgnored reports whether Git would ignore a path. One that does not exist is tried as a file and as a folder.
func (r *Recorder) IsIgnored(key string) bool {
	rules, info := r.ignoresAbove(key), r.Stat(key)
	isFolder := info.IsFolder && info.LinkTarget == ""
	return rules.Ignores(key, isFolder) || !info.Exists && rules.Ignores(key, true)
}

// InheritedIgnores gives the rules with which a walk of a folder starts. They are none if Git ignores the folder
// itself, since whoever names such a folder wants to see into it.
func (r *Recorder) InheritedIgnores(folder string) ignore.Rules {
	if r.Exists(pathkey.Child(folder, gitFolder)) {
		return ignore.Rules{}
	}
	rules := r.ignoresAbove(folder)
	if rules.Ignores(folder, true) {
		return ignore.Rules{}
	}
	return rules
}

// ignoresAbove reads the ignore files from the top of a path's repository down to the path's parent.
func (r *Recorder) ignoresAbove(key string) ignore.Rules {
	above := slices.Collect(pathkey.Ancestors(pathkey.Parent(key)))
	top := slices.IndexFunc(above, func(folder string) bool { return r.Exists(pathkey.Child(folder, gitFolder)) })
	if top < 0 {
		return ignore.Rules{}
	}
	rules := r.RepositoryIgnores(above[top])
	for _, folder := range slices.Backward(above[:top+1]) {
		rules = r.withIgnoreFile(rules, folder, pathkey.Child(folder, ignoreFile))
	}
	return rules
}

// IgnoresIn gives the rules for a folder's items, from those for the folder itself.
func (r *Recorder) IgnoresIn(folder string, items index.Listing, above ignore.Rules) ignore.Rules {
	rules := above
	if items.Has(gitFolder) {
		// The rules of one repository do not reach into another.
		rules = r.RepositoryIgnores(folder)
	}
	if items.Has(ignoreFile) {
		rules = r.withIgnoreFile(rules, folder, pathkey.Child(folder, ignoreFile))
	}
	return rules
}

// RepositoryIgnores reads .git/info/exclude, which every .gitignore overrules.
func (r *Recorder) RepositoryIgnores(repository string) ignore.Rules {
	store := pathkey.Child(repository, gitFolder)
	// In a submodule or a linked worktree, .git is a file that says where the folder is.
	if !r.Stat(store).IsFolder {
		store = followGitPointer(repository, strings.TrimPrefix(r.savedText(store), "gitdir:"))
		// Linked worktrees share the main one's file.
		store = followGitPointer(store, r.savedText(path.Join(store, "commondir")))
	}
	return r.withIgnoreFile(ignore.Rules{}, repository, path.Join(store, "info/exclude"))
}

// followGitPointer resolves a path that Git wrote into a file of a folder.
func followGitPointer(folder, pointer string) string {
	pointer = strings.TrimSpace(pointer)
	if filepath.IsAbs(pointer) {
		return Key(pointer)
	}
	return path.Join(folder, pointer)
}

// savedText is empty for a file that cannot be read: Git also goes on without it.
func (r *Recorder) savedText(key string) string {
	if file := r.ReadSaved(key); file != nil {
		return file.Text
	}
	return ""
}

// compiledIgnores is the result of stacking an ignore file's text on some rules.
type compiledIgnores struct {
	above, rules ignore.Rules
	folder, text string
}

// withIgnoreFile compiles a file only when it has changed, since rules ask about ignored paths on every keystroke.
func (r *Recorder) withIgnoreFile(above ignore.Rules, folder, key string) ignore.Rules {
	content := r.savedText(key)
	if content == "" {
		return above
	}
	cached, _ := r.fs.ignoreFiles.Load(key)
	if last, found := cached.(compiledIgnores); found && last.text == content && last.folder == folder {
		if last.above.Is(above) {
			return last.rules
		}
	}
	rules := above.With(folder, content)
	r.fs.ignoreFiles.Store(key, compiledIgnores{above, rules, folder, content})
	return rules
}
