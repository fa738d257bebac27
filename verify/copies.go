package verify

import (
	"bytes"
	"io/fs"
	"os"
	"slices"

	"od-lsp/core/vocab"
)

// differingFiles lists the files that one of two copies of a plugin lacks, or holds with other content.
// It skips the files and folders that have one of some names.
func differingFiles(oneFolder, otherFolder string, skipped []string) ([]string, error) {
	one, other := os.DirFS(oneFolder), os.DirFS(otherFolder)
	sizes, err := fileSizes(one, skipped)
	if err != nil {
		return nil, err
	}
	otherSizes, err := fileSizes(other, skipped)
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

func fileSizes(folder fs.FS, skipped []string) (map[string]int64, error) {
	sizes := map[string]int64{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isLeftOut := slices.Contains(skipped, entry.Name())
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
