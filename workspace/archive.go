package workspace

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

// maxArchiveEntries is far more files than any skill has.
const maxArchiveEntries = 10_000

// ReadArchive reads the one skill in a ZIP file, as ReadTree does a folder. It also gives the skill's folder in the
// archive, which is "." for the top. Every path in the result stays inside that folder.
func ReadArchive(key string) (folder string, tree Tree, err error) {
	archive, err := zip.OpenReader(nativePath(key))
	if err != nil {
		return "", tree, errors.New("it is not a ZIP file that can be read")
	}
	defer func() { _ = archive.Close() }() // it was only read
	if len(archive.File) > maxArchiveEntries {
		return "", tree, fmt.Errorf("it holds more than %d files", maxArchiveEntries)
	}
	for _, entry := range archive.File {
		// Some Windows programs write backslashes.
		entry.Name = strings.TrimPrefix(strings.ReplaceAll(entry.Name, `\`, "/"), "./")
		name := strings.TrimSuffix(entry.Name, "/")
		if name != "" && (!fs.ValidPath(name) || strings.Contains(name, ":")) {
			return "", tree, fmt.Errorf("its entry %s would lie outside the new folder", english.Quote(entry.Name))
		}
	}
	if folder, err = skillInArchive(archive.File); err != nil {
		return "", tree, err
	}
	tree = Tree{Files: map[string]string{}, Modes: map[string]uint32{}}
	for _, entry := range archive.File {
		name, isInSkill := pathkey.Within(path.Join("/", folder), "/"+entry.Name)
		switch {
		case !isInSkill || entry.Mode().IsDir() || entry.Name == "" || isArchiveLitter(entry.Name):
		case vocab.IsEnvFile(path.Base(name)):
			tree.Secret = append(tree.Secret, name)
		case !entry.Mode().IsRegular():
			tree.Skipped = append(tree.Skipped, name)
		default:
			if err := tree.unpack(name, entry); err != nil {
				return "", tree, err
			}
		}
	}
	return folder, tree, nil
}

func isArchiveLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return vfs.IsNeverEntered(strings.ToLower(part)) || part == "__MACOSX" || part == ".DS_Store"
	})
}

// skillInArchive finds the folder of the one skill that lies in no other.
func skillInArchive(entries []*zip.File) (string, error) {
	var folders []string
	for _, entry := range entries {
		if path.Base(entry.Name) == vocab.SkillFile && entry.Mode().IsRegular() && !isArchiveLitter(entry.Name) {
			folders = append(folders, path.Dir(entry.Name))
		}
	}
	outermost := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool {
		return slices.ContainsFunc(folders, func(other string) bool {
			return other != folder && (other == "." || strings.HasPrefix(folder, other+"/"))
		})
	})
	const few = 5
	switch len(outermost) {
	case 0:
		return "", errors.New("it holds no " + vocab.SkillFile)
	case 1:
		return outermost[0], nil
	}
	return "", fmt.Errorf("it holds %d skills (%s); unpack it, and name the folder of one",
		len(outermost), english.Some(outermost, few))
}

// unpack counts the bytes that come out, since the size that an archive declares may be false.
func (t *Tree) unpack(name string, entry *zip.File) error {
	reader, err := entry.Open()
	if err != nil {
		return fmt.Errorf("%s cannot be unpacked: %w", english.Quote(name), err)
	}
	content, err := io.ReadAll(io.LimitReader(reader, vocab.InstallLimit-t.size+1))
	if err := errors.Join(err, reader.Close()); err != nil {
		return fmt.Errorf("%s cannot be unpacked: %w", english.Quote(name), err)
	}
	t.size += int64(len(content))
	if t.size > vocab.InstallLimit {
		return fmt.Errorf("it holds more than %d MiB", vocab.InstallLimit>>20)
	}
	t.Files[name] = string(content)
	if entry.Mode()&0o100 != 0 {
		t.Modes[name] = 0o755
	}
	return nil
}
