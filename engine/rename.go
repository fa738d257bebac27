package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/ide"
	"od-lsp/workspace"
)

// Rename works out a rename that can be made whole, or says why there is none.
func (l *Live) Rename(v index.View, offset int, name string) (text.Change, error) {
	// After a keystroke the view is the one in which the cursor was, and that may predate the first scan.
	if l.Snapshot().Open[v.File.Path].Version != v.Snapshot.Open[v.File.Path].Version {
		return text.Change{}, fmt.Errorf("%s changed meanwhile; try again", path.Base(v.File.Path))
	}
	guard := l.newRenameGuard(v.Snapshot, v.Asset)
	change, err := ide.Rename(v, guard.files, offset, name)
	if err != nil {
		return text.Change{}, err
	}
	edits, refusals := guard.vetEdits(change.Edits)
	for _, move := range change.Moves {
		refusals = append(refusals, guard.vetMove(move))
	}
	if err := cmp.Or(refusals...); err != nil {
		return text.Change{}, err
	}
	change.Edits = edits
	return change, nil
}

// FollowFileRenames gives the edits that keep up with files that the user is renaming.
// Nothing can stop those, so the error tells what is left for the user to mend.
func (l *Live) FollowFileRenames(snapshot *index.Snapshot, moves []text.Move) ([]text.Edit, error) {
	var assets []*index.Asset
	for _, move := range moves {
		assets = append(assets, snapshot.Around(move.From)...)
	}
	guard := l.newRenameGuard(snapshot, assets...)
	edits, unfollowed := ide.FollowFileRenames(snapshot, guard.files, moves)
	edits, left := guard.vetEdits(edits)
	for _, move := range moves {
		left = append(left, guard.checkLinks(move))
	}
	return edits, errors.Join(append(left, unfollowed)...)
}

// FollowFix adds to a fix of a skill's name or place the edits of what refers to the skill.
// It fails if they cannot all be made.
func (l *Live) FollowFix(v index.View, fix text.Change) (text.Change, error) {
	guard := l.newRenameGuard(v.Snapshot, v.Asset)
	more, err := ide.FollowFix(v, guard.files, fix)
	more, refusals := guard.vetEdits(more)
	for _, move := range fix.Moves {
		refusals = append(refusals, guard.checkLinks(move))
	}
	fix.Edits = slices.Concat(fix.Edits, more)
	return fix, cmp.Or(err, cmp.Or(refusals...))
}

// renameGuard holds a rename to the rules of every other edit: only in the workspace, only UTF-8,
// and only the very text that it was worked out from.
type renameGuard struct {
	live     *Live
	snapshot *index.Snapshot
	files    *workspace.SideFiles
}

// newRenameGuard allows the open folders, and the project of an asset that was opened from outside them.
func (l *Live) newRenameGuard(snapshot *index.Snapshot, assets ...*index.Asset) renameGuard {
	folders := l.Folders()
	for _, asset := range assets {
		if asset.Reported && !withinAny(folders, asset.Key) {
			folders = append(folders, cmp.Or(asset.Repository, asset.Root.Project, path.Dir(asset.Key)))
		}
	}
	return renameGuard{live: l, snapshot: snapshot, files: l.workspace.SideFiles(snapshot, folders)}
}

func withinAny(folders []string, key string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		_, inside := pathkey.Within(folder, key)
		return inside
	})
}

// shown names a path for a message.
func (g renameGuard) shown(key string) string {
	for _, folder := range g.live.Folders() {
		if _, inside := pathkey.Within(folder, key); inside {
			return pathkey.Shown(folder, key)
		}
	}
	return pathkey.Shown("", key)
}

// vetEdits keeps the edits that can be made, each file's once, and says why not the others.
func (g renameGuard) vetEdits(edits []text.Edit) (kept []text.Edit, refusals []error) {
	for _, group := range g.byRealFile(edits) {
		if err := g.checkFile(group[0].File); err != nil {
			refusals = append(refusals, err)
		} else {
			kept = append(kept, group...)
		}
	}
	return kept, refusals
}

