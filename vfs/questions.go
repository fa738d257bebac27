package vfs

import (
	"hash/maphash"
	"runtime"

	"od-lsp/core/index"
)

// question is one thing that can be asked about a path.
type question struct {
	about topic
	key   string
}

type topic uint8

const (
	aboutListing topic = iota
	aboutInfo
	aboutExistence
	aboutOpenness
	aboutText
	aboutSavedText
)

// answer is what a question was told.
type answer struct {
	question
	// hash differs whenever the value does.
	hash  uint64
	value any
	// source is the node that must change before the answer can. It is nil if the answer rests on the buffers.
	source *node
}

// answer answers a question from the present state. For a file's text, it gives only the hash.
func (fs *FS) answer(q question) answer {
	a := answer{question: q}
	switch q.about {
	case aboutListing:
		found, source := fs.list(q.key)
		a.hash, a.value, a.source = found.hash, found, source
	case aboutInfo:
		info, source := fs.stat(q.key)
		a.hash, a.value, a.source = maphash.Comparable(hashSeed, info), info, source
	case aboutExistence:
		exists, source := fs.exists(q.key)
		a.hash, a.value, a.source = maphash.Comparable(hashSeed, exists), exists, source
	case aboutOpenness:
		_, isOpen := fs.openPath(q.key)
		a.hash, a.value = maphash.Comparable(hashSeed, isOpen), isOpen
	case aboutText, aboutSavedText:
		if open := fs.peekAtBuffer(q.key); open != nil && q.about == aboutText {
			a.hash = open.hash()
			break
		}
		at := fs.resolve(q.key)
		a.hash, a.source = fs.savedHash(q.key, at), at.node
	}
	return a
}

func (fs *FS) list(folder string) (found *listing, source *node) {
	at := fs.resolve(folder)
	saved := fs.listingAt(at)
	items := saved.items
	unsaved, _ := fs.openPath(folder)
	for _, item := range unsaved {
		items = withItem(items, item)
	}
	if len(items) == len(saved.items) {
		return saved, at.node
	}
	return newListing(items, saved.err), nil
}

func (fs *FS) exists(key string) (exists bool, source *node) {
	if _, isOpen := fs.openPath(key); isOpen {
		return true, nil
	}
	r := resolver{fs: fs}
	at := r.lookUp(key)
	return at.exists(), at.node
}

func (fs *FS) stat(key string) (info index.FileInfo, source *node) {
	r := resolver{fs: fs}
	named := r.lookUp(key)
	if named.exists() {
		info.LinkTarget = named.node.target
	}
	at := r.follow(named)
	if !at.exists() {
		info.RealPath = named.realPath()
		if names, isOpen := fs.openPath(key); isOpen {
			info.Exists, info.IsFolder = true, len(names) > 0
			return info, nil
		}
		return info, at.node
	}
	info.Exists, info.IsFolder, info.RealPath = true, at.node.kind == index.Directory, at.node.key
	if !info.IsFolder {
		stamp := fs.stampFor(at.node)
		info.Size = stamp.size
		info.IsExecutable = stamp.mode&0o111 != 0 || runtime.GOOS == "windows" // which has no such permission
	}
	return info, at.node
}

// ListedFolder gives the real path of a folder whose names are in the cache. It reads nothing.
func (fs *FS) ListedFolder(key string) (realPath string, isListed bool) {
	r := resolver{fs: fs, isCacheOnly: true}
	at := r.follow(r.lookUp(key))
	at.node.mu.Lock()
	defer at.node.mu.Unlock()
	return at.node.key, at.rest == "" && at.node.isListed()
}
