package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/ide"
	"od-lsp/workspace"
)

// follow adds to a plan all that has to change with it. It gives the session that could see all of that.
func (s *editSession) follow(p *plan) (*editSession, error) {
	if p.alone {
		return s, nil
	}
	if p.fixes != nil {
		if !ide.RenamesOrMoves(p.fixes, p.Change) {
			return s, nil
		}
		if s.surroundings != nil {
			var err error
			if s, err = s.surroundings(p.fixes); err != nil {
				return nil, err
			}
		}
		if err := s.followReferences(p); err != nil {
			return nil, err
		}
	}
	s.followLinks(p)
	s.followBaselines(p)
	return s, s.followSwitches(p)
}

func (s *editSession) followReferences(p *plan) error {
	asset := cmp.Or(s.snapshot.Asset(p.fixes.Key), p.fixes)
	followed, err := ide.FollowFix(s.snapshot, s.files, asset, p.Change)
	// The references go first. If the write is cut short, the finding is still there for a second run to fix.
	followed.Add(p.Change)
	p.Change = followed
	return err
}

// followLinks points each symbolic link that a move would break at the new place.
// A link that has the name of what it leads to takes the new name too.
func (s *editSession) followLinks(p *plan) {
	var moves []text.Move
	var links []string
	for _, move := range p.Moves {
		moves = append(moves, text.Move{From: ownPath(move.From), To: ownPath(move.To)})
		links = append(links, s.linksNear(move)...)
	}
	slices.Sort(links)
	links = slices.Compact(links)
	// A link that takes a new name is a move itself, which other links may have to follow.
	for i := 0; i < len(moves); i++ {
		links = slices.DeleteFunc(links, func(key string) bool {
			link, isBroken := relinked(key, moves[i])
			if !isBroken {
				return false
			}
			p.Links = append(p.Links, link)
			p.hostPaths = append(p.hostPaths, path.Dir(key))
			if link.Path != key {
				moves = append(moves, text.Move{From: key, To: link.Path})
			}
			return true
		})
	}
}

// relinked gives what a link has to become after a move, if the move breaks it. It works after the move as well.
func relinked(key string, move text.Move) (link text.Link, isBroken bool) {
	written := workspace.LinkTarget(key)
	target := Resolve(path.Dir(key), written)
	rest, leadsThere := pathkey.Within(move.From, ownPath(target))
	_, movesAlong := pathkey.Within(move.From, key)
	if written == "" || !leadsThere || movesAlong {
		return text.Link{}, false
	}
	link = text.Link{Path: key, Target: path.Join(move.To, rest), OldPath: key, OldTarget: written}
	isRenamed := ownPath(target) == move.From && path.Dir(move.From) == path.Dir(move.To)
	switch {
	case isRenamed:
		// The way there stays as the user wrote it.
		way, _ := path.Split(strings.TrimRight(written, "/"))
		link.Target = way + path.Base(move.To)
	case !workspace.IsAbsolute(written):
		link.Target = pathkey.Relative(path.Dir(key), link.Target)
	}
	if isRenamed && path.Base(key) == path.Base(move.From) {
		link.Path = path.Join(path.Dir(key), path.Base(move.To))
	}
	return link, true
}

// ownPath is where a name itself lies, even if it is a link.
func ownPath(key string) string { return path.Join(workspace.RealPath(path.Dir(key)), path.Base(key)) }

