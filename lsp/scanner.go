package lsp

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"od-lsp/core/pathkey"
	"od-lsp/workspace"
)

// scanner runs the workspace's scans in the background. Requests that come while one runs share the next.
type scanner struct {
	*server
	wakeup  chan struct{}
	started sync.Once
	warned  sync.Once
	// indexed and noticed are the folders and the notices of the last scan.
	indexed, noticed []string

	mu sync.Mutex
	// due is closed when the scan that has been asked for is done, and running when the current one is.
	due, running chan struct{}
	// settled is set once the first scan is done.
	settled bool
}

func newScanner(s *server) *scanner { return &scanner{server: s, wakeup: make(chan struct{}, 1)} }

// request asks for a scan. The first request starts the background work.
func (c *scanner) request() {
	c.started.Do(func() {
		c.tasks.Go(c.run)
		c.tasks.Go(c.publisher.run)
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.due == nil {
		c.due = make(chan struct{})
		c.wakeup <- struct{}{}
	}
}

// pending is closed when every scan asked for so far is done. It is nil if they are.
func (c *scanner) pending() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.due != nil {
		return c.due
	}
	return c.running
}

func (c *scanner) isSettled() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.settled
}

// changed takes paths that a watcher reported.
func (c *scanner) changed(keys ...string) {
	keys = slices.DeleteFunc(keys, func(key string) bool {
		return key == "" || strings.Contains(key, "/.git/") || strings.Contains(key, "/node_modules/")
	})
	if len(keys) > 0 {
		c.workspace.Touch(keys...)
		c.request()
	}
}

func (c *scanner) run() {
	watcher := workspace.NewWatcher(c.changed)
	defer func() { c.sent(watcher.Close()) }()
	c.workspace.OnFolder(func(folder string) { c.watch(watcher, folder) })
	if c.can.watch {
		c.tasks.Go(c.registerWatching)
	}
	for {
		select {
		case <-c.life.Done():
			return
		case <-c.wakeup:
		}
		c.mu.Lock()
		done := c.due
		c.due, c.running = nil, done
		c.mu.Unlock()

		c.guarded("a scan", func() { c.scan(done) })

		c.mu.Lock()
		c.running, c.settled = nil, true
		c.mu.Unlock()
		close(done)
		c.publisher.wake("")
	}
}

func (c *scanner) scan(done <-chan struct{}) {
	if targets := c.workspace.Targets(); c.can.progress && len(targets) > 0 && !slices.Equal(targets, c.indexed) {
		c.indexed = targets
		c.tasks.Go(func() { c.showProgress(done) })
	}
	notices := c.workspace.Scan()
	for _, notice := range notices {
		if !slices.Contains(c.noticed, notice) {
			c.tell(protocol.MessageTypeWarning, notice)
		}
	}
	c.noticed = notices
}

// watch covers what the client does not: everything, or the hosts' roots outside the workspace.
func (c *scanner) watch(watcher *workspace.Watcher, folder string) {
	if c.can.watch && slices.ContainsFunc(c.workspace.Targets(), func(target string) bool {
		_, inside := pathkey.Within(target, folder)
		return inside
	}) {
		return
	}
	if err := watcher.Watch(folder); err != nil {
		c.warned.Do(func() {
			c.sent(c.client.ShowMessage(c.life, &protocol.ShowMessageParams{Type: protocol.MessageTypeWarning,
				Message: fmt.Sprintf("od-lsp has run out of file watches (%v), so changes on disk show after a few seconds.", err)}))
		})
	}
}

func (c *scanner) registerWatching() {
	c.sent(c.client.RegisterCapability(c.life, &protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID: "watch", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		// Any file can matter: a link's target, an example page, a .gitignore.
		RegisterOptions: protocol.LSPAny(`{"watchers":[{"globPattern":"**/*"}]}`),
	}}}))
}

// showProgress runs beside the scan, which never waits for the client.
func (c *scanner) showProgress(done <-chan struct{}) {
	token := protocol.String(fmt.Sprint("od-lsp/index/", time.Now().UnixNano()))
	if c.client.WorkDoneProgressCreate(c.life, &protocol.WorkDoneProgressCreateParams{Token: token}) != nil {
		return
	}
	send := func(value string) {
		c.sent(c.client.Progress(c.life, &protocol.ProgressParams{Token: token, Value: protocol.LSPAny(value)}))
	}
	send(`{"kind":"begin","title":"Indexing assets"}`)
	select {
	case <-done:
		send(`{"kind":"end"}`)
	case <-c.life.Done():
	}
}
