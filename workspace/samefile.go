package workspace

import "os"

// SameFile reports whether two keys name one file, folder or link.
func SameFile(one, other string) bool {
	first, firstErr := os.Lstat(nativePath(one))
	second, secondErr := os.Lstat(nativePath(other))
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
