package engine

import (
	"context"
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
	followed := workspace.New(env, kinds.Loaders(), kinds.RuleSummaries())
	followed.StartStamping()
	return &Live{
		life:          life,
		workspace:     followed,
		checker:       diagnostics.NewChecker(kinds.Rules()),
		scans:         schedule{wakeup: make(chan struct{}, 1)},
		subscriptions: map[*Subscription]bool{},
	}
}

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
}

// Now is the present moment.
func (l *Live) Now() Moment {
	// The scans are asked first: one that ended between the two questions would otherwise be missed by both.
	scanned := l.scans.pending()
	return Moment{l.Snapshot(), scanned}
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

// Settled reports whether the first scan is done.
func (l *Live) Settled() bool { return l.scans.isSettled() }
