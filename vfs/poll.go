package vfs

import (
	iofs "io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"od-lsp/core/index"
)

// No source of events is complete: a client may accept the task and not do it, the system's queue can overflow, and
// neither sees behind a link or into a folder that is not there yet. So all that was read is also polled.

const (
	// pollBudget is how many paths one poll looks at in turn, besides the urgent ones.
	pollBudget = 1500
	// recentFolders is how many of the folders read last are in every poll: a new one is often still being filled.
	recentFolders = 64
)

// pollQueue holds the nodes that polling looks at.
type pollQueue struct {
	// inTurn has the node first that has waited longest.
	inTurn []*node
	// urgent nodes are in every poll, as no event may ever come for them: links, settings, and the paths whose
	// folder has not been listed.
	urgent map[*node]bool
	recent []*node
}

// stamp is what a path looked like just before it was read.
type stamp struct {
	identity uint64
	mode     iofs.FileMode
	// isUnsure says that the path had just been written. A file's time moves in ticks, so a second write in the same
	// tick would leave the stamp as it is.
	isUnsure bool
	size     int64
	modified int64
}

func stampOf(info iofs.FileInfo, err error) *stamp {
	if err != nil {
		return &stamp{}
	}
	tick := 20 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 {
		tick = 2 * time.Second // a file system that keeps whole seconds
	}
	return &stamp{
		identity: identityOf(info),
		mode:     info.Mode(),
		isUnsure: time.Since(info.ModTime()).Abs() < tick,
		size:     info.Size(),
		modified: info.ModTime().UnixNano(),
	}
}

func (fs *FS) stampFor(n *node) *stamp {
	n.mu.Lock()
	defer n.mu.Unlock()
	fs.startPolling(n)
	if n.stamp == nil {
		n.stamp = stampOf(os.Lstat(NativePath(n.key)))
	}
	return n.stamp
}

// startPolling stamps a node that is about to be read. It never replaces a stamp, since whoever read the node before
// must still hear of a change. It needs n.mu held.
func (fs *FS) startPolling(n *node) {
	if !fs.isLive || n.stamp != nil {
		return
	}
	n.stamp = stampOf(os.Lstat(NativePath(n.key)))
	fs.mu.Lock()
	defer fs.mu.Unlock()
	queue := &fs.polled
	queue.inTurn = append(queue.inTurn, n)
	if n.kind == index.Directory {
		queue.recent = append(queue.recent[max(0, len(queue.recent)+1-recentFolders):], n)
	}
}

func (fs *FS) pollAlways(n *node) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	if fs.isLive && !n.isRemoved() {
		fs.polled.urgent[n] = true
	}
}

// Poll refreshes the urgent paths and the next share of the others, and reports whether any had changed.
func (fs *FS) Poll() (changed bool) { return fs.poll(pollBudget) }

// PollAll is Poll for every path that has been read.
func (fs *FS) PollAll() (changed bool) { return fs.poll(math.MaxInt) }

func (fs *FS) poll(budget int) (changed bool) {
	for _, n := range fs.due(budget) {
		changed = fs.refresh(n, false) || changed
	}
	return changed
}

func (fs *FS) due(budget int) []*node {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	queue := &fs.polled
	queue.inTurn = slices.DeleteFunc(queue.inTurn, (*node).isRemoved)
	count := min(budget, len(queue.inTurn))
	share := queue.inTurn[:count]
	queue.inTurn = append(queue.inTurn[count:], share...)
	return slices.AppendSeq(slices.Concat(share, queue.recent), maps.Keys(queue.urgent))
}
