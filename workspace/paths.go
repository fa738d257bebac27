package workspace

import (
	"os"

	"od-lsp/vfs"
)

// Key is the form in which the rest of the program holds a path: absolute, with forward slashes.
func Key(native string) string { return vfs.Key(native) }

// RealPath resolves the symbolic links in a key, as far as the path exists.
func RealPath(key string) string { return vfs.RealPath(key) }

func nativePath(key string) string { return vfs.NativePath(key) }

// IsFolder reports whether a path leads to a folder.
func IsFolder(key string) bool {
	info, err := os.Stat(nativePath(key))
	return err == nil && info.IsDir()
}
