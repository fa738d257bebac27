package workspace

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
	"time"
)

// No source of events is complete: a client may accept the task and not do it, the system's queue can overflow, and
// neither sees behind a link or into a folder that is not there yet. So all that was read is also polled.

const (
	// pollBudget is how many paths one poll looks at in turn, besides the urgent ones.
	pollBudget = 1500
	// recentFolders is how many of the folders read last are urgent: a new one is often still being filled.
	recentFolders = 64
)

// stamp is what a path looked like just before it was read.
type stamp struct {
	// identity and mode differ if the path is now another thing. The mode is zero only if nothing is there.
	identity uint64
	mode     fs.FileMode
	size     int64
	modified int64
	// isUnsure says that it was taken so soon after a change that the next could leave it the same.
	isUnsure bool
}

func takeStamp(key string) stamp {
	info, err := os.Stat(nativePath(key))
	if err != nil {
		info, err = os.Lstat(nativePath(key)) // a link to nothing
	}
	if err != nil {
		return stamp{}
	}
	return stampOf(info)
}

func stampOf(info fs.FileInfo) stamp {
	tick := 20 * time.Millisecond
	if info.ModTime().Nanosecond() == 0 {
		tick = 2 * time.Second // a file system that keeps whole seconds
	}
	return stamp{
		identity: identityOf(info),
		mode:     info.Mode(),
		size:     info.Size(),
		modified: info.ModTime().UnixNano(),
		isUnsure: time.Since(info.ModTime()).Abs() < tick,
	}
}

// stamps holds one for each path that was read. A nil value takes none.
type stamps struct {
	mu     sync.Mutex
	byPath map[string]stamp
	// urgent paths are looked at in every poll, as no event may ever come for them.
	urgent map[string]bool
	recent []string
	// turn holds the paths that are still to be looked at in this round.
	turn []string
}

func newStamps() *stamps { return &stamps{byPath: map[string]stamp{}, urgent: map[string]bool{}} }

// keep never replaces a stamp: whoever read the path before must still hear of a change. It gives the one in force.
func (s *stamps) keep(key string, fresh stamp) stamp {
	if known, found := s.byPath[key]; found {
		return known
	}
	s.byPath[key] = fresh
	return fresh
}

func (s *stamps) addKnown(key string, info fs.FileInfo) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keep(key, stampOf(info))
}

func (s *stamps) addFile(key string) {
	if s == nil {
		return
	}
	fresh := takeStamp(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keep(key, fresh)
}

func (s *stamps) addUrgent(key string) {
	if s == nil {
		return
	}
	s.addFile(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.urgent[key] = true
}

func (s *stamps) addFolder(key string) {
	if s == nil {
		return
	}
	fresh := takeStamp(key)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.keep(key, fresh).mode.IsDir() {
		s.urgent[key] = true
	}
	s.recent = append(s.recent[max(0, len(s.recent)+1-recentFolders):], key)
}

func (s *stamps) remove(key string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byPath, key)
	delete(s.urgent, key)
}

func (s *stamps) removeUnder(folders map[string]bool) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	deleteUnder(s.byPath, folders)
	deleteUnder(s.urgent, folders)
}

// due lists the paths for one poll.
func (s *stamps) due() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.turn) == 0 {
		s.turn = slices.AppendSeq(make([]string, 0, len(s.byPath)), maps.Keys(s.byPath))
	}
	count := min(pollBudget, len(s.turn))
	keys := slices.Concat(s.turn[:count], s.recent, slices.Collect(maps.Keys(s.urgent)))
	s.turn = s.turn[count:]
	return keys
}

// compare reports those of some paths that no longer fit their stamps, and stamps them anew.
func (s *stamps) compare(keys []string) []report {
	var reports []report
	seen := make(map[string]bool, len(keys))
	for _, key := range keys {
		if seen[key] {
			continue
		}
		seen[key] = true
		fresh := takeStamp(key)
		s.mu.Lock()
		if old, found := s.byPath[key]; found && (old.isUnsure || old != fresh) {
			s.byPath[key] = fresh
			reports = append(reports, report{key, old.identity == fresh.identity && old.mode == fresh.mode})
		}
		s.mu.Unlock()
	}
	return reports
}

// poll looks for changes that nobody has reported.
func (d *disk) poll() []report {
	reports := d.stamps.compare(d.stamps.due())
	d.mu.RLock()
	probes := maps.Clone(d.probes)
	d.mu.RUnlock()
	for key, existed := range probes {
		if existed != isThere(key) {
			reports = append(reports, report{key: key})
		}
	}
	return reports
}
