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

	// done is what each asset was when it was last published, and shown what each file was sent.
	done  map[string]published
	shown map[string]sentList
	// seen is the snapshot of the last round, and complete the last one that was published in full.
	seen, complete *index.Snapshot

	mu sync.Mutex
	// answers holds the last pulled diagnostics of each open file.
	answers map[string]answered
	// These count the requests to refresh that are not yet answered.
	refreshDiagnostics, refreshLenses, refreshHints atomic.Int32
}

type published struct {
	asset   *index.Asset
	catalog *index.Catalog
	files   []string
}

type sentList struct {
	encoded string
	buffer  index.Buffer
}

func newPublisher(s *server) *publisher {
	return &publisher{server: s, changes: s.live.Subscribe(), done: map[string]published{}, shown: map[string]sentList{},
		answers: map[string]answered{}, complete: s.live.Snapshot(), seen: s.live.Snapshot()}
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
	for key := range p.shown {
		if _, isOpen := snapshot.Open[key]; !isOpen && p.shown[key].buffer.File != nil {
			p.publishFile(snapshot, key) // it was closed
		}
	}
	for _, asset := range snapshot.Changed(p.complete) {
		if p.changes.Behind() || p.life.Err() != nil || p.phase.Load() == stopping {
			p.complete = nil // what was sent is now a mixture
			return           // a newer snapshot goes first
		}
		p.publishAsset(snapshot, asset)
	}
	if p.complete = snapshot; len(p.done) > snapshot.Len() {
		p.retire(snapshot)
	}
}

func (p *publisher) publishAsset(snapshot *index.Snapshot, asset *index.Asset) {
	before, now := p.done[asset.Key], published{asset: asset, catalog: snapshot.Catalog}
	if before.asset == asset && before.catalog == snapshot.Catalog {
		return
	}
	now.files = p.live.FilesWithFindings(snapshot, asset)
	p.done[asset.Key] = now
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.files, now.files)))) {
		p.publishFile(snapshot, key)
	}
}

// retire clears the files of assets that have gone.
func (p *publisher) retire(snapshot *index.Snapshot) {
	for key, before := range p.done {
		if snapshot.Asset(key) == nil {
			delete(p.done, key)
			p.live.Forget(key)
			for _, file := range before.files {
				p.publishFile(snapshot, file)
			}
		}
	}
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
	asset, _ := snapshot.Find(key)
	params := protocol.PublishDiagnosticsParams{URI: uriOf(key), Diagnostics: []protocol.Diagnostic{}}
	if (!isOpen || !p.can.pull) && (asset == nil || asset.Reported) {
		params.Diagnostics = each(p.live.CheckFile(snapshot, key), p.diagnostic)
	}
	before, now := p.shown[key], sentList{encode(params.Diagnostics), buffer}
	if p.shown[key] = now; now == (sentList{}) {
		delete(p.shown, key)
	}
	// An editor moves the marks that it has as the user types, so each version of an asset's text gets its own list.
	newVersion := isOpen && !p.can.pull && asset != nil && before.buffer != buffer
	if before.encoded == now.encoded && !newVersion {
		return
	}
	if isOpen {
		params.Version = protocol.NewOptional(buffer.Version)
	}
	p.sent(p.client.PublishDiagnostics(p.life, &params))
	if isOpen && p.can.pull {
		p.refresh(&p.refreshDiagnostics, p.client.DiagnosticRefresh) // Neovim does not pull for a buffer that opens hidden
	}
}

// answered is a reply to a pull, and the snapshot that it came from.
type answered struct {
	sentList
	snapshot *index.Snapshot
}

// pulled records an answer, to tell later whether it still holds.
func (p *publisher) pulled(snapshot *index.Snapshot, key string, items []protocol.Diagnostic) {
	p.mu.Lock()
	p.answers[key] = answered{sentList{encode(items), snapshot.Open[key]}, snapshot}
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
		answer := answers[key]
		if p.can.pull && answer.buffer.File != nil && answer.buffer.Version == buffer.Version && answer.snapshot != snapshot &&
			answer.encoded != encode(each(p.live.CheckFile(snapshot, key), p.diagnostic)) {
			p.refresh(&p.refreshDiagnostics, p.client.DiagnosticRefresh)
		}
		now, _ := snapshot.Find(key)
		before, _ := p.seen.Find(key)
		if now == nil || p.seen.Open[key] != buffer || now == before && snapshot.Catalog == p.seen.Catalog {
			continue
		}
		if p.can.refreshLens {
			p.refresh(&p.refreshLenses, p.client.CodeLensRefresh)
		}
		if p.can.refreshHints {
			p.refresh(&p.refreshHints, p.client.InlayHintRefresh)
		}
	}
	p.seen = snapshot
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
