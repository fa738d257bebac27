package vfs

import (
	"errors"
	"hash/maphash"
	"io"
	iofs "io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"weak"

	"od-lsp/core/index"
	"od-lsp/core/text"
)

// This file fills the nodes from the disk.

type presence uint8

const (
	present presence = iota
	absent
	// forbidden says that the system would not tell. What lies below may be readable all the same.
	forbidden
)

// entry is what a name in a folder is.
type entry struct {
	presence presence
	kind     index.ItemKind
	// target is a link's, as written but with forward slashes.
	target string
}

func (e entry) mayBeFolder() bool { return e.kind == index.Directory || e.presence == forbidden }

func readEntry(key string) entry {
	info, err := os.Lstat(NativePath(key))
	return entryOf(key, info, err)
}

func entryOf(key string, info iofs.FileInfo, err error) entry {
	switch {
	case errors.Is(err, iofs.ErrPermission):
		return entry{presence: forbidden}
	case err != nil:
		return entry{presence: absent}
	case kindOf(info.Mode()) != index.Symlink:
		return entry{kind: kindOf(info.Mode())}
	}
	target, err := os.Readlink(NativePath(key))
	if err != nil {
		return entry{presence: absent}
	}
	return entry{kind: index.Symlink, target: filepath.ToSlash(target)}
}

func kindOf(mode iofs.FileMode) index.ItemKind {
	switch {
	case mode.IsDir():
		return index.Directory
	case mode.IsRegular():
		return index.Regular
	case mode&iofs.ModeSymlink != 0:
		return index.Symlink
	}
	return index.Special
}

// isAbsence reports whether an error says only that nothing is at a path.
func isAbsence(err error) bool {
	return errors.Is(err, iofs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// listing is a folder's names. It never changes.
type listing struct {
	items index.Listing
	// err is why a folder that exists could not be read.
	err  error
	hash uint64
}

var emptyListing = newListing(nil, nil)

func newListing(items index.Listing, err error) *listing {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	maphash.WriteComparable(&hash, err == nil)
	for _, item := range items {
		maphash.WriteComparable(&hash, item.Name)
		maphash.WriteComparable(&hash, item.Kind)
	}
	return &listing{items: items, err: err, hash: hash.Sum64()}
}

func readListing(key string) *listing {
	entries, err := os.ReadDir(NativePath(key))
	if isAbsence(err) {
		return emptyListing
	}
	items := make(index.Listing, len(entries))
	for i, each := range entries {
		items[i] = index.Item{Name: each.Name(), Kind: kindOf(each.Type())}
		items[i].IgnoresComposition = runtime.GOOS == "darwin"
	}
	return newListing(items, err)
}

// isListed and items need n.mu held.
func (n *node) isListed() bool { return n.listing != nil && n.listing.err == nil }

func (n *node) items() index.Listing {
	if n.listing == nil {
		return nil
	}
	return n.listing.items
}

func (fs *FS) listingAt(at place) *listing {
	n := at.node
	if at.rest != "" || !n.mayBeFolder() {
		return emptyListing
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listing == nil {
		fs.startPolling(n)
		n.listing = readListing(n.key)
	}
	return n.listing
}

// content identifies a file's text, which stays in memory only while someone uses it.
type content struct {
	hash uint64
	err  error
	file weak.Pointer[text.File]
}

var missingContent = newContent(nil, syscall.ENOENT)

func newContent(file *text.File, err error) *content {
	if err != nil {
		return &content{hash: ^maphash.String(hashSeed, err.Error()), err: err}
	}
	return &content{hash: maphash.String(hashSeed, file.Text), file: weak.Make(file)}
}

// readText is savedFile for an asset's own files. A command reads each of them about once, so it caches none, and gets
// no place.
func (fs *FS) readText(key string) (*text.File, *content, place) {
	if !fs.isLive {
		file, err := ReadFile(key)
		if isAbsence(err) || errors.Is(err, syscall.ELOOP) {
			return nil, missingContent, place{}
		}
		return file, newContent(file, err), place{}
	}
	at := fs.resolve(key)
	file, saved := fs.savedFile(key, at)
	return file, saved, at
}

// savedFile reads the file that a key has led to. While a file is in use, everyone who asks by the same key gets the
// same pointer, by which a parser knows that it can reuse its last result.
func (fs *FS) savedFile(key string, at place) (*text.File, *content) {
	if !at.isReadable() {
		return nil, missingContent
	}
	n := at.node
	n.mu.Lock()
	defer n.mu.Unlock()
	old := n.content
	var file *text.File
	var err error
	if old != nil {
		file, err = old.file.Value(), old.err
	}
	switch {
	case err != nil || file != nil && file.Path == key:
		return file, old
	case file != nil:
		file = &text.File{Path: key, Text: file.Text, HiddenBOM: file.HiddenBOM}
	default:
		fs.startPolling(n)
		file, err = ReadFile(n.key)
		if err == nil {
			file.Path = key
		}
	}
	n.content = newContent(file, err)
	if old != nil && old.hash != n.content.hash {
		fs.markChanged(n)
		fs.onChange()
	}
	return file, n.content
}

// savedHash reads the file only if it has never been read.
func (fs *FS) savedHash(key string, at place) uint64 {
	at.node.mu.Lock()
	known := at.node.content
	at.node.mu.Unlock()
	if known == nil || at.rest != "" {
		_, known = fs.savedFile(key, at)
	}
	return known.hash
}

var readBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// ReadFile reads a regular file of a bounded size, straight from the disk. Its errors do not repeat the path.
func ReadFile(key string) (*text.File, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err := os.OpenFile(NativePath(key), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > index.MaxFileSize:
		return nil, index.ErrTooLarge
	}
	// A builder gives a string with no second copy of the content.
	var whole strings.Builder
	whole.Grow(int(info.Size()))
	buffer := readBuffers.Get().(*[32 << 10]byte)
	defer readBuffers.Put(buffer)
	if _, err := io.CopyBuffer(&whole, io.LimitReader(file, info.Size()), buffer[:]); err != nil {
		return nil, err
	}
	return &text.File{Path: key, Text: whole.String(), HiddenBOM: strings.HasPrefix(whole.String(), text.BOM)}, nil
}
