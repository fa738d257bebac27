package index

import (
	"iter"
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/layout"
	"od-lsp/core/vocab"
)

// KindID names a kind of asset on the command line and in JSON, such as "design-system".
type KindID string

// Noun is the kind's name in a sentence.
func (id KindID) Noun() string { return strings.ReplaceAll(string(id), "-", " ") }

// Kind says how the assets of one kind are found and loaded. Each is a package under kinds.
type Kind struct {
	ID KindID
	// Ref is what a reference to one of these assets is, if others can name them.
	Ref vocab.Ref
	// IsAuxiliary marks a kind that serves other assets, such as a config. It is checked, and not counted or listed.
	IsAuxiliary bool
	// Patterns are globs for the files that it is made of. Each may start in any folder.
	Patterns []string
	// Find lists the folder itself, or files in it, if they may be assets of this kind. It is asked about every
	// folder, so it should look at names before anything else.
	Find func(l *Locator, folder string) []Path
	// Load is asked about every asset, and gives nil for one that is not of this kind. It takes the asset's own files
	// with Asset.Read, and anything else from Asset.Disk. It may reuse the parses in an earlier build of the asset,
	// which is empty if there is none.
	Load func(a, earlier *Asset) Model
	// Sketch is Load for a scan, which wants only the model's Names, and so it should read little. It is nil for a
	// kind that gives no names.
	Sketch func(a *Asset) Model
}

// Kinds are loaded in order, so each sees the models of those before it.
type Kinds []*Kind

// Model is what a kind makes of one asset.
type Model interface {
	// Documents are its structured files, which get checks, completion and hover from their vocabulary.
	Documents() []Document
	// Names are what other assets may call it.
	Names() []Entry
	// Refs are the names and paths that it holds, besides those that the vocabulary marks in its documents.
	Refs() []Ref
	// Targets are the hosts for which it is judged.
	Targets() []host.Target
	// Statuses say what becomes of it in each target. They feed list, inspect, the lens and the proof of a fix.
	Statuses(*Catalog) []Status
	// Inspect describes it, with paths relative to a folder. It is nil if there is nothing to show.
	Inspect(snapshot *Snapshot, dir string) Inspection
}

// Inspection is what the inspect command shows. The value itself is encoded as JSON, and embeds a Heading.
type Inspection interface {
	Head() Heading
	// Print writes it for a person.
	Print(page *layout.Page)
}

// MentionsLazily is for a model with references that no rule reads, and that cost too much to find at each keystroke.
type MentionsLazily interface {
	Mentions(add func(Ref))
}

// Introducer is for a model that others name. It describes the asset to someone who is choosing a name.
type Introducer interface {
	Introduce() (heading, about string)
}

// Unlisted supplies the rest of a Model for a kind that has no fate of its own in any host.
type Unlisted struct{}

// Targets gives none.
func (Unlisted) Targets() []host.Target { return nil }

// Statuses gives none.
func (Unlisted) Statuses(*Catalog) []Status { return nil }

// Inspect gives nothing.
func (Unlisted) Inspect(*Snapshot, string) Inspection { return nil }

// Role is one thing that an asset is. A folder can have several: a plugin's SKILL.md may also load as a skill.
type Role struct {
	Kind  *Kind
	Model Model
}

// ModelsOf gives those of an asset's models that have some type, which may be an interface.
func ModelsOf[M any](a *Asset) iter.Seq[M] {
	return func(yield func(M) bool) {
		for _, role := range a.Roles {
			if model, fits := role.Model.(M); fits && !yield(model) {
				return
			}
		}
	}
}

// ModelOf gives the first of them.
func ModelOf[M any](a *Asset) (model M, found bool) {
	for model := range ModelsOf[M](a) {
		return model, true
	}
	return model, false
}

// Find lists the possible assets of every kind that a folder is or holds.
func (l *Locator) Find(folder string) []Path {
	var paths []Path
	for _, kind := range l.Kinds {
		if kind.Find == nil {
			continue
		}
		for _, found := range kind.Find(l, folder) {
			if !slices.Contains(paths, found) {
				paths = append(paths, found)
			}
		}
	}
	return paths
}

// MayBeAsset reports whether a folder may itself be an asset.
func (l *Locator) MayBeAsset(folder string) bool {
	return slices.Contains(l.Find(folder), Path{Key: folder})
}

// FolderWith makes a Kind.Find for a kind whose asset is a folder with one of some names in it.
func FolderWith(names ...string) func(*Locator, string) []Path {
	return func(l *Locator, folder string) []Path {
		if slices.ContainsFunc(names, l.List(folder).Has) {
			return []Path{{Key: folder}}
		}
		return nil
	}
}

// MarkdownFiles lists the .md files of a folder, each as an asset of its own.
func (l *Locator) MarkdownFiles(folder string) []Path {
	var paths []Path
	for _, item := range l.List(folder) {
		if item.Kind != Directory && strings.HasSuffix(item.Name, ".md") {
			paths = append(paths, Path{Key: path.Join(folder, item.Name), IsFile: true})
		}
	}
	return paths
}

// Patterns lists the globs of all the kinds.
func (kinds Kinds) Patterns() []string {
	var patterns []string
	for _, kind := range kinds {
		patterns = append(patterns, kind.Patterns...)
	}
	slices.Sort(patterns)
	return slices.Compact(patterns)
}

// HasFileType reports whether some kind has files with the same extension as a path.
func (kinds Kinds) HasFileType(key string) bool {
	hasExtension := func(pattern string) bool { return strings.EqualFold(path.Ext(pattern), path.Ext(key)) }
	return slices.ContainsFunc(kinds, func(kind *Kind) bool { return slices.ContainsFunc(kind.Patterns, hasExtension) })
}

// AffectsDiscovery reports whether some pattern starts with a name, so that it can make an asset of its folder.
func (kinds Kinds) AffectsDiscovery(name string) bool {
	startsWithIt := func(pattern string) bool {
		first, _, _ := strings.Cut(pattern, "/")
		return strings.EqualFold(first, name)
	}
	return slices.ContainsFunc(kinds, func(kind *Kind) bool { return slices.ContainsFunc(kind.Patterns, startsWithIt) })
}
