package engine

import (
	"runtime"
	"slices"

	"od-lsp/core/index"
	"od-lsp/workspace"
)

// Backlog tells a front end which files may have other findings than it has shown. A change puts in it the assets
// that changed, and those whose last check asked the catalog something that it now answers otherwise.
// It is not safe for concurrent use.
type Backlog struct {
	live     *Live
	snapshot *index.Snapshot
	// queue holds the keys of the assets that are due, oldest first.
	queue  []string
	queued map[string]bool
	// checked is what came of each asset's last check, and askers the assets whose check rested on a query.
	checked map[string]lastCheck
	askers  map[index.Query][]string
}

type lastCheck struct {
	// files are those that had findings.
	files   []string
	queries []index.Query
}

// NewBacklog starts from a front end that has shown nothing.
func (l *Live) NewBacklog() *Backlog {
	return &Backlog{
		live:     l,
		snapshot: index.NewSnapshot(nil, nil, nil, nil),
		queued:   map[string]bool{},
		checked:  map[string]lastCheck{},
		askers:   map[index.Query][]string{},
	}
}

// Advance moves on to a newer snapshot. It returns the files that have been closed since the last one, which the
// front end must show at once, as it does all that are open.
func (b *Backlog) Advance(snapshot *index.Snapshot) (closed []string) {
	due := snapshot.Differences(b.snapshot)
	for file := range b.snapshot.Open {
		if _, isOpen := snapshot.Open[file]; !isOpen {
			closed = append(closed, file)
			due = append(due, b.takeOver(file, snapshot)...)
		}
	}
	for _, query := range snapshot.Catalog.Differences(b.snapshot.Catalog) {
		due = append(due, b.askers[query]...)
	}
	b.snapshot = snapshot
	for _, key := range due {
		if !b.queued[key] {
			b.queued[key] = true
			b.queue = append(b.queue, key)
		}
	}
	return closed
}

// takeOver has a closed file shown again at the next check of each asset around it, and returns their keys. The front
// end may be showing findings there of which no check of the backlog's has heard.
func (b *Backlog) takeOver(file string, snapshot *index.Snapshot) (keys []string) {
	for _, summary := range snapshot.SummariesAround(file) {
		last := b.checked[summary.Key]
		last.files = append(last.files, file)
		b.checked[summary.Key] = last
		keys = append(keys, summary.Key)
	}
	return keys
}

// Len is the number of assets that are due.
func (b *Backlog) Len() int { return len(b.queue) }

// Next checks the asset that has been due longest, and calls show for each of its files that has or had findings.
// The asset stays loaded until then, so CheckFile costs no second check.
func (b *Backlog) Next(show func(file string)) {
	key := b.queue[0]
	b.queue = b.queue[1:]
	delete(b.queued, key)

	var now lastCheck
	if summary := b.snapshot.Summary(key); summary != nil && summary.Reported {
		asset := summary.Load()
		defer runtime.KeepAlive(asset)
		for _, finding := range b.live.checker.Check(asset, b.snapshot.Catalog) {
			now.files = append(now.files, finding.File.Path)
		}
		now.files = slices.Clone(slices.Compact(now.files))
		now.queries = b.live.checker.Queries(asset, b.snapshot.Catalog)
		if summary.Held() == nil {
			summary.Digest() // later, a search would have to load the asset again for it
		}
		if workspace.HasConflict(summary) {
			return // the scan that replaces it makes it due again
		}
	}
	before := b.record(key, now)
	for _, file := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.files, now.files)))) {
		show(file)
	}
}

// record notes an asset's check, and gives the one before it.
func (b *Backlog) record(key string, now lastCheck) lastCheck {
	before := b.checked[key]
	for _, query := range before.queries {
		if slices.Contains(now.queries, query) {
			continue
		}
		b.askers[query] = slices.DeleteFunc(b.askers[query], func(asker string) bool { return asker == key })
		if len(b.askers[query]) == 0 {
			delete(b.askers, query)
		}
	}
	for _, query := range now.queries {
		if !slices.Contains(before.queries, query) {
			b.askers[query] = append(b.askers[query], key)
		}
	}
	b.checked[key] = now
	if len(now.files) == 0 && len(now.queries) == 0 {
		delete(b.checked, key)
	}
	return before
}
