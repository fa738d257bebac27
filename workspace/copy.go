package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"od-lsp/core/ignore"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

// Tree is the content of a folder, read so that it can be copied. Its paths are relative to the folder.
type Tree struct {
	Files map[string]string
	// Modes holds the permissions of each file and folder.
	Modes map[string]uint32
	// Secret lists the .env files, which usually hold passwords. They were not read.
	Secret []string
	// Ignored lists the files and folders that Git ignores. They were not read.
	Ignored []string
	// Skipped lists special files, and links to anything but a file that is copied.
	Skipped []string

	size int64
}

// ReadTree reads a skill's folder, without .git and node_modules. A link to one of its files gives that file's content.
func ReadTree(folder string) (Tree, error) {
	folder = RealPath(folder)
	tree := Tree{Files: map[string]string{}, Modes: map[string]uint32{}}
	ignores := ignoresForCopy(folder)
	var links []string
	err := fs.WalkDir(os.DirFS(nativePath(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case vfs.IsNeverEntered(entry.Name()):
		case vocab.IsEnvFile(entry.Name()):
			tree.Secret = append(tree.Secret, name)
		case name != vocab.SkillFile && ignores.has(name, entry.IsDir()):
			tree.Ignored = append(tree.Ignored, name)
		case entry.IsDir():
			ignores.enter(name)
			return tree.add(name, path.Join(folder, name))
		case entry.Type().IsRegular():
			return tree.add(name, path.Join(folder, name))
		default:
			links = append(links, name)
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	for _, name := range links {
		err = errors.Join(err, tree.addLink(folder, name))
	}
	return tree, err
}

// add notes the permissions of what is at a key, and reads it if it is a file.
func (t *Tree) add(name, key string) error {
	info, err := os.Stat(nativePath(key))
	if err != nil {
		return err
	}
	t.Modes[name] = uint32(info.Mode().Perm())
	if info.IsDir() {
		return nil
	}
	t.size += info.Size()
	if t.size > vocab.InstallLimit {
		return fmt.Errorf("it holds more than %d MiB", vocab.InstallLimit>>20)
	}
	content, err := os.ReadFile(nativePath(key))
	t.Files[name] = string(content)
	return err
}

// addLink follows a link only to a file that is copied anyway, so that nothing which was left out comes back in.
func (t *Tree) addLink(folder, name string) error {
	target := RealPath(path.Join(folder, name))
	_, isCopied := t.Files[pathkey.Relative(folder, target)]
	info, err := os.Stat(nativePath(target))
	isFile := err == nil && info.Mode().IsRegular()
	// A skill's main file is often a link to the one that several hosts share.
	isSharedSkill := name == vocab.SkillFile && !vocab.IsEnvFile(path.Base(target))
	if isFile && (isCopied || isSharedSkill) {
		return t.add(name, target)
	}
	t.Skipped = append(t.Skipped, name)
	return nil
}

// copyIgnores holds Git's ignore rules for a folder that is being copied.
type copyIgnores struct {
	rules  ignore.Rules
	folder string
	// matchAt is where the rules take the folder to be.
	matchAt string
}

// ignoresForCopy reads the rules above a folder. Where they ignore the folder itself, as they often do .claude/, its
// files are matched as if it stood at the top of the repository, so that a pattern such as *.pem still holds.
func ignoresForCopy(folder string) *copyIgnores {
	if repository := Repository(folder); repository != "" {
		above := slices.Collect(pathkey.Ancestors(folder))
		rules := vfs.New().Record().RepositoryIgnores(repository)
		for _, each := range slices.Backward(above[1 : slices.Index(above, repository)+1]) {
			rules = rules.With(each, ignoreFileIn(each))
		}
		for _, matchAt := range []string{folder, path.Join(repository, "copy")} {
			if !rules.Ignores(matchAt, true) && !rules.Ignores(path.Join(matchAt, vocab.SkillFile), false) {
				return &copyIgnores{rules, folder, matchAt}
			}
		}
	}
	return &copyIgnores{folder: folder, matchAt: folder}
}

// enter adds the rules of one of the folders that are copied.
func (c *copyIgnores) enter(name string) {
	matchAt := path.Join(c.matchAt, name)
	// An empty file would be passed over, and the rules must start at the outermost folder.
	c.rules = c.rules.With(matchAt, ignoreFileIn(path.Join(c.folder, name))+"\n")
}

func (c *copyIgnores) has(name string, isFolder bool) bool {
	return name != "." && c.rules.Ignores(path.Join(c.matchAt, name), isFolder)
}

// ignoreFileIn is empty for a file that cannot be read: Git also goes on without it.
func ignoreFileIn(folder string) string {
	file, err := Read(path.Join(folder, ".gitignore"))
	if err != nil {
		return ""
	}
	return file.Text
}