// linksNear lists the links that may lead to what moves, if that is an asset, a part of one or a folder of them:
// those of its checkout, and those in the hosts' roots.
func (s *editSession) linksNear(move text.Move) []string {
	var links []string
	concernsAsset := false
	for _, asset := range s.snapshot.Summaries() {
		ends := []string{move.From, move.To}
		isInAsset := withinAny([]string{asset.Key}, move.From) || withinAny([]string{asset.Key}, move.To)
		concernsAsset = concernsAsset || isInAsset || withinAny(ends, asset.Key)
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
	top := s.files.Top(path.Dir(move.From))
	links = append(links, s.files.LinksUnder(top)...)
	// The search of the checkout passes over roots that Git ignores.
	for _, root := range append(host.RootsOf(top), host.OtherRoots(s.setup(top))...) {
		links = append(links, s.files.LinksUnder(root.Path)...)
	}
	var own []string
	for _, link := range links {
		own = append(own, ownPath(link))
	}
	return own
}

func (s *editSession) setup(folder string) host.Setup { return s.env.Setup(folder, s.read) }

// setupFor is the machine as a host sees it that starts where it meets a root: here, or in the root's project.
func (s *editSession) setupFor(root host.Root) host.Setup {
	if here := s.setup(s.dir); s.dir != "" && root.ScannedFrom(here) {
		return here
	}
	return s.setup(cmp.Or(root.Project, root.Path))
}

// followSwitches keeps the hosts' settings about a skill in force when it gets another name or place.
func (s *editSession) followSwitches(p *plan) error {
	for _, before := range s.touched(p.Change) {
		if before.Skill == nil {
			continue
		}
		after := before.After(p.Change)
		for _, each := range host.All {
			was, is := before.VerdictOf(each), after.VerdictOf(each)
			if each.Switches == nil || !was.Reached() || !was.Loads() || !is.Loads() {
				continue
			}
			if err := s.followSwitchesIn(p, each, before, after); err != nil {
				return err
			}
		}
	}
	return nil
}

// followSwitchesIn follows the name that one host gives a skill, and then those of the skill's other links, since a
// setting may use any of them.
func (s *editSession) followSwitchesIn(p *plan, h *host.Host, before, after *index.Asset) error {
	was, is := before.VerdictOf(h), after.VerdictOf(h)
	editCount := len(p.Edits)
	if err := s.followSwitchesOf(p, before, before.Switched(was), is.Name); err != nil {
		return err
	}
	hasSetting := len(p.Edits) > editCount
	followed := []string{was.Name}
	olds, news := before.VerdictsByPlace(h), after.VerdictsByPlace(h)
	if len(olds) != len(news) {
		return nil
	}
	for i, old := range olds {
		name := news[i].Name
		if old.Name == name || slices.Contains(followed, old.Name) || hasSetting && name == is.Name {
			continue
		}
		followed = append(followed, old.Name)
		if err := s.followSwitchesOf(p, before, before.Switched(old), name); err != nil {
			return err
		}
	}
	return nil
}

func (s *editSession) followSwitchesOf(p *plan, asset *index.Asset, skill host.Switched, name string) error {
	if skill.Name == name && len(p.Moves) == 0 {
		return nil
	}
	change, err := skill.Root.Host.Switches.Follow(s.setupFor(skill.Root), host.Renamed{
		Skill: skill, Name: name, Moves: p.Moves, IsNameShared: s.hasNamesake(asset, skill),
	})
	if err != nil {
		return s.explainSettings(err)
	}
	p.hostPaths = append(p.hostPaths, pathsOf(change)...)
	p.Edits = slices.Concat(notYetIn(p.Edits, change.Edits), p.Edits)
	change.Edits = nil
	p.Add(change)
	return nil
}

// notYetIn keeps the edits that touch none of some others.
func notYetIn(others, edits []text.Edit) []text.Edit {
	return slices.DeleteFunc(edits, func(edit text.Edit) bool {
		return slices.ContainsFunc(others, func(other text.Edit) bool {
			return other.File.Path == edit.File.Path && other.Span.Meets(edit.Span)
		})
	})
}

// hasNamesake reports whether the skill's host knows another skill by its name, which a setting then concerns too.
func (s *editSession) hasNamesake(asset *index.Asset, skill host.Switched) bool {
	real := workspace.RealPath(asset.Key)
	return slices.ContainsFunc(s.snapshot.Catalog.SkillsCalled(skill.Name), func(entry index.Entry) bool {
		return entry.Root.Host == skill.Root.Host && workspace.RealPath(entry.Key) != real
	})
}
