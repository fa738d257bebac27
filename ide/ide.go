// Package ide answers the questions that an editor asks about a place in a
// file: hover, navigation, rename, symbols, colours, hints and lenses. A snapshot
// and a byte offset go in and plain structs come out; it knows no protocol.
package ide

import (
	"path"
	"slices"
	"sync"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// symbol is the thing that a reference names.
type symbol struct {
	kind vocab.Ref
	// owner is the asset that declares it, and is nil for a name that leads nowhere.
	owner *index.Asset
	// name is absolute for a path.
	name string
}

// symbolOf resolves a reference, seen from the asset that holds it.
func symbolOf(snapshot *index.Snapshot, from *index.Asset, ref index.Ref) symbol {
	switch ref.Kind {
	case vocab.FileRef, vocab.FolderRef:
		return symbol{kind: vocab.FileRef, name: path.Join(from.Folder, ref.Name)}
	case vocab.AtomRef, vocab.CapabilityRef:
		return symbol{kind: ref.Kind, name: ref.Name}
	case vocab.SkillRef, vocab.PluginRef, vocab.DesignRef, vocab.CraftRef, vocab.SubagentRef, vocab.AgentSkillRef:
		if ref.Declares {
			return ownSymbol(from, ref.Kind)
		}
		entry, found := snapshot.Catalog.Resolve(ref.Kind, ref.Name, from)
		if !found || entry.Path == "" || entry.Planned {
			return symbol{kind: ref.Kind, name: ref.Name}
		}
		return ownSymbol(snapshot.Asset(entry.Key), ref.Kind)
	default:
		return symbol{ref.Kind, from, ref.Name}
	}
}

// ownSymbol is the asset itself. A plugin and its SKILL.md are one thing, and so is a skill for every host.
func ownSymbol(asset *index.Asset, kind vocab.Ref) symbol {
	if kind == vocab.PluginRef || kind == vocab.AgentSkillRef {
		kind = vocab.SkillRef
	}
	return symbol{kind: kind, owner: asset}
}

// symbolAt is what the cursor is on. Anywhere in a craft file, that is the file's own slug.
func symbolAt(v index.View, offset int) (symbol, index.Ref, bool) {
	if v.Asset.Craft != nil {
		at := v.File.Place(v.File.LineAt(offset))
		ref := index.Ref{Kind: vocab.CraftRef, Name: v.Asset.Stem(), Place: at, Declares: true}
		return ownSymbol(v.Asset, vocab.CraftRef), ref, true
	}
	ref, found := v.Asset.RefAt(v.File, offset)
	if !found {
		if entry, call, isCall := calledSkillAt(v, offset); isCall {
			return symbol{kind: vocab.SkillRef, owner: v.Snapshot.Asset(entry.Key)}, call, true
		}
	}
	return symbolOf(v.Snapshot, v.Asset, ref), ref, found
}

// local reports whether only the owner's own files can name the symbol.
func (s symbol) local() bool { return s.owner != nil && s.name != "" }

// occurrence is a reference and the asset that holds it.
type occurrence struct {
	index.Ref
	asset *index.Asset
}

// mentioners loads the assets that may mention a symbol.
func mentioners(snapshot *index.Snapshot, s symbol) []*index.Asset {
	if s.local() {
		return []*index.Asset{s.owner}
	}
	return snapshot.Naming(s.kind, s.name, s.owner)
}

// occurrences lists every mention of a symbol in some assets.
func occurrences(snapshot *index.Snapshot, s symbol, assets []*index.Asset) []occurrence {
	if s.local() {
		assets = []*index.Asset{s.owner}
	}
	var found []occurrence
	for _, asset := range assets {
		refs := slices.Values(asset.Refs)
		if s.kind == vocab.TokenRef || s.kind == vocab.FileRef {
			refs = asset.AllRefs()
		}
		for ref := range refs {
			if (ref.Kind == vocab.TokenRef) == (s.kind == vocab.TokenRef) && symbolOf(snapshot, asset, ref) == s {
				found = append(found, occurrence{ref, asset})
			}
		}
	}
	return found
}

func startOf(file string) text.Place { return text.Place{File: &text.File{Path: file}} }

// declarations gives the places where an asset declares its own inputs, stages, variables and the like.
type declarations func() map[symbol][]text.Place

// localDeclarations finds them once, and only if asked: most names resolve without them.
func localDeclarations(v index.View) declarations {
	return sync.OnceValue(func() map[symbol][]text.Place {
		places := map[symbol][]text.Place{}
		for ref := range v.Asset.AllRefs() {
			if ref.Declares {
				s := symbolOf(v.Snapshot, v.Asset, ref)
				places[s] = append(places[s], ref.Place)
			}
		}
		return places
	})
}

// declaration is where a symbol is given its meaning.
func declaration(v index.View, s symbol, ref index.Ref, local declarations) (text.Place, bool) {
	if s.kind == vocab.FileRef {
		return fileDeclaration(v, s, ref)
	}
	owner := s.owner
	switch {
	case owner == nil:
		return text.Place{}, false
	case s.kind == vocab.CraftRef:
		return owner.Craft.FirstLine(), true
	case s.kind == vocab.DesignRef && owner.Design.Prose != nil:
		return owner.Design.Prose.File.FirstLine(), true
	case s.kind == vocab.DesignRef:
		return owner.DesignFile().FirstLine(), true
	case s.kind == vocab.SkillRef && ref.Declares:
		return ref.Place, true
	case s.kind == vocab.SkillRef, s.kind == vocab.SubagentRef:
		return owner.Prompt.NamePlace(), true
	case s.kind == vocab.TokenRef:
		if token := owner.Design.Tokens.Find(s.name); token != nil {
			return owner.Design.Tokens.File.Place(token.NameSpan), true
		}
	}
	// An input may be declared in both manifests, and the one that wins the merge counts.
	for _, place := range local()[s] {
		if s.kind != vocab.InputRef || s.owner.Plugin == nil || s.owner.Plugin.Supplies(place) {
			return place, true
		}
	}
	return text.Place{}, false
}

func fileDeclaration(v index.View, s symbol, ref index.Ref) (text.Place, bool) {
	item, spelt, presence := v.Asset.Listing.Find(ref.Name)
	if presence == index.Unknown { // it may be another asset's file, which the snapshot knows
		asset, _ := v.Snapshot.Find(s.name)
		return startOf(s.name), asset != nil
	}
	isFile := presence != index.Absent && item.Kind != index.Directory
	return startOf(path.Join(v.Asset.Folder, spelt)), isFile
}
