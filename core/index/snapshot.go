package index

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// Snapshot is the workspace at one moment. A request keeps the one that it began with.
type Snapshot struct {
	// sorted is by key. Edited holds newer versions of a few of them, so that a
	// keystroke need not copy a list as long as the workspace.
	sorted, edited []*Asset
	Catalog        *Catalog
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
func NewSnapshot(assets []*Asset, open map[string]Buffer, switches []host.Switch, previous *Snapshot) *Snapshot {
	slices.SortFunc(assets, func(a, b *Asset) int { return strings.Compare(a.Key, b.Key) })
	s := &Snapshot{sorted: assets, Open: open}
	isSame := previous != nil && slices.Equal(previous.Catalog.switches, switches) &&
		slices.Equal(allExports(previous.Assets()), allExports(assets))
	if isSame {
		s.Catalog = previous.Catalog
	} else {
		s.Catalog = newCatalog(assets, switches)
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

// Assets lists the assets by key. The caller must not change the list.
func (s *Snapshot) Assets() []*Asset {
	if len(s.edited) == 0 {
		return s.sorted
	}
	return merged(s.sorted, s.edited)
}

// Len is the number of assets.
func (s *Snapshot) Len() int { return len(s.sorted) }

func merged(sorted, newer []*Asset) []*Asset {
	all := slices.Clone(sorted)
	for _, asset := range newer {
		if i, found := search(all, asset.Key); found {
			all[i] = asset
		} else {
			all = slices.Insert(all, i, asset)
		}
	}
	return all
}

// With derives a snapshot in which some assets are replaced or added.
func (s *Snapshot) With(open map[string]Buffer, assets ...*Asset) *Snapshot {
	next := &Snapshot{sorted: s.sorted, edited: slices.Clone(s.edited), Catalog: s.Catalog, Open: open}
	added, renamed := false, false
	for _, asset := range assets {
		old := s.Asset(asset.Key)
		added = added || old == nil
		renamed = renamed || !slices.Equal(cmp.Or(old, &Asset{}).exports, asset.exports)
		next.edited = append(slices.DeleteFunc(next.edited, func(a *Asset) bool { return a.Key == asset.Key }), asset)
	}
	if added || renamed {
		next.sorted, next.edited = merged(next.sorted, next.edited), nil
	}
	if renamed {
		next.Catalog = newCatalog(next.sorted, s.Catalog.switches)
	}
	return next
}

func search(sorted []*Asset, key string) (int, bool) {
	return slices.BinarySearchFunc(sorted, key, func(a *Asset, key string) int { return strings.Compare(a.Key, key) })
}

// Asset finds an asset by its key.
func (s *Snapshot) Asset(key string) *Asset {
	if i := slices.IndexFunc(s.edited, func(a *Asset) bool { return a.Key == key }); i >= 0 {
		return s.edited[i]
	}
	if i, found := search(s.sorted, key); found {
		return s.sorted[i]
	}
	return nil
}

// Around lists the assets that a path is or lies in, nearest first.
func (s *Snapshot) Around(path string) []*Asset {
	var assets []*Asset
	for key := range pathkey.Ancestors(path) {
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
	if older != nil && older.Catalog == s.Catalog && len(s.sorted) > 0 && len(older.sorted) > 0 && &older.sorted[0] == &s.sorted[0] {
		return s.edited // only keystrokes lie between the two
	}
	return s.Assets()
}