// byRealFile groups edits by file. Of several paths to one file it takes the one that is open, or else the first.
func (g renameGuard) byRealFile(edits []text.Edit) [][]text.Edit {
	var groups [][]text.Edit
	position := map[string]int{}
	for _, group := range text.EditsByFile(edits) {
		key := group[0].File.Path
		real := workspace.RealPath(key)
		i, seen := position[real]
		if !seen {
			position[real] = len(groups)
			groups = append(groups, group)
			continue
		}
		if _, isOpen := g.snapshot.Open[key]; isOpen {
			groups[i], group = group, groups[i]
		}
		groups[i] = mergeEdits(groups[i], group)
	}
	return groups
}

// mergeEdits adds to one path's edits those that were found only by way of another path to the same text.
func mergeEdits(kept, others []text.Edit) []text.Edit {
	file := kept[0].File
	if others[0].File.Text != file.Text {
		return kept
	}
	for _, other := range others {
		if !slices.ContainsFunc(kept, func(edit text.Edit) bool { return edit.Span.Meets(other.Span) }) {
			kept = append(kept, text.Edit{Place: file.Place(other.Span), New: other.New})
		}
	}
	return kept
}

func (g renameGuard) checkFile(file *text.File) error {
	name := g.shown(file.Path)
	if !g.files.Holds(file.Path) {
		return fmt.Errorf("%s would have to change, and lies outside the workspace",
			g.shown(workspace.RealPath(file.Path)))
	}
	if !workspace.SavedAsUTF8(file.Path) {
		return fmt.Errorf("%s would have to change, and is not UTF-8; save it as UTF-8 first", name)
	}
	if current := g.files.Read(file.Path); current == nil || current.Text != file.Text {
		g.live.Save(file.Path) // no watcher has told of it yet
		return fmt.Errorf("%s changed meanwhile; try again", name)
	}
	return nil
}

func (g renameGuard) vetMove(move text.Move) error {
	if !g.files.Holds(path.Dir(move.From)) {
		return fmt.Errorf("%s would have to move, and the folder above it lies outside the workspace",
			path.Base(move.From))
	}
	if real := workspace.RealPath(move.From); real != ownPath(move.From) {
		return fmt.Errorf("%s is a link to %s, which would keep its name", g.shown(move.From), g.shown(real))
	}
	return g.checkLinks(move)
}

// checkLinks fails if a move would leave a symbolic link dangling. The protocol has no way to point one elsewhere.
func (g renameGuard) checkLinks(move text.Move) error {
	from := ownPath(move.From)
	for _, link := range g.linksNear(move) {
		_, leadsThere := pathkey.Within(from, workspace.RealPath(link))
		_, movesAlong := pathkey.Within(from, ownPath(link))
		if leadsThere && !movesAlong {
			return fmt.Errorf("the link %s leads to %s and would dangle; an editor cannot change a link, "+
				"so remove it and make it anew", g.shown(link), g.shown(move.From))
		}
	}
	return nil
}

// ownPath is where a name itself lies, even if it is a link.
func ownPath(key string) string { return path.Join(workspace.RealPath(path.Dir(key)), path.Base(key)) }

// linksNear lists the links that may lead to what moves, if that is part of an asset: those of its checkout,
// and those by which a host's root reaches it.
func (g renameGuard) linksNear(move text.Move) []string {
	var links []string
	concernsAsset := len(g.snapshot.SummariesAround(move.From)) > 0
	for _, asset := range g.snapshot.Summaries() {
		if _, inside := pathkey.Within(move.From, asset.Key); inside {
			concernsAsset = true
		}
		for _, place := range asset.Places {
			if place.LinkedEntry {
				links = append(links, place.Key)
			}
			if place.LinkedFile && !place.IsFile {
				links = append(links, path.Join(place.Key, place.FileName))
			}
		}
	}
	if !concernsAsset {
		return nil
	}
	return append(links, g.files.LinksUnder(g.files.Top(path.Dir(move.From)))...)
}
