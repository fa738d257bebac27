package workspace

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
	"sync"
	"syscall"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// disk remembers folder listings between scans, so that a rescan reads only what changed.
type disk struct {
	// beforeListing lets a watch begin first, so that no change falls between the two.
	beforeListing func(key string)

	mu      sync.Mutex
	folders map[string]folder
	probes  map[string]bool
	// links maps each symbolic link that was followed to where it leads.
	links map[string]string
}

type folder struct {
	items index.Listing
	err   error
}

func newDisk() *disk {
	return &disk{folders: map[string]folder{}, probes: map[string]bool{}, links: map[string]string{}}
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

// list gives a folder's own names. One that cannot be read has none.
func (d *disk) list(key string) index.Listing {
	d.mu.Lock()
	known, found := d.folders[key]
	d.mu.Unlock()
	if found {
		return known.items
	}
	if d.beforeListing != nil {
		d.beforeListing(key)
	}
	entries, err := os.ReadDir(nativePath(key))
	items := make(index.Listing, len(entries))
	for i, entry := range entries {
		items[i] = index.Item{Name: entry.Name(), Kind: kindOf(entry.Type())}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.folders[key] = folder{items, err}
	return items
}

// has reports whether a folder holds a name. It does not list a folder that is
// not listed yet, since one above the workspace may be huge and is not to be watched.
func (d *disk) has(key, name string) bool {
	file := path.Join(key, name)
	d.mu.Lock()
	defer d.mu.Unlock()
	if known, listed := d.folders[key]; listed {
		return known.items.Has(name)
	}
	if _, probed := d.probes[file]; !probed {
		_, err := os.Lstat(nativePath(file))
		d.probes[file] = err == nil
	}
	return d.probes[file]
}

// failure is why a folder that exists could not be listed, or nil.
func (d *disk) failure(key string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.folders[key].err; !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return err
	}
	return nil
}

// follow gives where a path really is, and whether it is a folder.
func (d *disk) follow(key string) (target string, isFolder bool) {
	target = RealPath(key)
	info, err := os.Stat(nativePath(target))
	if err == nil && target != key {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.links[key] = target
	}
	return target, err == nil && info.IsDir()
}

// changes is a set of paths at or under which something has changed.
type changes struct {
	paths, parents map[string]bool
}

// affects reports whether a change lies in a folder, or replaced it.
func (c changes) affects(key string) bool {
	return c.parents[key] || c.covers(key)
}

func (c changes) covers(key string) bool {
	if len(c.paths) > 0 {
		for ancestor := range pathkey.Ancestors(key) {
			if c.paths[ancestor] {
				return true
			}
		}
	}
	return false
}

// forget drops what the changed paths outdate, under every name that they have.
func (d *disk) forget(paths []string) changes {
	c := changes{map[string]bool{}, map[string]bool{}}
	add := func(key string) {
		c.paths[key] = true
		for parent := range pathkey.Ancestors(path.Dir(key)) {
			c.parents[parent] = true
		}
	}
	for _, key := range paths {
		add(key)
		for link, target := range d.links {
			if rest, inside := pathkey.Within(target, key); inside {
				add(path.Join(link, rest))
			} else if rest, inside := pathkey.Within(link, key); inside {
				add(path.Join(target, rest))
			} else if _, above := pathkey.Within(key, target); above {
				add(link)
			}
		}
	}
	maps.DeleteFunc(d.folders, func(key string, _ folder) bool { return c.affects(key) })
	clear(d.probes)
	return c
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
