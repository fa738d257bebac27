package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// ErrChanged says that a file is no longer as it was read.
var ErrChanged = errors.New("it changed since it was read")

// Rewrite replaces a file's content, unless it has changed since it was read.
// Through a symbolic link, it writes only to a file under one of the allowed folders.
func Rewrite(file *text.File, content string, allowed []string) error {
	target, err := confined(file.Path, allowed)
	if err != nil {
		return err
	}
	switch current, err := readFile(target); {
	case err != nil:
		return err
	case current == content:
		return nil // already fixed under another of its names
	case current != file.Text:
		return ErrChanged
	}
	if info, err := os.Stat(nativePath(target)); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return WriteAtomically(target, content)
}

func confined(key string, allowed []string) (string, error) {
	target := RealPath(key)
	if !slices.ContainsFunc(allowed, func(folder string) bool {
		_, inside := pathkey.Within(RealPath(folder), target)
		return inside
	}) {
		return "", fmt.Errorf("it leads out of the workspace, to %s", target)
	}
	return target, nil
}

// WriteAtomically writes beside a file and renames over it, so that no failure leaves it partly written. It keeps the mode.
func WriteAtomically(key, content string) (err error) {
	name, mode := nativePath(RealPath(key)), fs.FileMode(0o644)
	if info, err := os.Stat(name); err == nil {
		if !info.Mode().IsRegular() {
			return errors.New("it is not a regular file")
		}
		mode = info.Mode().Perm()
	}
	temporary, err := os.CreateTemp(filepath.Dir(name), ".od-lsp-*")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.Remove(temporary.Name()))
		}
	}()
	_, err = temporary.WriteString(content)
	if err = errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}

// Create writes a new file and the folders above it. It never overwrites.
func Create(file *text.File, allowed []string) error {
	target, err := confined(file.Path, allowed)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(nativePath(path.Dir(target)), 0o777); err != nil {
		return err
	}
	created, err := os.OpenFile(nativePath(target), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = created.WriteString(file.Text)
	return errors.Join(err, created.Close())
}

// Move renames a file or a folder. It never overwrites.
func Move(move text.Move, allowed []string) error {
	for _, key := range []string{move.From, move.To} {
		if _, err := confined(path.Dir(key), allowed); err != nil {
			return err
		}
	}
	from, err := os.Lstat(nativePath(move.From))
	if err != nil {
		return err
	}
	// On a disk that ignores case, skill.md and SKILL.md are one file.
	if to, err := os.Lstat(nativePath(move.To)); err == nil && !os.SameFile(from, to) {
		return fs.ErrExist
	}
	if err := os.MkdirAll(nativePath(path.Dir(move.To)), 0o777); err != nil {
		return err
	}
	return os.Rename(nativePath(move.From), nativePath(move.To))
}

// Exists reports whether anything is at a path.
func Exists(key string) bool {
	_, err := os.Lstat(nativePath(key))
	return err == nil
}

// Read gives a file that a user named, within the usual limits.
func Read(key string) (*text.File, error) { return readSource(key, nil, nil, true) }

// ProjectFor is the folder under which a new asset goes, for someone working in
// a given one. From inside a root it is that root's project, and for DeepSeek
// Harness it is always the repository's top.
func ProjectFor(folder string, host vocab.Host) string {
	project := folder
	for ancestor := range pathkey.Ancestors(folder) {
		if Exists(path.Join(ancestor, ".git")) {
			if host == vocab.DSH {
				return ancestor
			}
			return project
		}
		if root, isRoot := index.ConventionalRoot(ancestor); isRoot && project == folder {
			project = root.Project
		} else if path.Base(ancestor) == "plugins" && project == folder {
			project = path.Dir(ancestor)
		}
	}
	return project
}
