package vfs

import (
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/text/unicode/norm"

	"od-lsp/core/text"
)

// Key is the form in which the rest of the program holds a path: absolute, with forward slashes.
func Key(native string) string {
	if absolute, err := filepath.Abs(native); err == nil {
		native = absolute
	}
	if runtime.GOOS == "windows" {
		return WindowsKey(native)
	}
	return native
}

// WindowsKey is Key for an absolute Windows path. Editors differ on the case of
// a drive letter, so it is lowered. A share keeps its leading backslashes,
// which cleaning a path would otherwise merge.
func WindowsKey(native string) string {
	slashed := strings.ReplaceAll(native, `\`, "/")
	if share, found := strings.CutPrefix(slashed, "//"); found {
		return `\\` + path.Clean(share)
	}
	if len(slashed) >= 2 && slashed[1] == ':' {
		slashed = strings.ToLower(slashed[:1]) + slashed[1:]
	}
	return path.Clean(slashed)
}

// NativePath is the path that the system takes for a key.
func NativePath(key string) string {
	if len(key) == 2 && key[1] == ':' {
		key += "/" // a bare drive would mean its working directory
	}
	return filepath.FromSlash(key)
}

// RealPath resolves the symbolic links in a key, as far as the path exists.
func RealPath(key string) string {
	if resolved, err := filepath.EvalSymlinks(NativePath(key)); err == nil {
		return Key(resolved)
	}
	if parent := path.Dir(key); parent != key && parent != "." {
		return path.Join(RealPath(parent), path.Base(key))
	}
	return key
}

// SameName reports whether some disk takes two names for one file. Those of Windows and macOS ignore case, and those
// of macOS also whether an accent is part of its letter or follows it.
func SameName(one, other string) bool {
	if text.IsASCII(one) && text.IsASCII(other) {
		return strings.EqualFold(one, other)
	}
	return strings.EqualFold(norm.NFC.String(one), norm.NFC.String(other))
}
