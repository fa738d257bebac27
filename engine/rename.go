package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/ide"
	"od-lsp/workspace"
)

// Rename works out a rename that can be made whole, or says why there is none. The editor makes all of it but the
// Links, which FollowMovesWithLinks makes once the moves are done.
func (l *Live) Rename(v index.View, offset int, name string) (text.Change, error) {
	// After a keystroke the view is the one in which the cursor was, and that may predate the first scan.
	if l.Snapshot().Open[v.File.Path].Version != v.Snapshot.Open[v.File.Path].Version {
		return text.Change{}, fmt.Errorf("%s changed meanwhile; try again", path.Base(v.File.Path))
	}
	session := l.session(v.Snapshot, v.Asset)
	change, err := ide.Rename(v, session.files, offset, name)
	if err != nil {
		return text.Change{}, err
	}
	return session.applyRename(change)
}

func (s *editSession) applyRename(change text.Change) (text.Change, error) {
	for _, move := range change.Moves {
		real := workspace.RealPath(move.From)
		if real != ownPath(move.From) && path.Base(real) == path.Base(move.From) {
			return text.Change{}, fmt.Errorf("%s is a link to %s; rename the skill there, and the link will follow",
				s.shown(move.From), s.shown(real))
		}
	}
	return s.applyOne(plan{Change: change})
}

// FollowFileRenames gives the change that keeps up with files that the user is renaming. Nothing can stop those, so
// each file follows if it can, and the error tells what is left for the user to mend.
func (l *Live) FollowFileRenames(snapshot *index.Snapshot, moves []text.Move) (text.Change, error) {
	var assets []*index.Asset
	for _, move := range moves {
		assets = append(assets, snapshot.Around(move.From)...)
	}
	session := l.session(snapshot, assets...)
	change, unfollowed := ide.FollowFileRenames(snapshot, session.files, moves)
	change.Moves = moves
	left := []error{unfollowed}
	for {
		followed, err := session.applyOne(plan{Change: change, isUnderWay: true})
		if err == nil {
			followed.Moves = nil
			return followed, errors.Join(left...)
		}
		left = append(left, err)
		obstacle, isFile := errors.AsType[*refusal](err)
		count := len(change.Edits)
		change.Edits = slices.DeleteFunc(change.Edits, func(edit text.Edit) bool {
			return isFile && withinAny([]string{workspace.RealPath(obstacle.key)}, workspace.RealPath(edit.File.Path))
		})
		if len(change.Edits) == count {
			return text.Change{Edits: change.Edits}, errors.Join(left...)
		}
	}
}

// FollowMovesWithLinks remakes the symbolic links that some moves have just broken. An editor cannot be asked to.
func (l *Live) FollowMovesWithLinks(moves []text.Move) error {
	snapshot := l.Snapshot()
	var assets []*index.Asset
	for _, move := range moves {
		assets = slices.Concat(assets, snapshot.Around(move.From), snapshot.Around(move.To))
	}
	session := l.session(snapshot, assets...)
	session.to = toDisk
	// A move that was skipped or undone already has broken nothing.
	links := plan{Change: text.Change{Moves: slices.DeleteFunc(slices.Clone(moves), func(move text.Move) bool {
		return workspace.Exists(move.From) || !workspace.Exists(move.To)
	})}}
	session.followLinks(&links)
	links.Moves = nil
	_, err := session.applyOne(links)
	return err
}

// RenameOptions asks for an asset to get another name.
type RenameOptions struct {
	// Old is the asset's name, or its path.
	Old, New string
	// DryRun writes nothing.
	DryRun bool
}

// Renamed tells what a rename did.
type Renamed struct {
	Kind Kind   `json:"kind"`
	Old  string `json:"old"`
	New  string `json:"new"`
	// Edited names files as they were before the moves.
	Edited []string `json:"edited"`
	Moved  []Move   `json:"moved"`
	Links  []Link   `json:"links"`
	// Left are the other uses of the old name, which may mean something else.
	Left    []Mention    `json:"left"`
	Notes   []string     `json:"notes"`
	Changes []FileChange `json:"-"`
}

// Mention is a line that holds a name. Its path is as it is after the moves.
type Mention struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Rename gives a skill, a plugin, a design system or a craft section another name, and makes all that refers to it
// follow.
func (p *Project) Rename(options RenameOptions) (Renamed, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return Renamed{}, err
	}
	asset, old, err := p.assetToRename(options.Old)
	if err != nil {
		return Renamed{}, err
	}
	session, err := p.session(destinationFor(options.DryRun)).surroundings(asset)
	if err != nil {
		return Renamed{}, err
	}
	asset = session.counterpart(asset)
	change, err := ide.RenameAsset(session.snapshot, session.files, asset, old, options.New)
	if err == nil {
		change, err = session.applyRename(change)
	}
	if err != nil {
		return Renamed{}, fmt.Errorf("cannot rename %s: %w", english.Quote(old), err)
	}
	renamed := p.describeRename(change, options.DryRun)
	renamed.Kind, renamed.Old, renamed.New = asset.Roles[len(asset.Roles)-1].Kind.ID, old, options.New
	return renamed, nil
}

// assetToRename finds the one asset that has a name, or else lies at a path. It also gives the name that is meant.
func (p *Project) assetToRename(written string) (*index.Asset, string, error) {
	found, err := p.assetsCalled(written, func(asset *index.Asset) []string {
		if !asset.Reported && !isInUsersRoot(asset) {
			return nil
		}
		return ide.NamesOf(asset)
	})
	if err != nil {
		return nil, "", err
	}
	if len(found) > 1 {
		var paths []string
		for _, asset := range found {
			paths = append(paths, p.shownPath(asset.Key))
		}
		return nil, "", fmt.Errorf("%d assets are called %s: %s; give the path of the one to rename",
			len(found), english.Quote(written), english.List(paths, "and"))
	}
	if names := ide.NamesOf(found[0]); !slices.Contains(names, written) {
		return found[0], names[0], nil
	}
	return found[0], written, nil
}

func (p *Project) describeRename(change text.Change, dryRun bool) Renamed {
	renamed := Renamed{
		Edited: []string{}, Moved: []Move{}, Links: []Link{}, Left: []Mention{},
		Notes: append([]string{}, change.Warnings...), Changes: fileChanges(p.shownPath, change),
	}
	for _, each := range renamed.Changes {
		switch {
		case each.IsLink:
			renamed.Links = append(renamed.Links, Link{Path: each.To, Target: each.After, Replaces: each.From})
		case each.From != "" && each.To != "" && each.From != each.To:
			renamed.Moved = append(renamed.Moved, Move{each.From, each.To})
		default:
			renamed.Edited = append(renamed.Edited, cmp.Or(each.From, each.To))
		}
	}
	for _, place := range change.Left {
		key := place.File.Path
		if !dryRun {
			key = text.AfterMoves(key, change.Moves)
		}
		line := strings.TrimSpace(place.File.Slice(place.File.LineAt(place.Span.Start)))
		renamed.Left = append(renamed.Left, Mention{
			Path: p.shownPath(key), Line: place.File.LineNumber(place.Span.Start) + 1, Text: english.Shorten(line, 100),
		})
	}
	renamed.Left = slices.Compact(renamed.Left)
	return renamed
}
