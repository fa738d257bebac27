// Package scaffold writes the text of new assets. It does not touch the disk.
package scaffold

import (
	"fmt"
	"path"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Asset is a new folder and its files, the one to open first.
type Asset struct {
	// Folder is the path of the file itself, for an asset that is one file.
	Folder string
	Files  []*text.File
	// Modes holds the Unix permission bits that a copy keeps, by path in the folder.
	Modes map[string]uint32
	// Notes tell the author what else there is to know.
	Notes []string
	// imported says where each token of a design system came from, if it was made from a theme.
	imported []design.Binding
}

// OneFile is a new asset that has no folder of its own.
func OneFile(key, content string) *Asset {
	return &Asset{Folder: key, Files: []*text.File{{Path: key, Text: content}}}
}

// MoveTo puts an asset that has a folder of its own into another one.
func (a *Asset) MoveTo(folder string) {
	for _, file := range a.Files {
		file.Path = text.AfterMoves(file.Path, []text.Move{{From: a.Folder, To: folder}})
	}
	a.Folder = folder
}

// IsFile reports whether the asset has no folder of its own.
func (a *Asset) IsFile() bool { return a.Files[0].Path == a.Folder }

// Add gives the asset one more file, by its path in the folder.
func (a *Asset) Add(name, content string) *Asset {
	a.Files = append(a.Files, &text.File{Path: path.Join(a.Folder, name), Text: content})
	return a
}

// CheckName refuses a name that some host would not take.
func CheckName(name string) error {
	switch {
	case !vocab.KebabName.Fits(name) && english.Kebab(name) != "":
		return fmt.Errorf("a name must be %s; try %s", vocab.KebabName.Describe, english.Kebab(name))
	case !vocab.KebabName.Fits(name):
		return fmt.Errorf("a name must be %s", vocab.KebabName.Describe)
	case len(name) > vocab.FormatNameLimit:
		return fmt.Errorf("a name may have at most %d characters", vocab.FormatNameLimit)
	case vocab.SkillAliases[name] != "":
		return fmt.Errorf("%s is a retired id that Open Design takes for %s", name, vocab.SkillAliases[name])
	}
	return nil
}
