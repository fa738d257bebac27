package index

import (
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// Snapshot is the workspace at one moment. A request keeps the one that it began with.
//
// It holds summaries. The methods that give an Asset load it, so a search of the whole workspace should sift
// Summaries first.
type Snapshot struct {
	// sorted is by key. Edited holds newer versions of a few of them, so that a
	// keystroke need not copy a list as long as the workspace.
	sorted, edited []*Summary
	Catalog        *Catalog
	// Open holds the editor's buffers by path, whether or not they belong to an asset.
	Open map[string]Buffer
}

// maxEdited is how many newer versions are kept apart.
const maxEdited = 32

// Buffer is a file as the editor holds it.
type Buffer struct {
	File    *text.File
	Version int32
}

// NewSnapshot builds a snapshot. It keeps the catalog of a previous one, which
// may be nil, unless a name has changed, so that findings which read it stay cached.
func NewSnapshot(summaries []*Summary, open map[string]Buffer, switches []host.Switch, previous *Snapshot) *Snapshot {
	slices.SortFunc(summaries, func(a, b *Summary) int { return strings.Compare(a.Key, b.Key) })
	s := &Snapshot{sorted: summaries, Open: open}
	sameNames := func(a, b *Summary) bool { return a == b || slices.Equal(a.exports, b.exports) }
	isSame := previous != nil && slices.Equal(previous.Catalog.switches, switches) &&
		slices.EqualFunc(previous.Summaries(), summaries, sameNames)
	if isSame {
		s.Catalog = previous.Catalog
	} else {
		s.Catalog = newCatalog(summaries, switches)
	}
	return s
}

// Summaries lists the assets by key, and loads none. The caller must not change the list.
func (s *Snapshot) Summaries() []*Summary {
	if len(s.edited) == 0 {
		return s.sorted
	}
	return merged(s.sorted, s.edited)
}

// Assets loads every asset, in order of key.
func (s *Snapshot) Assets() []*Asset { return loadAll(s.Summaries()) }

// Where loads the assets whose summaries pass a test.
func (s *Snapshot) Where(keep func(*Summary) bool) []*Asset {
	var assets []*Asset
	for _, summary := range s.Summaries() {
		if keep(summary) {
			assets = append(assets, summary.Load())
		}
	}
	return assets
}

func loadAll(summaries []*Summary) []*Asset {
	var assets []*Asset
	for _, summary := range summaries {
		assets = append(assets, summary.Load())
	}
	return assets
}

func merged(sorted, newer []*Summary) []*Summary {
	all := slices.Clone(sorted)
	for _, summary := range newer {
		if i, found := search(all, summary.Key); found {
			all[i] = summary
		} else {
			all = slices.Insert(all, i, summary)
		}
	}
	return all
}

// With derives a snapshot in which some assets are replaced or added. It keeps them in memory.
func (s *Snapshot) With(open map[string]Buffer, assets ...*Asset) *Snapshot {
	var summaries []*Summary
	for _, asset := range assets {
		summaries = append(summaries, Hold(asset))
	}
	return s.WithSummaries(open, summaries...)
}

// WithSummaries is With for assets that may not be loaded.
func (s *Snapshot) WithSummaries(open map[string]Buffer, summaries ...*Summary) *Snapshot {
	if len(summaries) > maxEdited {
		return NewSnapshot(merged(s.Summaries(), summaries), open, s.Catalog.switches, s)
	}
	next := &Snapshot{sorted: s.sorted, edited: slices.Clone(s.edited), Catalog: s.Catalog, Open: open}
	added := false
	for _, summary := range summaries {
		var before []Entry
		if old := next.Summary(summary.Key); old != nil {
			before = old.exports
		} else {
			added = true
		}
		if !slices.Equal(before, summary.exports) {
			next.Catalog = next.Catalog.replaced(summary.Key, before, summary.exports)
		}
		next.edited = slices.DeleteFunc(next.edited, func(other *Summary) bool { return other.Key == summary.Key })
		next.edited = append(next.edited, summary)
	}
	if added || len(next.edited) > maxEdited {
		next.sorted, next.edited = merged(next.sorted, next.edited), nil
	}
	return next
}

func search(sorted []*Summary, key string) (int, bool) {
	return slices.BinarySearchFunc(sorted, key, func(s *Summary, key string) int { return strings.Compare(s.Key, key) })
}

// Summary finds an asset by its key, and does not load it.
func (s *Snapshot) Summary(key string) *Summary {
	if i := slices.IndexFunc(s.edited, func(each *Summary) bool { return each.Key == key }); i >= 0 {
		return s.edited[i]
	}
	if i, found := search(s.sorted, key); found {
		return s.sorted[i]
	}
	return nil
}

// Asset loads an asset by its key. It is also nil for one that has lost its names because a file has changed since
// the last scan, so that a caller never gets less than the catalog has promised.
func (s *Snapshot) Asset(key string) *Asset {
	summary := s.Summary(key)
	if summary == nil {
		return nil
	}
	asset := summary.Load()
	if !slices.Equal(asset.exports, summary.exports) {
		return nil
	}
	return asset
}

// SummariesAround lists the assets that a path is or lies in, nearest first, and loads none.
func (s *Snapshot) SummariesAround(path string) []*Summary {
	var summaries []*Summary
	for key := range pathkey.Ancestors(path) {
		if summary := s.Summary(key); summary != nil {
			summaries = append(summaries, summary)
		}
	}
	return summaries
}

// Around loads the assets that a path is or lies in, nearest first.
func (s *Snapshot) Around(path string) []*Asset { return loadAll(s.SummariesAround(path)) }

// Readers loads the assets that have a path among their files, nearest first.
func (s *Snapshot) Readers(path string) []*Asset {
	isOthers := func(asset *Asset) bool { return !asset.Reads(path) && !asset.HasBrokenLink(path) }
	return slices.DeleteFunc(s.Around(path), isOthers)
}

// Find gives the asset that reads a file, and the file. Both are nil for any other path.
func (s *Snapshot) Find(path string) (*Asset, *text.File) {
	for _, asset := range s.Readers(path) {
		if file := asset.File(path); file != nil {
			return asset, file
		}
	}
	return nil, nil
}

// View is one file of one asset in a snapshot: what an editor's request is about.
type View struct {
	Snapshot *Snapshot
	Asset    *Asset
	File     *text.File
}

// View finds the view of a path. It fails for a file that is no asset's.
func (s *Snapshot) View(path string) (View, bool) {
	asset, file := s.Find(path)
	return View{s, asset, file}, asset != nil
}

// Differences lists the keys of the assets that have come, gone or changed since an older snapshot.
func (s *Snapshot) Differences(older *Snapshot) []string {
	candidates := [][]*Summary{s.edited, older.edited}
	sharesList := len(s.sorted) > 0 && len(older.sorted) > 0 && &older.sorted[0] == &s.sorted[0]
	if !sharesList {
		candidates = append(candidates, s.sorted, older.sorted)
	}
	var keys []string
	for _, summary := range slices.Concat(candidates...) {
		if s.Summary(summary.Key) != older.Summary(summary.Key) {
			keys = append(keys, summary.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
