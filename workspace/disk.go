package workspace

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// disk remembers all that scans have learnt from the file system. So a rescan reads only what changed, and a
// change to anything else is known not to matter.
type disk struct {
	// stamps is nil unless the disk is polled.
	stamps *stamps
	// askedNames holds each name that has was asked for, in whatever folder.
	askedNames sync.Map

	mu      sync.RWMutex
	folders map[string]folder
	probes  map[string]bool
	// settings holds the files that steer the search, such as a .gitignore. One that cannot be read is nil.
	settings map[string]*text.File
	// followed holds each path that was resolved, and links those of them that lead elsewhere.
	followed map[string]destination
	links    map[string]string
	// detours holds, for a path that was resolved, the paths that the links on its way point to.
	detours map[string][]string
	// parents holds each folder at or under which any of these lies.
	parents map[string]bool
	// everyName holds the folders in which a file of any name can change what the search finds.
	everyName map[string]bool
}

type folder struct {
	items index.Listing
	err   error
}

func newDisk() *disk {
	d := &disk{}
	d.forgetAll()
	return d
}

func (d *disk) forgetAll() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.folders = map[string]folder{}
	d.probes = map[string]bool{}
	d.settings = map[string]*text.File{}
	d.followed = map[string]destination{}
	d.links = map[string]string{}
	d.detours = map[string][]string{}
	d.parents = map[string]bool{}
	d.everyName = map[string]bool{}
}

func kindOf(mode fs.FileMode) index.ItemKind {
	switch {
	case mode.IsDir():
		return index.Directory
	case mode.IsRegular():
		return index.Regular
	case mode&fs.ModeSymlink != 0:
		return index.Symlink
	}
	return index.Special
}

func readFolder(key string) folder {
	entries, err := os.ReadDir(nativePath(key))
	items := make(index.Listing, len(entries))
	for i, entry := range entries {
		items[i] = index.Item{Name: entry.Name(), Kind: kindOf(entry.Type())}
	}
	return folder{items, err}
}

// list gives a folder's own names. One that cannot be read has none.
func (d *disk) list(key string) index.Listing {
	d.mu.RLock()
	known, found := d.folders[key]
	d.mu.RUnlock()
	if found {
		return known.items
	}
	d.stamps.addFolder(key)
	known = readFolder(key)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.folders[key] = known
	addAncestors(d.parents, key)
	return known.items
}

// heedEveryName notes that any file in a folder matters to the search.
func (d *disk) heedEveryName(key string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.everyName[key] = true
}

// has reports whether a folder holds a name. It does not list a folder that is
// not listed yet, since one above the workspace may be huge, and one in the home folder busy.
func (d *disk) has(key, name string) bool {
	if _, asked := d.askedNames.Load(name); !asked {
		d.askedNames.Store(name, true)
	}
	d.mu.RLock()
	known, listed := d.folders[key]
	d.mu.RUnlock()
	if listed {
		return known.items.Has(name)
	}
	return d.probe(pathkey.Child(key, name))
}

func (d *disk) probe(key string) bool {
	d.mu.RLock()
	exists, probed := d.probes[key]
	d.mu.RUnlock()
	if probed {
		return exists
	}
	exists = isThere(key)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.probes[key] = exists
	addAncestors(d.parents, pathkey.Parent(key))
	return exists
}

func isThere(key string) bool {
	_, err := os.Lstat(nativePath(key))
	return err == nil
}

// failure is why a folder that exists could not be listed, or nil.
func (d *disk) failure(key string) error {
	d.mu.RLock()
	defer d.mu.RUnlock()
	if err := d.folders[key].err; err != nil && !isAbsence(err) {
		return err
	}
	return nil
}

func isAbsence(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// isListed reports whether a folder was read, and was there.
func (d *disk) isListed(key string) bool {
	d.mu.RLock()
	defer d.mu.RUnlock()
	known, found := d.folders[key]
	return found && known.err == nil
}

// follow gives what a path leads to.
func (d *disk) follow(key string) destination {
	d.mu.RLock()
	to, found := d.followed[key]
	d.mu.RUnlock()
	if found {
		return to
	}
	d.stamps.addUrgent(key)
	to = resolve(key)
	var detours []string
	if to.isLink || to.target != key || !to.exists {
		detours = detoursOf(key)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.followed[key] = to
	addAncestors(d.parents, pathkey.Parent(key))
	if to.target != key {
		d.links[key] = to.target
	}
	if len(detours) > 0 {
		d.detours[key] = detours
	}
	return to
}

// realPath resolves the links that were followed.
func (d *disk) realPath(key string) string {
	d.mu.RLock()
	defer d.mu.RUnlock()
	return d.throughLinks(key)
}

// throughLinks needs d.mu held.
func (d *disk) throughLinks(key string) string {
	for ancestor := range pathkey.Ancestors(key) {
		if target, isLink := d.links[ancestor]; isLink {
			return target + key[len(ancestor):]
		}
	}
	return key
}

// setting gives a file that steers the search. Like Git and the hosts, it takes one that cannot be read for absent.
func (d *disk) setting(key string) *text.File {
	d.mu.RLock()
	file, found := d.settings[key]
	d.mu.RUnlock()
	if found {
		return file
	}
	if !d.has(pathkey.Parent(key), path.Base(key)) {
		return nil
	}
	d.stamps.addUrgent(key)
	if content, err := readFile(key); err == nil {
		file = &text.File{Path: key, Text: content}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.settings[key] = file
	addAncestors(d.parents, pathkey.Parent(key))
	return file
}

// size is that of a regular file.
func (d *disk) size(key string) int64 {
	info, err := os.Lstat(nativePath(key))
	if err != nil {
		return 0
	}
	d.stamps.addKnown(key, info)
	return info.Size()
}

// isSameListing compares names, kinds and sizes at every depth.
func isSameListing(a, b index.Listing) bool {
	if len(a) > 0 && len(a) == len(b) && &a[0] == &b[0] {
		return true
	}
	return slices.EqualFunc(a, b, func(x, y index.Item) bool {
		isSameItem := x.Name == y.Name && x.Kind == y.Kind && x.Size == y.Size && x.Listed == y.Listed
		return isSameItem && x.Ignored == y.Ignored && isSameListing(x.Items, y.Items)
	})
}

var readBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// readFile reads a regular file of a bounded size.
func readFile(key string) (string, error) {
	// Without O_NONBLOCK, opening a named pipe would wait for a writer.
	file, err := os.OpenFile(nativePath(key), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	info, err := file.Stat()
	switch {
	case err != nil:
		return "", errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > index.MaxFileSize:
		return "", index.ErrTooLarge
	}
	// A builder gives a string with no second copy of the content.
	var content strings.Builder
	content.Grow(int(info.Size()))
	buffer := readBuffers.Get().(*[32 << 10]byte)
	defer readBuffers.Put(buffer)
	_, err = io.CopyBuffer(&content, io.LimitReader(file, info.Size()), buffer[:])
	return content.String(), err
}
