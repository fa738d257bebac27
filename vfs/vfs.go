// Package vfs is the file system as assets see it: the editor's buffers, laid over a cache of the disk. All reads go
// through a Recorder, which can tell later whether any of its answers has changed. The package knows nothing of
// assets, and writes nothing.
package vfs

import (
	"hash/maphash"
	"math"
	"sync"
	"sync/atomic"

	"od-lsp/core/index"
)

// FS caches what has been read of the disk, as a tree with a node for each real path. Links are resolved within that
// tree, so a file has one node however many paths lead to it. It is safe for concurrent use.
type FS struct {
	// isLive is false for a command's one look at the disk, which needs no means to notice a change.
	isLive bool
	// onChange is called when a read finds that the cache is out of date.
	onChange func()
	// clock counts the changes to the cache and to the buffers. It advances only while mu is held.
	clock atomic.Uint64
	// linkRemovedAt is when a link was last removed or redirected, after which any path may lead elsewhere.
	linkRemovedAt atomic.Uint64
	conflicts     atomic.Uint64
	// ignoreFiles maps the key of an ignore file to its compiledIgnores.
	ignoreFiles sync.Map

	// mu guards what follows. Whoever needs a node's lock too takes that one first.
	mu      sync.RWMutex
	nodes   map[string]*node
	buffers map[string]*buffer
	// openPaths has each open file and each folder above one, with the names that buffers put in that folder.
	// It is replaced, and never changed.
	openPaths map[string]index.Listing
	polled    pollQueue
}

// New makes a file system for one look at the disk. It cannot be refreshed.
func New() *FS {
	return &FS{onChange: func() {}, nodes: map[string]*node{}, buffers: map[string]*buffer{}}
}

// NewLive makes a file system that can follow changes. It calls onChange, which must not block, whenever a read
// happens upon a change that nobody has reported.
func NewLive(onChange func()) *FS {
	fs := New()
	fs.isLive, fs.onChange = true, onChange
	fs.polled.urgent = map[*node]bool{}
	return fs
}

// IsLive reports whether the file system follows changes.
func (fs *FS) IsLive() bool { return fs.isLive }

// Forget empties the cache of a file system that is not live. The buffers stay.
func (fs *FS) Forget() {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if !fs.isLive {
		fs.nodes = map[string]*node{}
	}
}

// Conflicts counts the reads that have failed with ErrModified.
func (fs *FS) Conflicts() uint64 { return fs.conflicts.Load() }

// node is what is known of one path that has no link above it.
type node struct {
	key    string
	parent *node
	// entry never changes. When the path becomes another kind of thing, its node is removed.
	entry
	// changedAt is the clock's time at the last change to the fields below, or the constant removed.
	changedAt atomic.Uint64

	// mu is held while the disk is read, so that a refresh cannot overtake a read that began before the change.
	mu       sync.Mutex
	children []*node
	// Each of these is nil until it is asked for.
	stamp   *stamp
	listing *listing
	content *content
}

// removed is the changedAt of a node that is no longer in the tree.
const removed = math.MaxUint64

func (n *node) isRemoved() bool { return n.changedAt.Load() == removed }

var hashSeed = maphash.MakeSeed()

func (fs *FS) markChanged(n *node) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	// The node goes first: whoever sees the new time must also see what changed.
	if !n.isRemoved() {
		n.changedAt.Store(fs.clock.Load() + 1)
	}
	fs.clock.Add(1)
}
