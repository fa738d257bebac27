package workspace

import (
	"maps"
	"path"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
)

// loadAll summarises what the search found, keeping each previous summary that nothing has touched.
func (s *scan) loadAll() []*index.Summary {
	summaries := iter.Map(s.candidates(), s.load)
	for key := range s.configs {
		if _, loaded := s.found[key]; !loaded {
			summaries = append(summaries, s.load(&candidate{paths: []index.Path{{Key: key, IsFile: true}}}))
		}
	}
	return summaries
}

func (s *scan) load(found *candidate) *index.Summary {
	key, isFile := found.paths[0].Key, found.paths[0].IsFile
	source := index.Source{Key: key, Folder: key, Kinds: s.kinds, Placement: s.locator.Locate(found.paths...)}
	mainFile := pathkey.Child(key, vocab.SkillFile)
	if isFile {
		source.Folder, mainFile = pathkey.Parent(key), key
	}
	source.Config = s.configFor(source.Folder)
	source.Wishes = source.Config.Wishes(mainFile)
	if len(s.options.Hosts) > 0 {
		source.Wishes.Forced = s.options.Hosts
	}
	isConfig := path.Base(key) == vocab.ConfigFile
	if isConfig {
		source.OwnConfig = s.readConfig(key)
		source.MissingRoots = s.missingRoots(source.OwnConfig)
	}
	source.Reported = isConfig || found.reported && !source.Config.Excludes(key, !isFile)
	s.markSubmitted(&source)

	old := s.previous.Summary(key)
	if old != nil && isSameSource(&old.Source, &source) {
		return s.update(old)
	}
	source.Listing = s.listAsset(&source, nil)
	return s.summarize(source, old.Held())
}

// isSameSource compares what a scan works out before it lists an asset's files.
func isSameSource(old, fresh *index.Source) bool {
	sameConfig := old.Config == fresh.Config && old.OwnConfig == fresh.OwnConfig &&
		slices.Equal(old.MissingRoots, fresh.MissingRoots)
	sameUse := old.Reported == fresh.Reported && old.Submitted() == fresh.Submitted()
	samePlace := old.Folder == fresh.Folder && old.Equal(fresh.Placement)
	return !old.Provisional && sameUse && sameConfig && samePlace
}

// updateTouched gives the new summaries of the assets that changes have reached, when none has changed its place.
func (s *scan) updateTouched() []*index.Summary {
	touched := map[*index.Summary]bool{}
	for key := range s.changed.paths {
		for _, summary := range s.previous.SummariesAround(key) {
			touched[summary] = true
		}
	}
	if s.hasRelistedRoot() {
		for _, summary := range s.previous.Summaries() {
			if summary.IsFile() && s.changed.relisted[summary.Folder] {
				touched[summary] = true
			}
		}
	}
	update := func(old **index.Summary) *index.Summary { return s.update(*old) }
	updated := iter.Map(slices.Collect(maps.Keys(touched)), update)
	return slices.DeleteFunc(updated, func(summary *index.Summary) bool { return touched[summary] })
}

// hasRelistedRoot reports whether names differ below a root, where they are side files of its loose skills.
func (s *scan) hasRelistedRoot() bool {
	for folder := range s.changed.relisted {
		if len(s.locator.Roots(folder)) > 0 {
			return true
		}
	}
	return false
}

// update gives an asset's summary after the changes, which is the old one if they made no difference.
func (s *scan) update(old *index.Summary) *index.Summary {
	source := old.Source
	namesMayDiffer := s.changed.relisted[old.Folder] || s.changed.covers(old.Folder) || s.changed.needsFullWalk
	sizesMayDiffer := s.changed.parents[old.Folder] && needsSizes(&source, old.Listing)
	if namesMayDiffer || sizesMayDiffer {
		source.Listing = s.listAsset(&source, old.Listing)
	}
	isListedAlike := isSameListing(old.Listing, source.Listing)
	if isListedAlike && !s.changed.outdatesFiles(old) {
		return old
	}
	fresh := s.summarize(source, old.Held())
	if isListedAlike && hasSameText(old.Held(), fresh.Held()) {
		return old
	}
	return fresh
}

func hasSameText(old, fresh *index.Asset) bool {
	if old == nil || fresh == nil {
		return false
	}
	isAllRead := len(old.Unread)+len(fresh.Unread) == 0
	return isAllRead && maps.Equal(old.Files, fresh.Files) && maps.Equal(old.Dangling, fresh.Dangling)
}

// summarize keeps an asset in memory only if it is a config, or has a file open. Old may be nil.
func (s *scan) summarize(source index.Source, old *index.Asset) *index.Summary {
	isConfig := path.Base(source.Key) == vocab.ConfigFile
	if !isConfig && !s.isOpen(source.Key) {
		source.Disk = &assetDisk{disk: s.disk}
		return index.Summarize(source)
	}
	source.Disk = &assetDisk{disk: s.disk, open: s.open, known: filesByPath(old), changed: s.changed}
	return index.Hold(index.Build(source, old))
}
