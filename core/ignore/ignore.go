// Package ignore matches keys against the patterns of .gitignore, as Git does. It never reads the disk.
//
// The matching is github.com/git-pkgs/gitignore's, chosen by the test against `git check-ignore` beside this file.
package ignore

import (
	"slices"

	"github.com/git-pkgs/gitignore"

	"od-lsp/core/pathkey"
)

// Rules is a stack of ignore files. The zero value ignores nothing.
// It never changes, so the branches of a parallel walk can share it.
type Rules struct {
	// top is the folder of the first file. The matcher's paths are relative to it.
	top     string
	files   []file
	matcher *gitignore.Matcher
}

type file struct {
	// folder is relative to the top, and empty for the top itself.
	folder  string
	content []byte
}

// With stacks the text of a folder's ignore file on the rules, where it overrules them.
// The folder must be that of the first file, or lie below it.
func (r Rules) With(folder, content string) Rules {
	if content == "" {
		return r
	}
	if r.top == "" {
		r.top = folder
	}
	relative, _ := pathkey.Within(r.top, folder)
	if relative == "." {
		relative = ""
	}
	r.files = append(slices.Clip(r.files), file{relative, []byte(content)})
	// One matcher holds all files, since a deeper one can bring back a folder that an earlier one hides.
	r.matcher = &gitignore.Matcher{}
	for _, each := range r.files {
		r.matcher.AddPatterns(each.content, each.folder)
	}
	return r
}

// Ignores reports whether Git would ignore a key, or a folder above it.
func (r Rules) Ignores(key string, isFolder bool) bool {
	if r.matcher == nil {
		return false
	}
	relative, inside := pathkey.Within(r.top, key)
	return inside && relative != "." && r.matcher.MatchPath(relative, isFolder)
}

// Is reports whether two values are copies of one. Rules that were compiled apart from the same text are not.
func (r Rules) Is(other Rules) bool { return r.matcher == other.matcher }
