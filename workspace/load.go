package workspace

import (
	"path"
	"reflect"

	"github.com/sourcegraph/conc/iter"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/vfs"
)

// assetDisk is the Disk of one summary. The summary is stale when an answer in either recorder has changed.
type assetDisk struct {
	*vfs.Recorder
	// listingReads made the summary's Listing. It outlasts a keystroke, and a root's loose skills share it.
	listingReads *vfs.Recorder
	// configFile is set if the asset is a config, whose findings must be in the very file that the search parsed.
	configFile *text.File
}

// Read gives an open buffer, or else the file.
func (d *assetDisk) Read(key string) (*text.File, error) {
	if d.configFile != nil && d.configFile.Path == key {
		return d.configFile, nil
	}
	return d.Recorder.Read(key)
}

func diskOf(summary *index.Summary) *assetDisk { return summary.Disk.(*assetDisk) }

func isStale(summary *index.Summary) bool {
	disk := diskOf(summary)
	return disk.IsStale() || disk.listingReads.IsStale()
}

// HasConflict reports whether an asset has failed to read a file again as it was. What is made of the asset is then
// wrong, and a scan that will replace it has been asked for.
func HasConflict(summary *index.Summary) bool { return diskOf(summary).HasConflict() }

// loadAll summarises what the search found, and the configs that it read. It keeps each previous summary that holds.
func (s *scan) loadAll() []*index.Summary {
	summaries := iter.Map(s.candidates(), s.load)
	for key := range s.configsRead.Range {
		if _, isLoaded := s.found[key.(string)]; !isLoaded {
			summaries = append(summaries, s.load(&candidate{paths: []index.Path{{Key: key.(string), IsFile: true}}}))
		}
	}
	return summaries
}

func (s *scan) load(found *candidate) *index.Summary {
	source := s.sourceOf(found)
	old := s.previous.Summary(source.Key)
	switch {
	case old == nil || !isSameSource(old.Source, source):
		return s.listAndSummarize(source, old)
	case isStale(old):
		return s.reload(old)
	}
	return old
}

// sourceOf works out an asset's surroundings. It leaves out the listing and the disk.
func (s *scan) sourceOf(found *candidate) index.Source {
	key, isFile := found.paths[0].Key, found.paths[0].IsFile
	source := index.Source{Key: key, Folder: key, Kinds: s.kinds, Provisional: s.isProvisional}
	source.Placement = s.locator.Locate(found.paths...)
	mainFile := pathkey.Child(key, vocab.SkillFile)
	if isFile {
		source.Folder, mainFile = pathkey.Parent(key), key
	}
	source.Config = s.configFor(source.Folder)
	source.HostOverrides = source.Config.HostOverrides(mainFile)
	if len(s.options.Hosts) > 0 {
		source.HostOverrides.Forced = s.options.Hosts
	}
	isConfig := path.Base(key) == vocab.ConfigFile
	if isConfig {
		source.OwnConfig, _ = s.readConfig(key)
		source.MissingRoots = s.missingRoots(source.OwnConfig)
	}
	source.Reported = isConfig || found.reported && !source.Config.Excludes(key, !isFile)
	s.markSubmitted(&source)
	return source
}

// isSameSource compares a summary's source with a result of sourceOf.
func isSameSource(old, fresh index.Source) bool {
	old.Listing, old.Disk = nil, nil
	// A config is parsed once, so two pointers are two versions.
	return old.Config == fresh.Config && old.OwnConfig == fresh.OwnConfig && reflect.DeepEqual(old, fresh)
}

// reloadStale gives a new summary for each that is stale, when no asset has come, gone or changed its place.
func (s *scan) reloadStale() []*index.Summary {
	var stale []*index.Summary
	for _, summary := range s.previous.Summaries() {
		if isStale(summary) {
			stale = append(stale, summary)
		}
	}
	return iter.Map(stale, func(old **index.Summary) *index.Summary { return s.reload(*old) })
}

func (s *scan) reload(old *index.Summary) *index.Summary {
	if reads := diskOf(old).listingReads; !reads.IsStale() {
		return s.summarize(old.Source, reads, old)
	}
	return s.listAndSummarize(old.Source, old)
}

func (s *scan) listAndSummarize(source index.Source, old *index.Summary) *index.Summary {
	listed := s.listAsset(&source)
	source.Listing = listed.items
	return s.summarize(source, listed.reads, old)
}

// summarize keeps an asset in memory only if it is a config, or has a file open. Old may be nil.
func (w *Workspace) summarize(source index.Source, listingReads *vfs.Recorder, old *index.Summary) *index.Summary {
	disk := &assetDisk{Recorder: w.fs.Record(), listingReads: listingReads}
	if source.OwnConfig != nil {
		disk.configFile = source.OwnConfig.File
	}
	source.Disk = disk
	if source.OwnConfig == nil && !disk.IsOpen(source.Key) {
		return index.Summarize(source)
	}
	return index.Hold(index.Build(source, old.Held()))
}
