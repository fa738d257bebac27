package index

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"od-lsp/core/host"
	"od-lsp/core/vocab"
)

// This file stores the catalog, so that a new name costs the lists that hold it and the assets that asked for those.

// Catalog is all that one asset may know of the others. The zero value is empty.
type Catalog struct {
	// base is shared with the catalogs that edits derive from this one, and edited holds the lists that differ.
	base     *tables
	edited   map[Query][]Entry
	switches []host.Switch
	// log is set in a copy that Recording made.
	log *queryLog
}

type tables struct{ lists map[Query][]Entry }

// Query is one question to a catalog: for the entries of a name, for those of a kind in a project, or for the switches.
type Query struct {
	about   subject
	host    *host.Host
	kind    vocab.Ref
	keyword string
}

type subject uint8

const (
	aboutName subject = iota
	aboutProject
	aboutSwitches
)

// queries lists the questions that the entry is an answer to.
func (e Entry) queries() []Query {
	byName := Query{about: aboutName, keyword: e.Name}
	if !e.Root.Host.ResolvesNames && e.Root.Host.Subagents == nil {
		return []Query{byName} // nothing lists the names of such a host
	}
	return []Query{byName, {about: aboutProject, host: e.Root.Host, kind: e.Root.Holds, keyword: e.Root.Project}}
}

// newCatalog needs the summaries in order of key.
func newCatalog(summaries []*Summary, switches []host.Switch) *Catalog {
	lists := map[Query][]Entry{}
	for _, summary := range summaries {
		for _, entry := range summary.exports {
			for _, query := range entry.queries() {
				lists[query] = append(lists[query], entry)
			}
		}
	}
	for query, entries := range lists {
		if query.about == aboutName {
			slices.SortStableFunc(entries, compareEntries)
		}
	}
	return &Catalog{base: &tables{lists}, switches: switches}
}

// replaced derives a catalog in which the asset at a key gives other entries.
func (c *Catalog) replaced(key string, before, after []Entry) *Catalog {
	answers := map[Query][]Entry{}
	for _, entry := range before {
		for _, query := range entry.queries() {
			answers[query] = nil
		}
	}
	for _, entry := range after {
		for _, query := range entry.queries() {
			answers[query] = append(answers[query], entry)
		}
	}
	next := &Catalog{base: c.base, edited: map[Query][]Entry{}, switches: c.switches}
	maps.Copy(next.edited, c.edited)
	for query, own := range answers {
		entries := slices.DeleteFunc(slices.Clone(c.list(query)), func(entry Entry) bool { return entry.Key == key })
		if query.about == aboutName {
			entries = append(entries, own...)
			slices.SortStableFunc(entries, compareEntries)
		} else {
			at, _ := slices.BinarySearchFunc(entries, key, func(entry Entry, key string) int {
				return strings.Compare(entry.Key, key)
			})
			entries = slices.Insert(entries, at, own...)
		}
		next.edited[query] = entries
		if slices.Equal(entries, c.base.list(query)) {
			delete(next.edited, query) // else every name that was typed on the way would stay
		}
	}
	return next
}

func (t *tables) list(query Query) []Entry {
	if t == nil {
		return nil
	}
	return t.lists[query]
}

func (c *Catalog) list(query Query) []Entry {
	if entries, isEdited := c.edited[query]; isEdited {
		return entries
	}
	return c.base.list(query)
}

// named gives the entries of a name, its winner first.
func (c *Catalog) named(name string) []Entry {
	query := Query{about: aboutName, keyword: name}
	c.log.add(query)
	return c.list(query)
}

// collection gives Open Design's entries of a kind in one project's roots, in order of key.
func (c *Catalog) collection(kind vocab.Ref, project string) []Entry {
	return c.collectionOf(host.OpenDesign, kind, project)
}

func (c *Catalog) collectionOf(h *host.Host, kind vocab.Ref, project string) []Entry {
	query := Query{about: aboutProject, host: h, kind: kind, keyword: project}
	c.log.add(query)
	return c.list(query)
}

func (c *Catalog) settings() []host.Switch {
	c.log.add(Query{about: aboutSwitches})
	return c.switches
}

// Differences lists the queries that an older catalog answered otherwise.
func (c *Catalog) Differences(older *Catalog) []Query {
	if c == older {
		return nil
	}
	candidates := []map[Query][]Entry{c.edited, older.edited}
	for _, base := range []*tables{c.base, older.base} {
		if base != nil && c.base != older.base {
			candidates = append(candidates, base.lists)
		}
	}
	differs := map[Query]bool{}
	for _, lists := range candidates {
		for query := range lists {
			if !slices.Equal(c.list(query), older.list(query)) {
				differs[query] = true
			}
		}
	}
	if !slices.Equal(c.switches, older.switches) {
		differs[Query{about: aboutSwitches}] = true
	}
	return slices.Collect(maps.Keys(differs))
}

// Recording copies the catalog, and gives a function that lists what the copy has been asked.
func (c *Catalog) Recording() (copied *Catalog, asked func() []Query) {
	log := &queryLog{}
	return &Catalog{base: c.base, edited: c.edited, switches: c.switches, log: log}, log.list
}

// queryLog has a lock because a fix may go on asking, from any request that works it out.
type queryLog struct {
	mu      sync.Mutex
	queries map[Query]bool
}

func (l *queryLog) add(query Query) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.queries == nil {
		l.queries = map[Query]bool{}
	}
	if !l.queries[query] {
		query.keyword = strings.Clone(query.keyword) // it outlives the text that it was read from
		l.queries[query] = true
	}
}

func (l *queryLog) list() []Query {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.queries))
}
