package vfs

import (
	"os"
	"path"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// This file brings the cache up to date. It reads again only what has been read before.

// Event says that something may have happened at a path.
type Event struct {
	Key string
	// IsShallow says that only a file's content or a folder's own names can differ. Otherwise all below it can too.
	IsShallow bool
}

// Concerns reports whether an event at a path could make anything in the cache out of date. It reads nothing.
func (fs *FS) Concerns(key string) bool {
	r := resolver{fs: fs, isCacheOnly: true}
	at := r.lookUp(key)
	if at.rest == "" || at.node.kind != index.Directory {
		return true
	}
	at.node.mu.Lock()
	defer at.node.mu.Unlock()
	name, _, isDeeper := strings.Cut(at.rest, "/")
	item, _ := at.node.items().Item(name)
	isInUnreadFolder := isDeeper && item.Kind == index.Directory
	return at.node.listing != nil && !isInUnreadFolder
}

// Refresh takes in an event.
func (fs *FS) Refresh(event Event) {
	if !fs.isLive {
		return
	}
	r := resolver{fs: fs, isCacheOnly: true}
	at := r.lookUp(event.Key)
	if at.rest != "" {
		name, _, _ := strings.Cut(at.rest, "/")
		fs.refresh(at.node, at.node.listingIsWrongAbout(name))
		return
	}
	// A write is often reported under the link through which it was made.
	for _, n := range slices.Compact([]*node{at.node, r.follow(at).node}) {
		fs.refresh(n, true)
		if !event.IsShallow {
			fs.refreshBelow(n)
		}
	}
}

func (n *node) listingIsWrongAbout(name string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	item, isListed := n.items().Item(name)
	now := readEntry(pathkey.Child(n.key, name))
	return isListed != (now.presence == present) || item.Kind != now.kind
}

func (fs *FS) refreshBelow(n *node) (changed bool) {
	for _, child := range n.childrenNow() {
		changed = fs.refresh(child, false) || changed
		changed = fs.refreshBelow(child) || changed
	}
	return changed
}

func (n *node) childrenNow() []*node {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.children)
}

// refresh compares one node with the disk. Unless it is forced, it trusts a stamp that is the same.
func (fs *FS) refresh(n *node, force bool) (changed bool) {
	if n.isRemoved() {
		return false
	}
	n.mu.Lock()
	info, err := os.Lstat(NativePath(n.key))
	if n.parent != nil && entryOf(n.key, info, err) != n.entry {
		n.mu.Unlock()
		fs.remove(n)
		fs.refresh(n.parent, true)
		return true
	}
	old, fresh := n.stamp, stampOf(info, err)
	if old == nil || !force && *old == *fresh && !old.isUnsure {
		n.mu.Unlock()
		return false
	}
	n.stamp = fresh
	changed = n.readAgain() || n.kind != index.Directory && (old.size != fresh.size || old.mode != fresh.mode)
	items := n.items()
	n.mu.Unlock()

	if changed {
		fs.markChanged(n)
	}
	changed = fs.removeReplaced(n, items) || changed
	if old.identity != fresh.identity {
		changed = fs.refreshBelow(n) || changed // another folder has been moved here
	}
	return changed
}

// readAgain reports whether the node's names or text differ. It needs n.mu held.
func (n *node) readAgain() (differs bool) {
	if n.listing != nil {
		if fresh := readListing(n.key); fresh.hash != n.listing.hash {
			n.listing, differs = fresh, true
		}
	}
	if n.content != nil {
		if fresh := newContent(ReadFile(n.key)); fresh.hash != n.content.hash {
			n.content, differs = fresh, true
		}
	}
	return differs
}

// removeReplaced removes the children that have become something else, given their folder's present names.
func (fs *FS) removeReplaced(folder *node, items index.Listing) (changed bool) {
	for _, child := range folder.childrenNow() {
		item, isListed := items.Item(path.Base(child.key))
		isConfirmed := isListed && child.entry == entry{kind: item.Kind}
		if !isConfirmed && readEntry(child.key) != child.entry {
			fs.remove(child)
			changed = true
		}
	}
	return changed
}

// remove takes a node and all below it out of the tree. The next question about their paths makes new ones.
func (fs *FS) remove(n *node) {
	n.parent.mu.Lock()
	n.parent.children = slices.DeleteFunc(n.parent.children, func(child *node) bool { return child == n })
	n.parent.mu.Unlock()

	n.mu.Lock()
	children := n.children
	n.children = nil
	fs.mu.Lock()
	if !n.isRemoved() {
		delete(fs.nodes, n.key)
		delete(fs.polled.urgent, n)
	}
	n.changedAt.Store(removed)
	if n.kind == index.Symlink {
		fs.linkRemovedAt.Store(fs.clock.Load() + 1)
	}
	fs.clock.Add(1)
	fs.mu.Unlock()
	n.mu.Unlock()

	for _, child := range children {
		fs.remove(child)
	}
}
