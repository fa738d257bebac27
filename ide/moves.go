package ide

import (
	"errors"
	"path"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// FollowFileRenames updates what points at the files and folders that the user is renaming, and the names that
// come from them. The move happens whatever we say, so an error tells what did not follow, beside the edits that do.
func FollowFileRenames(snapshot *index.Snapshot, files SideFiles, moves []text.Move) (text.Change, error) {
	r := newRenaming(snapshot, files)
	failures := []error{r.followMoves(moves)}
	for _, move := range moves {
		failures = append(failures, r.followName(move))
	}
	return r.Change, errors.Join(failures...)
}

// moveList is files and folders that move at once.
type moveList []text.Move

// after is where a path lies once the moves are made.
func (moves moveList) after(key string) string { return text.AfterMoves(key, moves) }

// reroute gives the path that leads where a written one did. It fails if the written one still leads there.
func (moves moveList) reroute(base, written string) (string, bool) {
	newBase, newTarget := moves.after(base), moves.after(path.Join(base, written))
	return spellPath(written, newBase, newTarget)
}

// spellPath gives the path from a base to a target in the manner of a written one. It fails if that one will do.
func spellPath(written, base, target string) (string, bool) {
	if path.IsAbs(written) || path.Join(base, written) == target {
		return "", false
	}
	relative := pathkey.Relative(base, target)
	if relative == "." {
		return "./", true
	}
	if strings.HasPrefix(written, "./") && !strings.HasPrefix(relative, "../") {
		relative = "./" + relative
	}
	if strings.HasSuffix(written, "/") {
		relative += "/"
	}
	return relative, true
}

// followMoves updates the paths that moves would break.
func (r *renaming) followMoves(moves moveList) error {
	if len(moves) == 0 {
		return nil
	}
	moves = r.withOtherPaths(moves)
	var failures []error
	var moved []string
	for _, move := range moves {
		moved = append(moved, move.From)
	}
	for _, asset := range r.snapshot.Near(moved) {
		if !asset.Reported {
			continue
		}
		r.followInAsset(asset, moves)
		if asset.OwnConfig != nil {
			r.add(asset.OwnConfig.FollowMoves(moves)...)
			for _, move := range moves {
				failures = append(failures, checkLegible(asset.OwnConfig, path.Base(move.From)))
			}
		}
	}
	r.followInManifests(moves)
	r.followInProse(moves)
	return errors.Join(failures...)
}

// withOtherPaths adds the same moves as they look through a root that is a link, and those of the links that have
// the name of what moves, which take the new name too.
func (r *renaming) withOtherPaths(moves moveList) moveList {
	all := slices.Clone(moves)
	for _, move := range moves {
		asset := r.snapshot.Asset(move.From)
		if asset == nil || asset.Places[0].LinkedEntry {
			continue
		}
		way := pathkey.Relative(path.Dir(move.From), move.To)
		for _, place := range asset.Places[1:] {
			isRenamedLink := path.Base(place.Key) == path.Base(move.From) && !strings.Contains(way, "/")
			if (!place.LinkedEntry || isRenamedLink) && !place.LinkedFile && !strings.HasPrefix(way, "../") {
				all = append(all, text.Move{From: place.Key, To: path.Join(path.Dir(place.Key), way)})
			}
		}
	}
	return all
}

func (r *renaming) followInAsset(asset *index.Asset, moves moveList) {
	refs := slices.Values(asset.Refs)
	movesSideFile := func(move text.Move) bool { return strings.HasPrefix(move.From, asset.Folder+"/") }
	if slices.ContainsFunc(moves, movesSideFile) {
		refs = asset.AllRefs()
	}
	for ref := range refs {
		isFixedBySchema := ref.Site != nil && len(ref.Site.Field.Values) > 0
		if !ref.IsPath() || isFixedBySchema {
			continue
		}
		if rerouted, changes := moves.reroute(asset.Folder, ref.Name); changes {
			r.add(respellPath(ref, rerouted))
		}
	}
}

var linkEscapes = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F", "%", "%25",
	`"`, "%22", "<", "%3C", ">", "%3E")

func respellPath(ref index.Ref, rerouted string) text.Edit {
	switch {
	case ref.Site != nil:
		// A plugin's skill path is local only if it has a slash.
		if ref.Site.Path() == "od.context.skills.path" && !strings.Contains(rerouted, "/") {
			rerouted = "./" + rerouted
		}
		return frontmatter.Respell(ref.Site.Node, rerouted)
	case path.Ext(ref.File.Path) == ".json":
		return ref.Replace(jsonEscapes.Replace(rerouted))
	case ref.Mention:
		return ref.Replace(rerouted)
	}
	return ref.Replace(linkEscapes.Replace(rerouted))
}

var jsonEscapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

func (r *renaming) followInManifests(moves moveList) {
	for _, move := range moves {
		for _, each := range r.manifestsAbove(path.Dir(move.From)) {
			for _, written := range each.Paths() {
				if rerouted, changes := moves.reroute(written.Base, written.Str); changes {
					r.add(frontmatter.Respell(written.Node, rerouted))
				}
			}
		}
	}
}
