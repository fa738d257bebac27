package engine

import (
	"slices"
	"sync"
	"time"

	"od-lsp/core/index"
	"od-lsp/vfs"
)

// RunOptions connects the background work to a front end. Every function must be set.
type RunOptions struct {
	// Indexing is called as the first scan of some folders starts, and must not block. Done is closed at its end.
	Indexing func(done <-chan struct{})
	// Notice tells, once, of a folder that could not be read.
	Notice func(message string)
	// Polling tells, once, why changes on disk will show late.
	Polling func(reason error)
	// Panicked is called as a scan unwinds. The next scan runs as usual.
	Panicked func(failure any)
}

// The disk is looked at every second for changes that nobody has reported. Once nothing has happened for a minute,
// only every tenth poll is made, so that an editor left open costs next to nothing.
const (
	pollEvery  = time.Second
	busyPolls  = 60
	idleFactor = 10
)

// SetClientWatches says whether the front end calls Changed for what happens under the folders. Where it does not,
// the system is asked to. It takes effect at the next scan.
func (l *Live) SetClientWatches(watches bool) { l.clientWatches.Store(watches) }

// Changed takes paths that were created, deleted or renamed. Those that cannot matter cause no scan.
func (l *Live) Changed(keys ...string) {
	if l.workspace.DidChangeFiles(keys, false) {
		l.Rescan()
	}
}

// Modified is Changed for files that were written. Of a folder it says only that its names may differ.
func (l *Live) Modified(keys ...string) {
	if l.workspace.DidChangeFiles(keys, true) {
		l.Rescan()
	}
}

// Run watches the disk and does the scans that are asked for, until the workspace's life ends.
func (l *Live) Run(options RunOptions) error {
	s := &scanner{Live: l, options: options, watcher: vfs.NewWatcher(l.Changed, l.Modified)}
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for {
		select {
		case <-l.life.Done():
			return s.watcher.Close()
		case <-poll.C:
			s.poll()
		case <-l.scans.wakeup:
			done := l.scans.begin()
			s.scan(done)
			l.scans.finish()
			l.announce()
			s.watch()
		}
	}
}

// scanner is the state of Run.
type scanner struct {
	*Live
	options RunOptions
	watcher *vfs.Watcher
	polling sync.Once
	// indexed and noticed are the folders and the notices of the last scan.
	indexed, noticed []string
	// polled is the snapshot at the last tick, and quietPolls counts the ticks since it was another.
	polled     *index.Snapshot
	quietPolls int
}

func (s *scanner) poll() {
	s.quietPolls++
	if current := s.Snapshot(); current != s.polled {
		s.polled, s.quietPolls = current, 0
	}
	isDue := s.quietPolls < busyPolls || s.quietPolls%idleFactor == 0
	if isDue && s.workspace.Poll() {
		s.Rescan()
	}
}

func (s *scanner) scan(done <-chan struct{}) {
	defer func() {
		if failure := recover(); failure != nil {
			s.options.Panicked(failure)
		}
	}()
	if folders := s.Folders(); len(folders) > 0 && !slices.Equal(folders, s.indexed) {
		s.indexed = folders
		s.options.Indexing(done)
	}
	notices := s.workspace.Scan()
	for _, notice := range notices {
		if !slices.Contains(s.noticed, notice) {
			s.options.Notice(notice)
		}
	}
	s.noticed = notices
}

// watch covers what the front end does not: everything, or the hosts' roots and links outside the workspace.
func (s *scanner) watch() {
	if err := s.workspace.Watch(s.watcher, !s.clientWatches.Load()); err != nil {
		s.polling.Do(func() { s.options.Polling(err) })
	}
}

// schedule orders the scans. Requests that come while one runs share the next.
type schedule struct {
	wakeup chan struct{}

	mu sync.Mutex
	// due is closed when the scan that has been asked for is done, and running when the current one is.
	due, running chan struct{}
	// settled is set once the first scan is done.
	settled bool
}

// request returns a channel that is closed when the scan is done.
func (s *schedule) request() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.due == nil {
		s.due = make(chan struct{})
		s.wakeup <- struct{}{}
	}
	return s.due
}

func (s *schedule) begin() (done <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running = s.due
	s.due = nil
	return s.running
}

func (s *schedule) finish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.running)
	s.running = nil
	s.settled = true
}

// pending is closed when every scan asked for so far is done. It is nil if they are.
func (s *schedule) pending() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.due != nil {
		return s.due
	}
	return s.running
}

func (s *schedule) isSettled() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settled
}
