package index

import (
	"sync"
	"sync/atomic"
	"weak"
)

// Summary is what stays in memory of an asset that nobody has open: where it lies, and the names that it gives.
// Its text and its trees are read again when they are wanted.
type Summary struct {
	Source
	exports []Entry
	// held is the asset itself, if it is kept.
	held *Asset

	mu sync.Mutex
	// While anyone uses a load, everyone gets that one, and with it the findings that it holds.
	loaded weak.Pointer[Asset]
	digest atomic.Pointer[Digest]
}

// Summarize reads only as much of an asset as its names need.
func Summarize(source Source) *Summary {
	a := newAsset(source)
	for _, kind := range a.Kinds {
		if kind.Sketch == nil {
			continue
		}
		if model := kind.Sketch(a); model != nil {
			a.Roles = append(a.Roles, Role{kind, model})
		}
	}
	return &Summary{Source: source, exports: a.entries()}
}

// Hold makes a summary that keeps its asset, as one must whose text is not on disk.
func Hold(asset *Asset) *Summary {
	return &Summary{Source: asset.Source, exports: asset.exports, held: asset}
}

// Held is the asset if the summary keeps it, and otherwise nil. The summary may be nil too.
func (s *Summary) Held() *Asset {
	if s == nil {
		return nil
	}
	return s.held
}

// Load gives the whole asset. Its Disk gives no file in two versions: one that has changed since the
// summary read it counts as unreadable, and the Disk asks for a scan.
func (s *Summary) Load() *Asset {
	if s.held != nil {
		return s.held
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if asset := s.loaded.Value(); asset != nil {
		return asset
	}
	asset := Build(s.Source, nil)
	s.loaded = weak.Make(asset)
	return asset
}
