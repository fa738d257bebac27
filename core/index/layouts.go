package index

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/vocab"
)

// This file says what the names in a folder allow it to be. The kinds then decide by its content.

// misnamedSkills are the names, in lower case, under which a skill is saved by mistake. SKILL.md.bak and the like are
// not among them, since that is how people switch a skill off.
var misnamedSkills = []string{"skills.md", "skill.md.txt", "skill.md.md", "skill.txt", "skill.markdown"}

// IsMisnamedSkill reports whether a name differs from SKILL.md by a common slip, other than of capitals.
func IsMisnamedSkill(name string) bool {
	return slices.ContainsFunc(misnamedSkills, func(slip string) bool { return strings.EqualFold(name, slip) })
}

// IsTestData reports whether a folder's name says that it holds the inputs of tests, which are often wrong on
// purpose. A search does not enter one, so its assets are checked only if they are named, open, or in a host's root.
func IsTestData(name string) bool {
	return name == "fixtures" || name == "__fixtures__" || name == "test-fixtures" || name == "testdata"
}

// SkillName is the name of the folder's skill file, in whatever case or misnamed, or empty.
func SkillName(items Listing) string {
	if items.Has(vocab.SkillFile) {
		return vocab.SkillFile
	}
	misnamed := ""
	for _, item := range items {
		switch {
		case item.Kind == Directory:
		case strings.EqualFold(item.Name, vocab.SkillFile):
			return item.Name
		case IsMisnamedSkill(item.Name):
			misnamed = item.Name
		}
	}
	return misnamed
}

// MayBeDesign reports whether a folder's names allow it to be a design system.
func MayBeDesign(folder string, at Placement, items Listing) bool {
	tokens, prose, manifest := items.Has(vocab.TokensFile), items.Has(vocab.ProseFile), items.Has(vocab.ManifestFile)
	if !at.InRoot(vocab.DesignRef) {
		isPackaged := manifest && (tokens || prose)
		return isPackaged || at.StandsAlone && tokens
	}
	hasOtherPart := prose || manifest || items.Has(vocab.FixtureFile)
	return path.Base(folder) != "_schema" && (tokens || hasOtherPart && !items.Has(vocab.PluginFile))
}
