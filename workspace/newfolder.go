package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// CreateFolder writes a new folder with all of its files, or else leaves nothing of it behind. It never overwrites.
// Modes holds permissions by path in the folder. The owner may always write, since the folder is made to be edited.
func CreateFolder(folder string, files []*text.File, modes map[string]uint32, allowed []string) error {
	target, err := confined(folder, allowed)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(nativePath(path.Dir(target)), 0o777); err != nil {
		return err
	}
	release := holdInterrupts()
	defer release()
	created := newFolder{target, modes}
	if err := os.Mkdir(nativePath(target), created.modeOf(".", 0o777)); err != nil {
		return err
	}
	for _, file := range files {
		if err := created.write(pathkey.Relative(folder, file.Path), file.Text); err != nil {
			return errors.Join(err, os.RemoveAll(nativePath(target)))
		}
	}
	return nil
}

type newFolder struct {
	key   string
	modes map[string]uint32
}

func (f newFolder) modeOf(name string, usual fs.FileMode) fs.FileMode {
	if mode, found := f.modes[name]; found {
		return fs.FileMode(mode) | usual&0o700
	}
	return usual
}

// write gives a file its permissions as it is opened, so that a private one is never readable by others.
func (f newFolder) write(name, content string) error {
	if err := f.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	key := path.Join(f.key, name)
	file, err := os.OpenFile(nativePath(key), os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.modeOf(name, 0o666))
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

func (f newFolder) makeFolder(name string) error {
	if name == "." {
		return nil
	}
	if err := f.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	return os.MkdirAll(nativePath(path.Join(f.key, name)), f.modeOf(name, 0o777))
}
