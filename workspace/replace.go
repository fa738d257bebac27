package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// errOtherOwner says that a new file could not be given the owner of the one that it was to replace.
var errOtherOwner = errors.New("its owner cannot be kept")

// WriteAtomically gives a file new content, and keeps its mode, its owner and its hard links. It writes beside the
// file and renames over it, so that no failure leaves it partly written. Only where that would split a hard link or
// change the owner does it write into the file itself.
func WriteAtomically(key, content string) error {
	release := holdInterrupts()
	defer release()
	name := nativePath(RealPath(key))
	old, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return renameOver(name, content, nil)
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case hasOtherNames(name, old):
		return overwrite(name, content, old.Size())
	}
	err = renameOver(name, content, old)
	if errors.Is(err, errOtherOwner) {
		return overwrite(name, content, old.Size())
	}
	return err
}

// renameOver puts a new file in the place of an old one, which is nil if there is none.
func renameOver(name, content string, old fs.FileInfo) error {
	temporary, err := os.CreateTemp(filepath.Dir(name), ".od-lsp-*")
	if err != nil {
		return err
	}
	err = errors.Join(fill(temporary, content, old), temporary.Close())
	if err == nil {
		err = rename(temporary.Name(), name)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary.Name()))
	}
	return nil
}

func fill(file *os.File, content string, like fs.FileInfo) error {
	mode := fs.FileMode(0o644)
	if like != nil {
		mode = like.Mode().Perm()
		if copyOwner(file, like) != nil {
			return errOtherOwner
		}
	}
	_, err := file.WriteString(content)
	return errors.Join(err, file.Chmod(mode), file.Sync())
}

// overwrite writes into a file of some size. What lies beyond its end goes first, so that a full disk shows before
// any of the old text is touched.
func overwrite(name, content string, size int64) (err error) {
	var file *os.File
	err = retryWhileHeld(func() (err error) {
		file, err = os.OpenFile(name, os.O_WRONLY, 0)
		return err
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	overlap := min(size, int64(len(content)))
	if _, err := file.WriteAt([]byte(content[overlap:]), overlap); err != nil {
		return errors.Join(err, file.Truncate(size))
	}
	if _, err := file.WriteAt([]byte(content[:overlap]), 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(content))), file.Sync())
}
