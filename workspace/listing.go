package workspace

import (
	"path"
	"sync"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

const (
	// maxListing bounds the names listed for one asset, which at a repository's top holds the whole repository.
	maxListing = 20000
	// smallListing is more names than nearly any asset has. It is also all that a skill's ignored folders get.
	smallListing = 2000
	// namesDepth is how deep the files lie that decide an asset's names.
	namesDepth = 2
)

// assetListing is the tree of names under an asset's folder, and the reads that it was made from.
type assetListing struct {
	items index.Listing
	reads *vfs.Recorder
}

// listAsset lists the folder in which an asset's paths start.
func (s *scan) listAsset(source *index.Source) assetListing {
	list := func() assetListing {
		reads := s.fs.Record()
		return assetListing{listTree(reads, source), reads}
	}
	if !source.IsFile() {
		return list()
	}
	if path.Base(source.Key) == vocab.ConfigFile || source.Root.Holds != vocab.SkillRef {
		return assetListing{reads: s.fs.Record()}
	}
	// A root is listed once for all of its loose skills.
	shared, _ := s.rootListings.LoadOrStore(rootListing{source.Folder, source.Reported}, sync.OnceValue(list))
	return shared.(func() assetListing)()
}

type rootListing struct {
	folder   string
	reported bool
}

func listTree(disk *vfs.Recorder, source *index.Source) index.Listing {
	folder := source.Folder
	options := vfs.TreeOptions{MarksIgnored: source.Submitted()}
	// Rules limit the size of these assets.
	isLimited := source.Submitted() || disk.List(folder).Has(vocab.PluginFile)
	options.WithSizes = isLimited && source.Reported && !source.IsFile()
	if options.MarksIgnored {
		options.Ignores = new(disk.InheritedIgnores(folder))
	}
	// The budgets count the names that may still be listed, in and out of what Git ignores.
	list := func(ownBudget, ignoredBudget *int) index.Listing {
		*ownBudget -= len(disk.List(folder))
		options.Enter = func(key string, depth int, isIgnored bool) bool {
			budget := ownBudget
			if isIgnored {
				budget = ignoredBudget
			}
			if *budget <= 0 || !source.Reported && depth >= namesDepth {
				return false
			}
			*budget -= len(disk.List(key))
			return true
		}
		return disk.Tree(folder, options)
	}
	budget := smallListing
	if items := list(&budget, &budget); budget > 0 {
		return items
	}
	// What Git ignores now gets a budget of its own, so that a .venv cannot use up that of the asset's own files.
	options.Ignores = new(disk.InheritedIgnores(folder))
	if options.WithSizes {
		return list(new(maxListing), new(maxListing)) // a plugin is installed whole
	}
	return list(new(maxListing), new(smallListing))
}
