package index

import (
	"maps"
	"slices"
	"strings"

	"od-lsp/internal/core/text"
)

// Snapshot is the workspace at one moment. A request keeps the one that it began with.
type Snapshot struct {
	// Assets are sorted by key.
	Assets  []*Asset
	Catalog *Catalog
	// Open holds the editor's buffers by path, whether or not they belong to an asset.
	Open map[string]Buffer
}

// Buffer is a file as the editor holds it.
type Buffer struct {
	File    *text.File
	Version int32
}

// NewSnapshot builds a snapshot. It keeps the catalog of a previous one, which
// may be nil, unless a name has changed, so that findings which read it stay cached.
func NewSnapshot(assets []*Asset, open map[string]Buffer, overrides Overrides, previous *Snapshot) *Snapshot {
	slices.SortFunc(assets, func(a, b *Asset) int { return strings.Compare(a.Key, b.Key) })
	s := &Snapshot{Assets: assets, Open: open}
	if previous != nil && maps.EqualFunc(previous.Catalog.overrides, overrides, maps.Equal) && slices.Equal(allExports(previous.Assets), allExports(assets)) {
		s.Catalog = previous.Catalog
	} else {
		s.Catalog = newCatalog(assets, overrides)
	}
	return s
}

func allExports(assets []*Asset) []Entry {
	var entries []Entry
	for _, asset := range assets {
		entries = append(entries, asset.exports...)
	}
	return entries
}

// With derives a snapshot in which some assets are replaced or added.
func (s *Snapshot) With(open map[string]Buffer, assets ...*Asset) *Snapshot {
	next := &Snapshot{Assets: slices.Clone(s.Assets), Catalog: s.Catalog, Open: open}
	renamed := false
	for _, asset := range assets {
		i, found := next.search(asset.Key)
		if !found {
			next.Assets = slices.Insert(next.Assets, i, &Asset{})
		}
		renamed = renamed || !slices.Equal(next.Assets[i].exports, asset.exports)
		next.Assets[i] = asset
	}
	if renamed {
		next.Catalog = newCatalog(next.Assets, s.Catalog.overrides)
	}
	return next
}

func (s *Snapshot) search(key string) (int, bool) {
	return slices.BinarySearchFunc(s.Assets, key, func(a *Asset, key string) int { return strings.Compare(a.Key, key) })
}

// Asset finds an asset by its key.
func (s *Snapshot) Asset(key string) *Asset {
	if i, found := s.search(key); found {
		return s.Assets[i]
	}
	return nil
}

// Around lists the assets that a path is or lies in, nearest first.
func (s *Snapshot) Around(path string) []*Asset {
	var assets []*Asset
	for key := range text.Ancestors(path) {
		if asset := s.Asset(key); asset != nil {
			assets = append(assets, asset)
		}
	}
	return assets
}

// Find gives the asset that reads a file, and the file. Both are nil for any other path.
func (s *Snapshot) Find(path string) (*Asset, *text.File) {
	for _, asset := range s.Around(path) {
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

// Changed lists the assets whose findings may differ from those in an older snapshot, which may be nil.
func (s *Snapshot) Changed(older *Snapshot) []*Asset {
	if older == nil || older.Catalog != s.Catalog || len(older.Assets) != len(s.Assets) {
		return s.Assets
	}
	var changed []*Asset
	for i, asset := range s.Assets {
		if older.Assets[i] != asset {
			changed = append(changed, asset)
		}
	}
	return changed
}
