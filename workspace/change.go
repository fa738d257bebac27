package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"od-lsp/core/host"
	"od-lsp/core/text"
)

// WriteError names the path at which a change stopped.
type WriteError struct {
	Key string
	Err error
}

func (e *WriteError) Error() string { return e.Key + ": " + e.Err.Error() }

// Write puts a change on disk, and lists the paths that it wrote. It stops at the first failure, with a WriteError.
// Text comes first and moves later, so that after a failure everything is still found under its old name.
func Write(change text.Change, allowed []string) (written []string, err error) {
	release := holdInterrupts()
	defer release()
	step := func(key string, write func() error) {
		if err != nil {
			return
		}
		if failure := write(); failure != nil {
			err = &WriteError{key, failure}
			return
		}
		written = append(written, key)
	}
	for _, file := range change.Creates {
		step(file.Path, func() error { return Create(file, allowed) })
	}
	for _, edits := range text.EditsByFile(change.Edits) {
		file := edits[0].File
		step(file.Path, func() error { return Rewrite(file, text.Apply(file.Text, edits), allowed) })
	}
	for _, move := range change.Moves {
		step(move.From, func() error { return Move(move, allowed) })
	}
	for _, link := range change.Links {
		step(link.Path, func() error { return makeLink(link, allowed) })
	}
	for _, each := range change.Copies {
		step(each.To, func() error { return copyFile(each, allowed) })
	}
	for _, file := range change.Deletes {
		step(file.Path, func() error { return remove(file, allowed) })
	}
	return written, err
}

func copyFile(each text.Copy, allowed []string) error {
	if err := CheckWritable(each.To, allowed); err != nil {
		return err
	}
	content, err := os.ReadFile(nativePath(each.From))
	if err != nil {
		return err
	}
	if Exists(each.To) {
		return WriteAtomically(each.To, string(content))
	}
	info, err := os.Stat(nativePath(each.From))
	if err != nil {
		return err
	}
	mode := info.Mode().Perm() | 0o200
	if err := createWithMode(&text.File{Path: each.To, Text: string(content)}, mode, allowed); err != nil {
		return err
	}
	return os.Chmod(nativePath(each.To), mode) // the umask may have taken bits away
}

// HasPlainMode reports whether a file is like a new one: everyone may read it, and its owner may not run it.
func HasPlainMode(key string) bool {
	info, err := os.Stat(nativePath(key))
	return err == nil && info.Mode().Perm()&0o544 == 0o444
}

// remove deletes a file, unless it has changed since it was read.
func remove(file *text.File, allowed []string) error {
	if _, err := confined(file.Path, allowed); err != nil {
		return err
	}
	current, err := Read(file.Path)
	if err != nil {
		return err
	}
	if current.Text != file.Text {
		return ErrChanged
	}
	return retryWhileHeld(func() error { return os.Remove(nativePath(file.Path)) })
}

// LinkTarget is what a symbolic link holds. It is empty for any other path.
func LinkTarget(key string) string {
	target, _ := os.Readlink(nativePath(key))
	return filepath.ToSlash(target)
}

// makeLink replaces nothing but the link that it is told of, and that only once the new one exists.
func makeLink(link text.Link, allowed []string) error {
	if _, err := confined(path.Dir(link.Path), allowed); err != nil {
		return err
	}
	name, target := nativePath(link.Path), filepath.FromSlash(link.Target)
	if link.OldPath == "" {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		return os.Symlink(target, name)
	}
	if LinkTarget(link.OldPath) != link.OldTarget {
		return ErrChanged
	}
	if link.OldPath != link.Path {
		if err := os.Symlink(target, name); err != nil {
			return err
		}
		return os.Remove(nativePath(link.OldPath))
	}
	temporary := filepath.Join(filepath.Dir(name), fmt.Sprintf(".od-lsp-%d", os.Getpid()))
	if err := os.Symlink(target, temporary); err != nil {
		return err
	}
	if err := rename(temporary, name); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

// Setup is the machine as a host that starts in a folder sees it now. Read gives each of its files, or nil.
func (e Environment) Setup(folder string, read func(key string) *text.File) host.Setup {
	names := func(parent string) []string {
		found, _ := fs.Glob(os.DirFS(nativePath(parent)), "*") // the pattern is sound
		return found
	}
	return host.Setup{
		Home: e.Home, Folder: folder, Repository: Repository(folder), Getenv: e.Getenv, Resolve: e.expand,
		Configured: func(string) []string { return nil }, Read: read, Names: names,
	}
}

// IsWithin reports whether a path really lies in one of some folders, whatever links lead to it.
func IsWithin(key string, folders []string) bool {
	_, err := confined(key, folders)
	return err == nil
}

// IsAbsolute reports whether a path as a user wrote it is absolute on this system.
func IsAbsolute(written string) bool { return filepath.IsAbs(written) }

// Environment is the one that the workspace was made for.
func (w *Workspace) Environment() Environment { return w.env }
