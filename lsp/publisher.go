package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"

	"od-lsp/core/index"
	"od-lsp/engine"
)

// publisher sends what has changed, always from the newest snapshot: the edited
// file first, then the other open ones, then the rest. A client that pulls gets
// pushes only for files that are not open, so no file has both.
type publisher struct {
	*server
	changes *engine.Subscription
	backlog *engine.Backlog

	// shown is what each file was sent, and seen the snapshot of the last round.
	shown map[string]sentList
	seen  *index.Snapshot

	mu sync.Mutex
	// answers holds the last pulled diagnostics of each open file.
	answers map[string]answered
	// These count the requests to refresh that are not yet answered.
	refreshDiagnostics, refreshLenses, refreshHints atomic.Int32
}

type sentList struct {
	encoded string
	buffer  index.Buffer
}

func newPublisher(s *server) *publisher {
	return &publisher{
		server:  s,
		changes: s.live.Subscribe(),
		backlog: s.live.NewBacklog(),
		shown:   map[string]sentList{},
		seen:    s.live.Snapshot(),
		answers: map[string]answered{},
	}
}

func (p *publisher) run() {
	defer p.changes.Close()
	for {
		select {
		case <-p.life.Done():
			return
		case <-p.changes.Changed():
			p.guarded("publishing", p.round)
		}
	}
}

func (p *publisher) round() {
	snapshot := p.live.Snapshot()
	open := slices.Sorted(maps.Keys(snapshot.Open))
	if i := slices.Index(open, p.live.LastEdited()); i > 0 {
		open[0], open[i] = open[i], open[0]
	}
	for _, key := range open {
		p.publishFile(snapshot, key)
	}
	p.askForRefresh(snapshot)
	p.seen = snapshot
	for _, closed := range p.backlog.Advance(snapshot) {
		p.publishFile(snapshot, closed)
	}
	for p.backlog.Len() > 0 && !p.isInterrupted() {
		p.guarded("publishing", func() {
			p.backlog.Next(func(file string) { p.publishFile(snapshot, file) })
		})
	}
}

// isInterrupted reports whether a newer snapshot must go first, or the session is ending.
func (p *publisher) isInterrupted() bool {
	return p.changes.Behind() || p.life.Err() != nil || p.phase.Load() == stopping
}

func encode(items []protocol.Diagnostic) string {
	if len(items) == 0 {
		return ""
	}
	encoded, _ := protocol.Marshal(items) // a failure shows when they are sent
	return string(encoded)
}

func (p *publisher) publishFile(snapshot *index.Snapshot, key string) {
	buffer, isOpen := snapshot.Open[key]
	isPulled := isOpen && p.can.pull
	asset, _ := snapshot.Find(key)
	params := protocol.PublishDiagnosticsParams{URI: uriOf(key), Diagnostics: []protocol.Diagnostic{}}
	if !isPulled && (asset == nil || asset.Reported) {
		params.Diagnostics = p.diagnosticsIn(snapshot, key)
	}
	before, now := p.shown[key], sentList{encode(params.Diagnostics), buffer}
	p.shown[key] = now
	if now == (sentList{}) {
		delete(p.shown, key)
	}
	// An editor moves the marks that it has as the user types, so each version of an asset's text gets its own list.
	isNewVersion := isOpen && !isPulled && asset != nil && before.buffer != buffer
	if before.encoded == now.encoded && !isNewVersion {
		return
	}
	if isOpen {
		params.Version = protocol.NewOptional(buffer.Version)
	}
	p.sent(p.client.PublishDiagnostics(p.life, &params))
	if isPulled {
		// Neovim does not pull for a buffer that opens hidden.
		p.refresh(&p.refreshDiagnostics, p.client.DiagnosticRefresh)
	}
}

// answered is a reply to a pull, and the snapshot that it came from.
type answered struct {
	sentList
	snapshot *index.Snapshot
}

// pulled records an answer, to tell later whether it still holds.
func (p *publisher) pulled(snapshot *index.Snapshot, key string, list sentList) {
	p.mu.Lock()
	p.answers[key] = answered{list, snapshot}
	p.mu.Unlock()
	if snapshot != p.live.Snapshot() {
		p.changes.Wake() // the round for the newer snapshot may have passed already
	}
}

// askForRefresh tells the client when what it shows in an open file has changed
// for a reason other than typing there, after which it asks by itself.
func (p *publisher) askForRefresh(snapshot *index.Snapshot) {
	p.mu.Lock()
	maps.DeleteFunc(p.answers, func(key string, _ answered) bool { return snapshot.Open[key].File == nil })
	answers := maps.Clone(p.answers)
	p.mu.Unlock()
	for key, buffer := range snapshot.Open {
		if p.can.pull && p.isOutdated(answers[key], snapshot, key) {
			p.refresh(&p.refreshDiagnostics, p.client.DiagnosticRefresh)
		}
		if p.seen.Open[key] != buffer || !p.surroundingsChanged(snapshot, key) {
			continue
		}
		if p.can.refreshLens {
			p.refresh(&p.refreshLenses, p.client.CodeLensRefresh)
		}
		if p.can.refreshHints {
			p.refresh(&p.refreshHints, p.client.InlayHintRefresh)
		}
	}
}

// isOutdated reports whether an answer is for an open file's present text, and would now be another.
func (p *publisher) isOutdated(answer answered, snapshot *index.Snapshot, key string) bool {
	isForThisText := answer.buffer.File != nil && answer.buffer.Version == snapshot.Open[key].Version
	if !isForThisText || answer.snapshot == snapshot {
		return false
	}
	return answer.encoded != encode(p.diagnosticsIn(snapshot, key))
}

// surroundingsChanged reports whether a file's asset, or any name, differs from the last round's.
func (p *publisher) surroundingsChanged(snapshot *index.Snapshot, key string) bool {
	now, _ := snapshot.Find(key)
	before, _ := p.seen.Find(key)
	return now != nil && (now != before || snapshot.Catalog != p.seen.Catalog)
}

// refresh sends a request without waiting for the client. Those asked for meanwhile become one more.
func (p *publisher) refresh(wanted *atomic.Int32, send func(context.Context) error) {
	if wanted.Add(1) > 1 {
		return
	}
	p.tasks.Go(func() {
		for covered := int32(1); covered > 0 && p.life.Err() == nil; covered = wanted.Add(-covered) {
			p.sent(send(p.life))
		}
	})
}
