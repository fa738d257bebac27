package ide

import (
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Navigator is for a model with names that it resolves itself.
type Navigator interface {
	Definition(v index.View, offset int) (text.Place, bool)
}

// Definition finds where the name under the cursor is declared.
func Definition(v index.View, offset int) (text.Place, bool) {
	for model := range index.ModelsOf[Navigator](v.Asset) {
		if place, found := model.Definition(v, offset); found {
			return place, true
		}
	}
	s, ref, found := symbolAt(v, offset)
	if !found || v.Asset.Craft != nil {
		return text.Place{}, false
	}
	return declaration(v, s, ref, localDeclarations(v))
}

// Use is one mention of a symbol.
type Use struct {
	text.Place
	Declares bool
}

// References lists every mention of the name under the cursor.
func References(v index.View, offset int) []Use {
	s, _, found := symbolAt(v, offset)
	if !found {
		return nil
	}
	all := uses(v, offset, mentioners(v.Snapshot, s))
	if s.kind == vocab.SkillRef && s.owner != nil {
		callers := v.Snapshot.Where(func(other *index.Summary) bool { return mayCall(other, s.owner) })
		for _, place := range callsOf(v.Snapshot, s.owner, callers) {
			all = append(all, Use{Place: place})
		}
	}
	return all
}

// Highlights lists the mentions in the cursor's own file.
func Highlights(v index.View, offset int) []Use {
	var own []Use
	for _, use := range uses(v, offset, []*index.Asset{v.Asset}) {
		if use.File == v.File && v.Asset.Craft == nil {
			own = append(own, use)
		}
	}
	return own
}

func uses(v index.View, offset int, assets []*index.Asset) []Use {
	s, _, found := symbolAt(v, offset)
	if !found {
		return nil
	}
	var all []Use
	if s.kind == vocab.CraftRef && s.owner != nil {
		all = append(all, Use{s.owner.Craft.FirstLine(), true})
	}
	for _, each := range occurrences(v.Snapshot, s, assets) {
		all = append(all, Use{each.Place, each.Declares})
	}
	return all
}

// Link is a clickable name or path.
type Link struct {
	Span   text.Span
	Target text.Place
}

// Links lists the references of a file that lead somewhere. In CSS, where nearly
// every line has one, definition serves instead of an underline.
func Links(v index.View) []Link {
	var links []Link
	local := localDeclarations(v)
	for ref := range v.Asset.AllRefs() {
		if len(links) == maxDecorations {
			break
		}
		isInCSS := ref.Kind == vocab.TokenRef && !ref.Mention
		if ref.File != v.File || ref.Declares || isInCSS {
			continue
		}
		if target, found := declaration(v, symbolOf(v.Snapshot, v.Asset, ref), ref, local); found {
			links = append(links, Link{ref.Span, target})
		}
	}
	return links
}
