package index

import (
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// Summary is what stays in memory of an asset that nobody has open: where it lies, and the names that it gives.
// Its text and its trees are read again when they are wanted.
type Summary struct {
	Source
	exports []Entry
	// held is the asset itself, if it is kept.
	held *Asset

	mu sync.Mutex
	// While anyone uses a load or one of its files, everyone gets that one, so that they can be compared by pointer.
	loaded weak.Pointer[Asset]
	files  []weak.Pointer[text.File]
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

// Load gives the whole asset. It may be newer than the summary, if its files have changed and no scan has run yet.
func (s *Summary) Load() *Asset {
	if s.held != nil {
		return s.held
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if asset := s.loaded.Value(); asset != nil {
		return asset
	}
	var inUse []*text.File
	for _, pointer := range s.files {
		if file := pointer.Value(); file != nil {
			inUse = append(inUse, file)
		}
	}
	source := s.Source
	source.Disk = Overlay(s.Disk, inUse...)
	asset := Build(source, nil)
	s.loaded = weak.Make(asset)
	s.files = s.files[:0]
	for _, file := range asset.Files {
		s.files = append(s.files, weak.Make(file))
	}
	return asset
}

// MayRead reports whether a path can be one of the asset's files. It loads nothing.
func (s *Summary) MayRead(key string) bool {
	relative, inside := pathkey.Within(s.Folder, key)
	switch {
	case !inside:
		return false
	case s.IsFile():
		return key == s.Key
	case s.held != nil:
		return s.held.Reads(key) || s.held.Dangling[relative] != "" || slices.Contains(s.held.SubmissionFiles(), relative)
	}
	_, _, presence := s.Listing.Find(relative)
	return presence == Present && relative != "." && (s.Submitted() || s.Kinds.HasFileType(key))
}
