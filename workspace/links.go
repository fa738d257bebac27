package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"od-lsp/core/pathkey"
)

// destination is what a path leads to.
type destination struct {
	target string
	// isLink is about the path's last name only.
	isLink, exists, isFolder bool
	// size is that of a file.
	size int64
}

func resolve(key string) destination {
	to := destination{target: RealPath(key)}
	info, err := os.Lstat(nativePath(key))
	if err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a junction is irregular
		to.isLink = true
		info, err = os.Stat(nativePath(key))
	}
	if err == nil {
		to.exists, to.isFolder = true, info.IsDir()
	}
	if to.exists && !to.isFolder {
		to.size = info.Size()
	}
	return to
}

// maxDetours ends a circle of links.
const maxDetours = 16

// detoursOf lists what a path becomes after each link on its way, whether or not anything is there.
func detoursOf(key string) []string {
	var detours []string
	for range maxDetours {
		next, isLinked := pastFirstLink(key)
		if !isLinked {
			break
		}
		detours, key = append(detours, next), next
	}
	return detours
}

// pastFirstLink replaces the outermost link in a path by what it points to.
func pastFirstLink(key string) (next string, isLinked bool) {
	for ancestor := range pathkey.Ancestors(key) {
		written, err := os.Readlink(nativePath(ancestor))
		if err != nil {
			continue
		}
		target := path.Join(pathkey.Parent(ancestor), filepath.ToSlash(written))
		if filepath.IsAbs(written) {
			target = Key(written)
		}
		next, isLinked = target+strings.TrimPrefix(key, ancestor), true
	}
	return next, isLinked
}
