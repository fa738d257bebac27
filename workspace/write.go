package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/vfs"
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
	switch current, err := Read(target); {
	case err != nil:
		return err
	case current.Text == content:
		return nil // already fixed under another of its names
	case current.Text != file.Text:
		return ErrChanged
	}
	if err := CheckWritable(target, allowed); err != nil {
		return err
	}
	return WriteAtomically(target, content)
}

// CheckWritable says why Rewrite would refuse a file, whatever it holds.
func CheckWritable(key string, allowed []string) error {
	target, err := confined(key, allowed)
	if err != nil {
		return err
	}
	if info, err := os.Stat(nativePath(target)); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return nil
}

func confined(key string, allowed []string) (string, error) {
	target := RealPath(key)
	for _, folder := range allowed {
		if _, inside := pathkey.Within(RealPath(folder), target); inside {
			return target, nil
		}
	}
	return "", fmt.Errorf("it leads out of the workspace, to %s", target)
}

// Create writes a new file and the folders above it. It never overwrites.
func Create(file *text.File, allowed []string) error { return createWithMode(file, 0o666, allowed) }

func createWithMode(file *text.File, mode os.FileMode, allowed []string) error {
	target, err := confined(file.Path, allowed)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(nativePath(path.Dir(target)), 0o777); err != nil {
		return err
	}
	release := holdInterrupts()
	defer release()
	created, err := os.OpenFile(nativePath(target), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = created.WriteString(file.Text)
	err = errors.Join(err, created.Close())
	if err != nil {
		return errors.Join(err, os.Remove(created.Name()))
	}
	return nil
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
	return rename(nativePath(move.From), nativePath(move.To))
}

// Exists reports whether anything is at a path.
func Exists(key string) bool {
	_, err := os.Lstat(nativePath(key))
	return err == nil
}

// Read gives a file that a user named, within the usual limits.
func Read(key string) (*text.File, error) { return vfs.ReadFile(key) }
