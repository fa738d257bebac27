// Package pathkey relates keys: paths that are absolute and use forward slashes
// on every system. It never touches the disk.
package pathkey

import (
	"iter"
	"path"
	"strings"

	"od-lsp/core/english"
)

// Within gives a path relative to a folder, if it is that folder or lies under it.
func Within(folder, target string) (string, bool) {
	if folder == target {
		return ".", true
	}
	folder = strings.TrimSuffix(folder, "/")
	if len(target) > len(folder) && target[len(folder)] == '/' && strings.HasPrefix(target, folder) {
		return target[len(folder)+1:], true
	}
	return "", false
}

// Parent is path.Dir for a key, which needs no cleaning.
func Parent(key string) string {
	if slash := strings.LastIndexByte(key, '/'); slash > 0 {
		return key[:slash]
	}
	return path.Dir(key)
}

// Child is path.Join for a key and one name in that folder.
func Child(folder, name string) string { return strings.TrimSuffix(folder, "/") + "/" + name }

// Ancestors yields a folder and each one above it, nearest first.
func Ancestors(folder string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(folder) {
			parent := Parent(folder)
			if parent == folder || parent == "." {
				return
			}
			folder = parent
		}
	}
}

// Relative is the path that leads from a folder to a target. On another drive it is the target itself.
func Relative(folder, target string) string {
	up := ""
	for ancestor := range Ancestors(folder) {
		if relative, inside := Within(ancestor, target); inside {
			return path.Join(up, relative)
		}
		up += "../"
	}
	return target
}

// Shown is a path for a message: relative to a folder if it lies there, else whole.
func Shown(folder, target string) string {
	if relative, inside := Within(folder, target); inside && folder != "" {
		target = relative
	}
	return english.Printable(target)
}
