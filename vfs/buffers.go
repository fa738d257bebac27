package vfs

import (
	"hash/maphash"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// buffer is one version of an open file.
type buffer struct {
	file *text.File
	// readers counts the recorders that have read it.
	readers atomic.Int32
}

// hash differs for each version, also where two have the same text.
func (b *buffer) hash() uint64 { return maphash.Comparable(hashSeed, b.file) }

// SetBuffer lays an editor's text over a path, or with nil takes it away. It returns how many recorders have read the
// buffer that was there before.
func (fs *FS) SetBuffer(key string, file *text.File) (readers int) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	old := fs.buffers[key]
	if old != nil {
		readers = int(old.readers.Load())
	}
	if file == nil {
		delete(fs.buffers, key)
	} else {
		fs.buffers[key] = &buffer{file: file}
	}
	if old == nil || file == nil {
		fs.openPaths = pathsOf(fs.buffers)
	}
	fs.clock.Add(1)
	return readers
}

func pathsOf(buffers map[string]*buffer) map[string]index.Listing {
	paths := map[string]index.Listing{}
	for file := range buffers {
		if _, known := paths[file]; !known {
			paths[file] = nil
		}
		kind := index.Regular
		for key := range pathkey.Ancestors(file) {
			if parent := pathkey.Parent(key); parent != key {
				paths[parent] = withItem(paths[parent], index.Item{Name: path.Base(key), Kind: kind})
			}
			kind = index.Directory
		}
	}
	return paths
}

// withItem adds a name that a listing lacks, to a copy of it.
func withItem(items index.Listing, item index.Item) index.Listing {
	byName := func(each index.Item, name string) int { return strings.Compare(each.Name, name) }
	at, found := slices.BinarySearchFunc(items, item.Name, byName)
	if found {
		return items
	}
	return slices.Insert(slices.Clip(items), at, item)
}

// openPath reports whether a path is an open file, or a folder above one. It also gives the names that buffers put in
// such a folder.
func (fs *FS) openPath(key string) (names index.Listing, isOpen bool) {
	fs.mu.RLock()
	defer fs.mu.RUnlock()
	names, isOpen = fs.openPaths[key]
	return names, isOpen
}

// readBuffer counts a reader under the lock, so that SetBuffer cannot miss one. It is nil if the file is not open.
func (fs *FS) readBuffer(key string) *buffer {
	fs.mu.RLock()
	defer fs.mu.RUnlock()
	open := fs.buffers[key]
	if open != nil {
		open.readers.Add(1)
	}
	return open
}

func (fs *FS) peekAtBuffer(key string) *buffer {
	fs.mu.RLock()
	defer fs.mu.RUnlock()
	return fs.buffers[key]
}
