package workspace

import (
	"bytes"
	"io/fs"
	"os"
	"slices"

	"od-lsp/core/vocab"
)

// IsFolder reports whether a path leads to a folder.
func IsFolder(key string) bool {
	info, err := os.Stat(nativePath(key))
	return err == nil && info.IsDir()
}

// DifferingFiles lists the files that one of two copies of a plugin lacks, or holds with other content.
// It leaves out what is no part of a packed plugin, such as .git.
func DifferingFiles(oneFolder, otherFolder string) ([]string, error) {
	one, other := os.DirFS(nativePath(oneFolder)), os.DirFS(nativePath(otherFolder))
	sizes, err := fileSizes(one)
	if err != nil {
		return nil, err
	}
	otherSizes, err := fileSizes(other)
	if err != nil {
		return nil, err
	}
	var differing []string
	for name := range otherSizes {
		if _, inBoth := sizes[name]; !inBoth {
			differing = append(differing, name)
		}
	}
	for name, size := range sizes {
		otherSize, same := otherSizes[name]
		same = same && size == otherSize && size <= vocab.InstallLimit
		if same {
			same, err = sameContent(one, other, name)
			if err != nil {
				return nil, err
			}
		}
		if !same {
			differing = append(differing, name)
		}
	}
	slices.Sort(differing)
	return differing, nil
}

func fileSizes(folder fs.FS) (map[string]int64, error) {
	sizes := map[string]int64{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isLeftOut := slices.Contains(vocab.Unpacked, entry.Name())
		if isLeftOut && entry.IsDir() {
			return fs.SkipDir
		}
		if isLeftOut || !entry.Type().IsRegular() {
			return nil
		}
		info, err := entry.Info()
		if err == nil {
			sizes[name] = info.Size()
		}
		return err
	})
	return sizes, err
}

func sameContent(one, other fs.FS, name string) (bool, error) {
	content, err := fs.ReadFile(one, name)
	if err != nil {
		return false, err
	}
	otherContent, err := fs.ReadFile(other, name)
	return bytes.Equal(content, otherContent), err
}
