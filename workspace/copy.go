package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path"

	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// Tree is the content of a folder, read so that it can be copied.
type Tree struct {
	// Files holds the bytes of each file by its path in the folder, and Executable says which can be run.
	Files      map[string]string
	Executable map[string]bool
	// Skipped lists what is no regular file of the folder, such as a link that leads out of it.
	Skipped []string
	// Secret lists the files that were not read because they usually hold passwords.
	Secret []string
}

// ReadTree reads a folder, without .git and node_modules. A link to a file inside the folder gives that file's content.
func ReadTree(folder string) (Tree, error) {
	folder = RealPath(folder)
	tree := Tree{Files: map[string]string{}, Executable: map[string]bool{}}
	var size int64
	err := fs.WalkDir(os.DirFS(nativePath(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && unentered(entry.Name()):
			return fs.SkipDir
		case entry.IsDir(), unentered(entry.Name()):
			return nil
		case entry.Name() == ".env", entry.Name() == ".env.local":
			tree.Secret = append(tree.Secret, name)
			return nil
		}
		key := RealPath(path.Join(folder, name))
		info, err := os.Stat(nativePath(key))
		_, isInside := pathkey.Within(folder, key)
		// A skill's main file is often a link to the one that several hosts share.
		isCopied := err == nil && info.Mode().IsRegular() && (isInside || name == vocab.SkillFile)
		if !isCopied {
			tree.Skipped = append(tree.Skipped, name)
			return nil
		}
		size += info.Size()
		if size > vocab.InstallLimit {
			return fmt.Errorf("it holds more than %d MiB", vocab.InstallLimit>>20)
		}
		content, err := os.ReadFile(nativePath(key))
		tree.Files[name], tree.Executable[name] = string(content), info.Mode()&0o100 != 0
		return err
	})
	return tree, err
}

// MakeExecutable lets whoever may read a file also run it.
func MakeExecutable(key string) error {
	info, err := os.Stat(nativePath(key))
	if err != nil {
		return err
	}
	readers := info.Mode() & 0o444
	return os.Chmod(nativePath(key), info.Mode()|readers>>2)
}
