package vfs

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// maxLinks ends a circle of links. Linux follows as many.
const maxLinks = 40

// place is how far a path leads into the tree.
type place struct {
	node *node
	// rest is the part of the path that has no node, or empty if the node is the path's own.
	rest string
}

func (p place) exists() bool { return p.rest == "" && p.node.presence == present }

// isReadable reports whether it is worth asking the system for the path's content.
func (p place) isReadable() bool { return p.rest == "" && p.node.presence != absent }

func (p place) realPath() string {
	if p.rest == "" {
		return p.node.key
	}
	return pathkey.Child(p.node.key, p.rest)
}

// resolver follows one path through the tree, as the system would on the disk.
type resolver struct {
	fs *FS
	// isCacheOnly stops it at the first name that has no node yet.
	isCacheOnly bool
	links       int
}

// lookUp does not follow a link that is the path's last name.
func (r *resolver) lookUp(key string) place {
	if known := r.fs.cached(key); known != nil {
		return place{node: known}
	}
	parent := pathkey.Parent(key)
	if parent == key || parent == "." {
		return place{node: r.fs.volume(key)}
	}
	return r.step(r.follow(r.lookUp(parent)), path.Base(key))
}

func (r *resolver) step(from place, name string) place {
	if from.rest != "" {
		return place{from.node, from.rest + "/" + name}
	}
	if child := r.child(from.node, name); child != nil {
		return place{node: child}
	}
	return place{from.node, name}
}

// follow goes on from a link to where it leads, and leaves any other place as it is.
func (r *resolver) follow(at place) place {
	if at.rest != "" || at.node.kind != index.Symlink {
		return at
	}
	r.links++
	link := at.node
	if r.links > maxLinks {
		return place{link, path.Base(link.key)}
	}
	if filepath.IsAbs(link.target) {
		return r.follow(r.lookUp(Key(link.target)))
	}
	at = place{node: link.parent}
	for name := range strings.SplitSeq(link.target, "/") {
		switch {
		case name == "" || name == ".":
		case name != ".." || !at.exists():
			at = r.follow(r.step(at, name))
		case at.node.parent != nil:
			at = place{node: at.node.parent}
		}
	}
	return at
}

// child is nil if the parent's own node already shows that there is no such name.
func (r *resolver) child(parent *node, name string) *node {
	key := pathkey.Child(parent.key, name)
	parent.mu.Lock()
	defer parent.mu.Unlock()
	if known := r.fs.cached(key); known != nil || r.isCacheOnly || !parent.mayBeFolder() {
		return known
	}
	child := &node{key: key, parent: parent}
	item, isListed := parent.items().Item(name)
	isFromListing := isListed && item.Kind != index.Symlink
	switch {
	case isFromListing:
		child.kind = item.Kind
	case !isListed && parent.isListed() && !mayBeRespelled(name, parent.items()):
		return nil
	default:
		child.entry = readEntry(key)
	}
	if parent.isRemoved() {
		child.changedAt.Store(removed)
		return child
	}
	parent.children = append(parent.children, child)
	r.fs.mu.Lock()
	defer r.fs.mu.Unlock()
	r.fs.nodes[key] = child
	if r.fs.isLive && !isFromListing {
		r.fs.polled.urgent[child] = true
	}
	return child
}

// mayBeRespelled reports whether some system would find a name that a listing lacks. RUNNER~1 is a short name on
// Windows.
func mayBeRespelled(name string, items index.Listing) bool {
	isSame := func(item index.Item) bool { return SameName(item.Name, name) }
	return strings.Contains(name, "~") || slices.ContainsFunc(items, isSame)
}

func (fs *FS) cached(key string) *node {
	fs.mu.RLock()
	defer fs.mu.RUnlock()
	return fs.nodes[key]
}

// volume is the node of a path with no parent: the root folder, a drive or a server.
func (fs *FS) volume(key string) *node {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if fs.nodes[key] == nil {
		fs.nodes[key] = &node{key: key, entry: entry{kind: index.Directory}}
	}
	return fs.nodes[key]
}

// resolve follows every link in a path.
func (fs *FS) resolve(key string) place {
	r := resolver{fs: fs}
	return r.follow(r.lookUp(key))
}
