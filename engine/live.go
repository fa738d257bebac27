package engine

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"
	"sync/atomic"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/workspace"
)

// Live is a workspace that follows an editor's buffers and the disk. An edit shows in the snapshot at once; anything
// else asks for a scan, which Run does in the background.
type Live struct {
	life      context.Context
	workspace *workspace.Workspace
	checker   *diagnostics.Checker
	scans     schedule
	edited    atomic.Pointer[string]
	// clientWatches says that the front end reports what happens under the folders.
	clientWatches atomic.Bool

	mu            sync.Mutex
	subscriptions map[*Subscription]bool
}

// NewLive makes an empty workspace, which lasts as long as a context.
func NewLive(life context.Context, env workspace.Environment) *Live {
	l := &Live{
		life:          life,
		workspace:     workspace.New(env, kinds.Loaders(), kinds.RuleSummaries()),
		checker:       diagnostics.NewChecker(kinds.Rules()),
		scans:         schedule{wakeup: make(chan struct{}, 1)},
		subscriptions: map[*Subscription]bool{},
	}
	l.workspace.FollowChanges(l.Rescan)
	return l
}

// SetOptions must come before Run.
func (l *Live) SetOptions(options workspace.Options) { l.workspace.SetOptions(options) }

// Snapshot is the newest state.
func (l *Live) Snapshot() *index.Snapshot { return l.workspace.Snapshot() }

// Folders lists the folders that are reported on.
func (l *Live) Folders() []string { return l.workspace.Targets() }

// SetFolders names the folders to report on. It takes effect at the next scan.
func (l *Live) SetFolders(keys []string) { l.workspace.SetTargets(keys) }

// Rescan asks for a scan.
func (l *Live) Rescan() { l.scans.request() }

// Spelling gives the key under which to open a file, where the disk ignores case.
func (l *Live) Spelling(key string) string { return l.workspace.Spelling(key) }

// Open lays an editor's buffer over a file.
func (l *Live) Open(key, content string, version int32) {
	l.workspace.Open(key, content, version)
	l.edited.Store(&key)
	l.announce()
	l.Rescan()
}

// Edit replaces a buffer.
func (l *Live) Edit(file *text.File, version int32) {
	needsScan := l.workspace.Edit(file, version)
	if needsScan {
		l.Rescan()
	}
	l.edited.Store(&file.Path)
	l.announce()
}

// Save notes that a buffer was written.
func (l *Live) Save(key string) {
	l.Changed(key)
}

// Close drops a buffer.
func (l *Live) Close(key string) {
	l.workspace.Close(key)
	l.Rescan()
}

// LastEdited is the key of the buffer that was opened or edited last, or empty.
func (l *Live) LastEdited() string {
	if key := l.edited.Load(); key != nil {
		return *key
	}
	return ""
}

// RemoveMark rewrites an open file on disk without its byte order mark.
func (l *Live) RemoveMark(key string) error {
	defer l.Rescan()
	if err := l.workspace.RemoveMark(key); err != nil {
		return fmt.Errorf("left %s as it is: %w", path.Base(key), err)
	}
	return nil
}

// CheckFile lists the findings in one file.
func (l *Live) CheckFile(snapshot *index.Snapshot, key string) []*diagnostics.Finding {
	return l.checker.CheckFile(snapshot, key)
}

// Moment is the state when a request was read.
type Moment struct {
	Snapshot *index.Snapshot
	// scanned is closed when the scans that were due then are done. It is nil if none was.
	scanned <-chan struct{}
	// conflicts is the workspace's count of them at that time.
	conflicts uint64
}

// Now is the present moment.
func (l *Live) Now() Moment {
	// The scans are asked first: one that ended between the two questions would otherwise be missed by both.
	// A conflict asks for its scan before it is counted, so one that this count includes is waited for.
	conflicts := l.workspace.Conflicts()
	scanned := l.scans.pending()
	return Moment{l.Snapshot(), scanned, conflicts}
}

// ErrContentModified says that a file changed while an answer was being worked out.
var ErrContentModified = errors.New("a file was changed while od-lsp was reading it; try again")

// CheckUnmodified fails with ErrContentModified if an answer that was begun at some moment may have needed a file
// that is no longer as its snapshot saw it. A scan has then been asked for.
func (l *Live) CheckUnmodified(since Moment) error {
	if l.workspace.Conflicts() != since.conflicts {
		return ErrContentModified
	}
	return nil
}

// Await gives the state that a request about a file is to be answered from. If a scan was due, it waits for it, so
// that an answer never rests on part of the workspace.
func (l *Live) Await(ctx context.Context, at Moment, key string) (*index.Snapshot, error) {
	if at.scanned == nil {
		return at.Snapshot, nil
	}
	select {
	case <-at.scanned:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-l.life.Done():
		return nil, context.Canceled
	}
	scanned := l.Snapshot()
	if scanned.Open[key].Version == at.Snapshot.Open[key].Version {
		return scanned, nil
	}
	return at.Snapshot, nil // the request's positions are in the older text
}

// AwaitDisk is Await for a request that must not miss a change on disk which nobody has reported yet, such as a
// rename. It looks at every path that has been read, and waits for a scan.
func (l *Live) AwaitDisk(ctx context.Context, at Moment, key string) (*index.Snapshot, error) {
	l.workspace.PollAll()
	at.scanned = l.scans.request()
	snapshot, err := l.Await(ctx, at, key)
	if err == nil && snapshot == at.Snapshot {
		return nil, ErrContentModified // the file has been edited since, and the older text comes with the older disk
	}
	return snapshot, err
}

// Settled reports whether the first scan is done.
func (l *Live) Settled() bool { return l.scans.isSettled() }
