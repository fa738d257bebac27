package index

import (
	"slices"
	"strings"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Digest is what a search of the whole workspace needs of one asset. It holds none of the asset's text.
type Digest struct {
	Titles []Title
	// Heading and About introduce the asset to someone who is choosing a name.
	Heading, About string
	// uses are the names of other things that it holds.
	uses []use
	// reachesOut says that one of its paths leads out of its folder.
	reachesOut bool
}

// Title is one thing that an asset is, and where it is named. The place is good for its path and position only.
type Title struct {
	Kind  vocab.Ref
	Noun  string
	Name  string
	Place text.Place
}

type use struct {
	kind vocab.Ref
	name string
}

// sharedKinds are the names that mean the same in more than one asset.
var sharedKinds = []vocab.Ref{
	vocab.SkillRef, vocab.PluginRef, vocab.DesignRef, vocab.CraftRef, vocab.AtomRef, vocab.CapabilityRef,
	vocab.SubagentRef, vocab.AgentSkillRef,
}

// Digest loads the asset the first time only.
func (s *Summary) Digest() *Digest {
	if known := s.digest.Load(); known != nil {
		return known
	}
	digest := digestOf(s.Load())
	s.digest.Store(digest)
	return digest
}

func digestOf(a *Asset) *Digest {
	digest := &Digest{}
	for _, role := range a.Roles {
		if model, introduces := role.Model.(Introducer); introduces && len(a.exports) > 0 {
			heading, about := model.Introduce()
			digest.Heading, digest.About = strings.Clone(heading), strings.Clone(about)
		}
		if status, found := (&Catalog{}).Overall(role); found && !status.IsPart {
			name, place := strings.Clone(status.Name), detached(status.Place)
			digest.Titles = append(digest.Titles, Title{role.Kind.Ref, status.Kind.Noun(), name, place})
		}
	}
	if a.Craft != nil {
		place := detached(a.Craft.FirstLine())
		digest.Titles = append(digest.Titles, Title{vocab.CraftRef, vocab.CraftRef.String(), a.Stem(), place})
	}
	for _, ref := range a.Refs {
		digest.reachesOut = digest.reachesOut || ref.IsPath() && strings.Contains(ref.Name, "..")
		isNew := !slices.Contains(digest.uses, use{ref.Kind, ref.Name})
		if slices.Contains(sharedKinds, ref.Kind) && isNew {
			digest.uses = append(digest.uses, use{ref.Kind, strings.Clone(ref.Name)})
		}
	}
	return digest
}

// detached is a place with the same path and position, in a file whose other lines are empty.
func detached(at text.Place) text.Place {
	line := at.File.Position(at.Span.Start, text.UTF8).Line
	start := 0
	if line > 0 {
		start = at.File.Line(line).Start
	}
	file := &text.File{
		Path:      at.File.Path,
		Text:      strings.Clone(strings.Repeat("\n", line) + at.File.Text[start:at.Span.End]),
		HiddenBOM: at.File.HiddenBOM && line == 0,
	}
	return file.Place(at.Span.Shift(line - start))
}

// Serves reports whether Open Design takes a title's name for the asset that has it.
func (c *Catalog) Serves(summary *Summary, title Title) bool {
	entry, found := c.Resolve(title.Kind, title.Name, &Asset{Source: summary.Source})
	return found && entry.Key == summary.Key
}

// Naming loads the assets that may hold a name: with no owner, the name itself, and otherwise any that resolves to
// the owner, which is among them.
func (s *Snapshot) Naming(kind vocab.Ref, name string, owner *Asset) []*Asset {
	if kind == vocab.FileRef {
		return s.Near([]string{name})
	}
	return s.Where(func(summary *Summary) bool {
		from := &Asset{Source: summary.Source}
		isMeant := func(each use) bool {
			if owner == nil {
				return each == use{kind, name}
			}
			entry, found := s.Catalog.Resolve(each.kind, each.name, from)
			return found && entry.Key == owner.Key
		}
		return owner != nil && summary.Key == owner.Key || slices.ContainsFunc(summary.Digest().uses, isMeant)
	})
}

// Near loads the assets whose paths a move of some files or folders could break: those that hold one or lie in one,
// the configs, and those with a path that leads out of their folder.
func (s *Snapshot) Near(keys []string) []*Asset {
	return s.Where(func(summary *Summary) bool {
		overlaps := func(key string) bool {
			_, holds := pathkey.Within(summary.Folder, key)
			_, liesIn := pathkey.Within(key, summary.Folder)
			return holds || liesIn
		}
		return slices.ContainsFunc(keys, overlaps) || summary.OwnConfig != nil || summary.Digest().reachesOut
	})
}
