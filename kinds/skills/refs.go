package skills

import (
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Refs gives the links in the body.
func (m model) Refs() []index.Ref {
	var refs []index.Ref
	for _, link := range m.asset.Skill.Links {
		refs = append(refs, index.Ref{Kind: vocab.FileRef, Name: link.Path, Place: m.asset.Skill.File.Place(link.Span)})
	}
	return refs
}

// Mentions finds the files that a body names without a link: those that exist, and those
// that Open Design announces.
func (m model) Mentions(add func(index.Ref)) {
	announced := map[int]bool{}
	for _, span := range m.asset.Skill.SideFiles() {
		announced[span.End] = true
	}
	for _, word := range m.asset.Skill.PathWords() {
		place := m.asset.Skill.File.Place(word.Span)
		if word.Anchor == skill.InPluginFolder {
			continue
		}
		if m.shipsFile(place, word.Anchor) || announced[word.Span.End] && isAnnouncedWhole(place.Text()) {
			add(index.Ref{Kind: vocab.FileRef, Name: place.Text(), Place: place, Mention: true})
		}
	}
}

// shipsFile reports whether a word names a file of the skill's folder.
func (m model) shipsFile(word text.Place, anchor skill.Anchor) bool {
	item, _, presence := m.asset.Listing.Find(word.Text())
	if presence != index.Present || item.Kind != index.Regular {
		return false
	}
	return anchor != skill.Unanchored || skill.NamesOwnFile(word)
}

// isAnnouncedWhole leaves out the tail of another folder's path, which Open Design announces too.
func isAnnouncedWhole(written string) bool {
	return strings.Count(strings.TrimPrefix(written, "./"), "/") == 1 && !strings.HasPrefix(written, "../")
}
