package ide

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// followMoves updates the paths that moves of files or folders would break.
func followMoves(snapshot *index.Snapshot, moves []text.Move) []text.Edit {
	moved := func(key string) string {
		for _, move := range moves {
			if rest, inside := pathkey.Within(move.From, key); inside {
				return path.Join(move.To, rest)
			}
		}
		return key
	}
	var edits []text.Edit
	for _, asset := range snapshot.Assets() {
		if !asset.Reported {
			continue
		}
		if asset.OwnConfig != nil {
			edits = append(edits, asset.OwnConfig.FollowMoves(moves)...)
		}
		refs := slices.Values(asset.Refs)
		if slices.ContainsFunc(moves, func(move text.Move) bool { return strings.HasPrefix(move.From, asset.Folder+"/") }) {
			refs = asset.AllRefs()
		}
		for ref := range refs {
			target := path.Join(asset.Folder, ref.Name)
			// A name that the schema fixes cannot follow, and a path that still leads there need not.
			if !ref.IsPath() || ref.Site != nil && len(ref.Site.Field.Values) > 0 || path.IsAbs(ref.Name) || path.Join(moved(asset.Folder), ref.Name) == moved(target) {
				continue
			}
			edits = append(edits, ref.Replace(spellPath(ref, pathkey.Relative(moved(asset.Folder), moved(target)))))
		}
	}
	return edits
}

var linkEscapes = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "#", "%23", "?", "%3F", "%", "%25")

func spellPath(ref index.Ref, relative string) string {
	// A plugin's skill path is local only if it has a slash.
	needsSlash := ref.Site != nil && ref.Site.Path() == "od.context.skills.path" && !strings.Contains(relative, "/")
	if (strings.HasPrefix(ref.Name, "./") || needsSlash) && !strings.HasPrefix(relative, "../") {
		relative = "./" + relative
	}
	if strings.HasSuffix(ref.Name, "/") {
		relative += "/"
	}
	switch {
	case ref.Site == nil && !ref.Mention:
		return linkEscapes.Replace(relative)
	case ref.Site != nil && ref.Site.Node.Style == tree.Plain:
		relative, _ = frontmatter.Scalar(relative)
	case path.Ext(ref.File.Path) == ".json":
		quoted := tree.NewString(relative).JSON("")
		return quoted[1 : len(quoted)-1]
	}
	return relative
}

// FollowFileRenames updates the paths that point at files which the user is renaming.
// A craft section and a design system are named by their file or folder, so their references follow too.
func FollowFileRenames(snapshot *index.Snapshot, moves []text.Move) []text.Edit {
	edits := followMoves(snapshot, moves)
	for _, move := range moves {
		asset, name := snapshot.Asset(move.From), strings.TrimSuffix(path.Base(move.To), path.Ext(move.From))
		if asset == nil || path.Dir(move.To) != path.Dir(move.From) || !vocab.KebabName.Fits(name) || asset.Craft == nil && (asset.Design == nil || !asset.InRoot(vocab.DesignRef)) {
			continue
		}
		s := ownSymbol(asset, asset.Root.Holds)
		var change text.Change
		for _, each := range occurrences(snapshot, s, snapshot.Assets()) {
			change.Edits = append(change.Edits, respell(each.Ref, each.Name, name))
		}
		edits = append(edits, keepDerivedFiles(s, name, change).Edits...)
	}
	return edits
}
