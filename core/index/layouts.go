package index

import (
	"path"
	"strings"

	"od-lsp/core/vocab"
)

// This file says what the names in a folder allow it to be. The kinds then decide by its content.

// SkillName is the name of the folder's skill file, in whatever case, or empty.
func SkillName(items Listing) string {
	if items.Has(vocab.SkillFile) {
		return vocab.SkillFile
	}
	for _, item := range items {
		if item.Kind != Directory && strings.EqualFold(item.Name, vocab.SkillFile) {
			return item.Name
		}
	}
	return ""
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
