package workspace

import (
	"math"
	"path"
	"slices"
	"sync"

	"od-lsp/core/ignore"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

const (
	// maxListing bounds the names listed for one asset, which at a repository's top holds the whole repository.
	maxListing = 20000
	// smallListing is more names than nearly any asset has. It is also all that a skill's ignored folders get.
	smallListing = 2000
	// namesDepth is how deep the files lie that decide an asset's names.
	namesDepth = 2
)

// listAsset lists the folder in which an asset's paths start. It keeps an old listing that is the same.
func (s *scan) listAsset(source *index.Source, old index.Listing) index.Listing {
	isLooseSkill := source.IsFile() && path.Base(source.Key) != vocab.ConfigFile && source.Root.Holds == vocab.SkillRef
	if source.IsFile() && !isLooseSkill {
		return nil
	}
	list := func() index.Listing {
		fresh := s.listTree(source)
		if source.Submitted() {
			fresh = s.withIgnoredMarked(source.Folder, fresh, s.inheritedIgnores(source.Folder))
		}
		if !isSameListing(old, fresh) {
			return fresh
		}
		return old
	}
	if !isLooseSkill {
		return list()
	}
	// A root is listed once for all of its loose skills.
	shared, _ := s.rootListings.LoadOrStore(rootListing{source.Folder, source.Reported}, sync.OnceValue(list))
	return shared.(func() index.Listing)()
}

type rootListing struct {
	folder   string
	reported bool
}

// needsSizes reports whether a rule limits the size of an asset's files.
func needsSizes(source *index.Source, items index.Listing) bool {
	return source.Reported && !source.IsFile() && (source.Submitted() || items.Has(vocab.PluginFile))
}

func (s *scan) listTree(source *index.Source) index.Listing {
	folder := source.Folder
	l := lister{scan: s, withSizes: needsSizes(source, s.list(folder))}
	depth := math.MaxInt
	if !source.Reported {
		depth = namesDepth
	}
	budget := smallListing
	if items := l.list(folder, depth, nil, &budget); budget > 0 {
		return items
	}
	// What Git ignores has a budget of its own, so that a .venv cannot use up that of the asset's own files.
	budget, l.ignoredBudget = maxListing, smallListing
	if l.withSizes {
		l.ignoredBudget = maxListing // a plugin is installed whole
	}
	inherited := s.inheritedIgnores(folder)
	return l.list(folder, depth, &inherited, &budget)
}

// lister lists one asset.
type lister struct {
	*scan
	withSizes     bool
	ignoredBudget int
}

// list goes down as many levels as depth says. Above holds the ignore rules for the folder, if they are to be heeded.
func (l *lister) list(folder string, depth int, above *ignore.Rules, budget *int) index.Listing {
	items := l.scan.list(folder)
	*budget -= len(items)
	if !l.withSizes && !slices.ContainsFunc(items, isDirectory) {
		return items
	}
	items = slices.Clone(items)
	var ignored *ignore.Rules
	if above != nil {
		ignored = new(l.disk.ignoresIn(folder, items, *above))
	}
	for i := range items {
		item := &items[i]
		if item.Kind == index.Regular && l.withSizes {
			item.Size = l.disk.size(pathkey.Child(folder, item.Name))
		}
		if item.Kind != index.Directory || unentered(item.Name) || depth == 1 {
			continue
		}
		child, rules, left := pathkey.Child(folder, item.Name), ignored, budget
		if ignored != nil && ignored.Ignores(child, true) {
			rules, left = nil, &l.ignoredBudget
		}
		if *left > 0 {
			item.Items = l.list(child, depth-1, rules, left)
			item.Listed = l.disk.failure(child) == nil
		}
	}
	return items
}

func isDirectory(item index.Item) bool { return item.Kind == index.Directory }
