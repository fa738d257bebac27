package index

import (
	"path"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Placement is where an asset lies, and what around it shows whose it is.
type Placement struct {
	// Places are the paths that lead to it, its own first.
	Places        []host.Place
	Clues         []host.Clue
	HostOverrides host.Overrides
	// Root is the nearest root above it, if any, and Depth is 1 for an entry of that root.
	Root  host.Root
	Depth int
	// StandsAlone says that the asset is a repository or workspace of its own, so its folder's name means nothing.
	StandsAlone bool
	// InLookalikeRoot says that the root is a folder such as docs/skills, which no host scans.
	InLookalikeRoot bool
	// Repository is the nearest folder with a .git, if any.
	Repository string
	// Checkout is the top of the Open Design checkout that holds the asset, if any.
	Checkout string
}

// InRoot reports whether the asset is an entry of a root that holds a kind of asset.
func (p Placement) InRoot(kind vocab.Ref) bool { return p.Depth == 1 && p.Root.Holds == kind }

// identity is the same for an asset under each of its paths.
func (p Placement) identity() string {
	least := p.Places[0].Key
	for _, place := range p.Places[1:] {
		least = min(least, place.Key)
	}
	return least
}

// Locator decides where assets lie. It learns of the disk only through its functions, so a test can supply a map.
type Locator struct {
	Kinds Kinds
	// Has reports whether a folder holds a name, List gives its names, and Read a file or nil.
	Has  func(folder, name string) bool
	List func(folder string) Listing
	Read func(key string) *text.File
	// Shared holds the roots that the environment and settings name, by path.
	Shared map[string][]host.Root
	Home   string
	// Targets are the folders that the user opened or named.
	Targets []string

	// signs holds the result of signsIn for each folder.
	signs sync.Map
}

// Roots gives the roots that a folder is, the owner's first.
func (l *Locator) Roots(folder string) []host.Root {
	shared, conventional := l.Shared[folder], host.RootsAt(folder)
	roots := slices.Clone(shared)
	for _, root := range conventional {
		// In the home folder the hosts have roots of their own kind, and not a project's.
		isCovered := len(shared) > 0 && (root.Project == l.Home || root.Host == host.Format) ||
			slices.ContainsFunc(shared, func(other host.Root) bool { return other.Host == root.Host })
		// A skill that happens to be called craft is not the craft folder.
		isSkill := root.Holds != vocab.SkillRef && !root.Scanner().Files && l.List(folder).Has(vocab.SkillFile)
		if !isCovered && !isSkill {
			roots = append(roots, root)
		}
	}
	slices.SortStableFunc(roots, func(a, b host.Root) int { return ownership(a) - ownership(b) })
	return roots
}

// ownership is lowest for the root that says most about whose the folder is.
func ownership(root host.Root) int {
	switch {
	case root.NeedsSign:
		return 2
	case root.Borrowed:
		return 1
	}
	return 0
}

// SkillRoots is Roots without those that hold subagents or commands.
func (l *Locator) SkillRoots(folder string) []host.Root {
	return slices.DeleteFunc(l.Roots(folder), func(root host.Root) bool { return root.Scanner().Files })
}

// Repository is the nearest folder at or above one that has a .git, or empty.
func (l *Locator) Repository(folder string) string {
	for ancestor := range pathkey.Ancestors(folder) {
		if l.Has(ancestor, ".git") {
			return ancestor
		}
	}
	return ""
}

// Path is one path that leads to an asset.
type Path struct {
	Key    string
	IsFile bool
}

// Locate places an asset that some paths lead to, its own first.
func (l *Locator) Locate(paths ...Path) Placement {
	at := l.Position(paths...)
	at.Clues = l.clues(paths[0])
	at.Checkout = l.checkout(paths[0].Key, at.Repository)
	return at
}

// Position is Locate without the Clues and the Checkout, which cost most of its reads.
func (l *Locator) Position(paths ...Path) Placement {
	own := paths[0]
	at := Placement{Repository: l.Repository(own.Key)}
	for _, each := range paths {
		at.Places = append(at.Places, l.place(each))
	}
	if place := at.Places[0]; len(place.Roots) > 0 && !place.IsSideFile() {
		at.Root, at.Depth = place.Roots[0], place.Depth
	}
	at.InLookalikeRoot = l.isLookalikeRoot(at, own.Key)
	if at.Depth != 1 {
		at.StandsAlone = at.Repository == own.Key || at.Repository == "" && l.isAllThatWasGiven(own.Key)
	}
	return at
}

// checkout knows one by the list that its craft lint reads, as a site may have folders called craft and skills too.
func (l *Locator) checkout(key, repository string) string {
	for folder := range pathkey.Ancestors(path.Dir(key)) {
		if l.Has(folder, host.CraftFolder) && l.Has(path.Join(folder, host.CraftFolder), vocab.PlannedFile) {
			return folder
		}
		if folder == repository {
			break
		}
	}
	return ""
}

// isAllThatWasGiven reports whether no target lies above a folder.
func (l *Locator) isAllThatWasGiven(folder string) bool {
	return !slices.ContainsFunc(l.Targets, func(target string) bool {
		relative, inside := pathkey.Within(target, folder)
		return inside && relative != "."
	})
}

// isLookalikeRoot holds for a root with a common name below a repository's top with no craft beside it.
func (l *Locator) isLookalikeRoot(at Placement, key string) bool {
	project := at.Root.Project
	if project == "" || !at.Root.Host.HasCommonRoots || path.Dir(at.Root.Path) != project {
		return false
	}
	if l.Has(project, host.CraftFolder) {
		return false
	}
	isTop := at.Repository == project || at.Repository == key || at.Repository == "" && l.isAllThatWasGiven(project)
	return !isTop || l.isPlugin(project)
}

// place finds the root above a path. One with a common name, such as skills, gives way to a surer one above it.
func (l *Locator) place(at Path) host.Place {
	place := host.Place{Key: at.Key, IsFile: at.IsFile, FileName: path.Base(at.Key)}
	holder := path.Dir(at.Key)
	if !at.IsFile {
		holder, place.FileName = at.Key, SkillName(l.List(at.Key))
	}
	item, _ := l.List(holder).Item(place.FileName)
	place.LinkedFile = item.Kind == Symlink
	if roots := l.SkillRoots(at.Key); at.IsFile && len(roots) > 0 {
		place.Roots = roots // a root that is a file is a broken link
		return place
	}

	best, repository, hasLeft := place, l.Repository(at.Key), false
	for folder := range pathkey.Ancestors(path.Dir(at.Key)) {
		place.Depth++
		_, isAboveRepository := pathkey.Within(folder, repository)
		found, isRoot := l.inRoot(place, folder, hasLeft || isAboveRepository)
		if isRoot && !found.Roots[0].NeedsSign {
			return found
		}
		if isRoot && best.Roots == nil {
			best = found
		}
		if repository == "" && slices.Contains(l.Targets, folder) && len(l.Roots(path.Dir(folder))) == 0 {
			hasLeft = true
		}
		place.InsideSkill = place.InsideSkill || l.Has(folder, vocab.SkillFile)
		place.InsidePlugin = place.InsidePlugin || path.Base(folder) == "plugins" || !hasLeft && l.isPlugin(folder)
		if folder == l.Home {
			break
		}
	}
	return best
}

// inRoot completes a place if a folder above it is its root. Outside the project, a common name means nothing.
func (l *Locator) inRoot(place host.Place, folder string, isOutside bool) (host.Place, bool) {
	place.Roots = l.Roots(folder)
	if len(place.Roots) == 0 {
		place.Roots, place.Misspelt = host.RootsMeantBy(folder), folder
	}
	place.Roots = slices.DeleteFunc(place.Roots, func(root host.Root) bool {
		if root.Scanner().Files {
			return !place.IsFile
		}
		return place.Depth > 1 && (root.Holds != vocab.SkillRef || isOutside && root.Host.HasCommonRoots)
	})
	if len(place.Roots) == 0 {
		return place, false
	}
	relative, _ := pathkey.Within(folder, place.Key)
	entry, _, _ := strings.Cut(relative, "/")
	item, _ := l.List(folder).Item(entry)
	place.LinkedEntry = item.Kind == Symlink
	place.RootHasSkill = l.Has(folder, vocab.SkillFile)
	return place, true
}
