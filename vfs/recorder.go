package vfs

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
)

// ErrModified says that a file had to be read again, and no longer has the text that its recorder was given.
var ErrModified = errors.New("it was changed while od-lsp was reading it; try again")

// Recorder is an index.Disk that remembers each question with its answer. It gives the same answer for as long as it
// lives, so whatever is computed from it is of one piece. It is safe for concurrent use.
type Recorder struct {
	fs *FS
	// lastListed is the folder that Has was last asked about, as the next question is mostly about it too.
	lastListed atomic.Pointer[folderItems]

	mu      sync.Mutex
	answers []answer
	// positions indexes the answers, once they are too many to search one by one.
	positions map[question]int
	// validAt is the last time on the file system's clock at which all answers are known to have held.
	validAt              uint64
	isStale, hasConflict bool
}

const fewAnswers = 128

// Record starts a recorder.
func (fs *FS) Record() *Recorder { return &Recorder{fs: fs, validAt: fs.clock.Load()} }

// IsStale reports whether any question would now get another answer. It knows of a change on disk only once the file
// system has been refreshed, and one that is not live is always stale.
func (r *Recorder) IsStale() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.fs.clock.Load()
	if r.fs.isLive && !r.isStale && now != r.validAt {
		r.isStale, r.validAt = !r.answersHold(), now
	}
	return r.isStale || !r.fs.isLive
}

// answersHold asks again each question whose source has changed, or whose path is open.
func (r *Recorder) answersHold() bool {
	r.fs.mu.RLock()
	openPaths := r.fs.openPaths
	r.fs.mu.RUnlock()
	mayLeadElsewhere := r.fs.linkRemovedAt.Load() > r.validAt
	for i := range r.answers {
		old := &r.answers[i]
		_, isOpen := openPaths[old.key]
		isUntouched := old.source != nil && old.source.changedAt.Load() <= r.validAt
		if isUntouched && !isOpen && !mayLeadElsewhere {
			continue
		}
		fresh := r.fs.answer(old.question)
		if fresh.hash != old.hash {
			return false
		}
		old.source = fresh.source
	}
	return true
}

// find and add need r.mu held.
func (r *Recorder) find(q question) *answer {
	if r.positions == nil {
		if i := slices.IndexFunc(r.answers, func(a answer) bool { return a.question == q }); i >= 0 {
			return &r.answers[i]
		}
	} else if i, found := r.positions[q]; found {
		return &r.answers[i]
	}
	return nil
}

func (r *Recorder) add(a answer) {
	if a.source != nil && a.source.key == a.key {
		a.key = a.source.key // one copy of the path will do for all recorders
	}
	if !r.fs.isLive {
		a.source = nil // it would keep the cache alive after Forget
	}
	r.answers = append(r.answers, a)
	if len(r.answers) <= fewAnswers {
		return
	}
	if r.positions == nil {
		r.positions = map[question]int{}
	}
	for i := len(r.positions); i < len(r.answers); i++ {
		r.positions[r.answers[i].question] = i
	}
}

func (r *Recorder) ask(about topic, key string) any {
	q := question{about, key}
	if !r.fs.isLive {
		return r.fs.answer(q).value // the cache itself never changes
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if known := r.find(q); known != nil {
		return known.value
	}
	fresh := r.fs.answer(q)
	r.add(fresh)
	return fresh.value
}

// List gives a folder's own names, with those of unsaved buffers. The caller must not change them.
func (r *Recorder) List(folder string) index.Listing {
	return r.ask(aboutListing, folder).(*listing).items
}

// ListError is why a folder that exists cannot be listed, or nil.
func (r *Recorder) ListError(folder string) error { return r.ask(aboutListing, folder).(*listing).err }

// Stat describes what a path leads to. The size of an open file is that of its saved text.
func (r *Recorder) Stat(key string) index.FileInfo { return r.ask(aboutInfo, key).(index.FileInfo) }

// Exists reports whether anything is at a path, be it only a link that leads nowhere.
func (r *Recorder) Exists(key string) bool { return r.ask(aboutExistence, key).(bool) }

// IsOpen reports whether the editor has a buffer for a file, or for any file under a folder.
func (r *Recorder) IsOpen(key string) bool { return r.ask(aboutOpenness, key).(bool) }

// Has is Exists for a caller that tries many names. It records the folder's listing in place of each, if that is in
// the cache. It lists no other folder, since one above the workspace may be huge, and one in the home folder busy.
func (r *Recorder) Has(folder, name string) bool {
	if last := r.lastListed.Load(); last != nil && last.folder == folder {
		return last.items.Has(name)
	}
	if _, isListed := r.fs.ListedFolder(folder); !isListed {
		return r.Exists(pathkey.Child(folder, name))
	}
	items := r.List(folder)
	r.lastListed.Store(&folderItems{folder, items})
	return items.Has(name)
}

type folderItems struct {
	folder string
	items  index.Listing
}

// Read gives an open buffer, or else the file. The recorder does not keep a file's text, so a second call may have to
// read it again, and fails with ErrModified if it then differs.
func (r *Recorder) Read(key string) (*text.File, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.find(question{aboutText, key})
	if known == nil {
		return r.readFirst(key)
	}
	if open, isBuffer := known.value.(*text.File); isBuffer {
		return withinLimit(open)
	}
	old := known.value.(*content)
	if file := old.file.Value(); file != nil || old.err != nil {
		return file, old.err
	}
	file, fresh, _ := r.fs.readText(key)
	if fresh.hash != old.hash {
		return nil, r.conflict(key)
	}
	known.value = &content{hash: old.hash, file: weak.Make(file)}
	return file, nil
}

func (r *Recorder) readFirst(key string) (*text.File, error) {
	q := question{aboutText, key}
	if open := r.fs.readBuffer(key); open != nil {
		r.add(answer{question: q, hash: open.hash(), value: open.file})
		return withinLimit(open.file)
	}
	file, saved, at := r.fs.readText(key)
	r.add(answer{question: q, hash: saved.hash, value: saved, source: at.node})
	if r.fs.isLive && at.exists() && isAbsence(saved.err) {
		return nil, r.conflict(key) // it has gone since its folder was listed
	}
	return file, saved.err
}

// conflict deals with a file that is no longer what the recorder has said. It needs r.mu held.
func (r *Recorder) conflict(key string) error {
	r.isStale, r.hasConflict = true, true
	r.fs.Refresh(Event{Key: key})
	// The scan is asked for first, so that a request which starts too late to see the count go up waits for that scan.
	r.fs.onChange()
	r.fs.conflicts.Add(1)
	return ErrModified
}

// HasConflict reports whether a read has failed with ErrModified.
func (r *Recorder) HasConflict() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hasConflict
}

// HasRead reports whether Read has been asked for a file.
func (r *Recorder) HasRead(key string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.find(question{aboutText, key}) != nil
}

func withinLimit(open *text.File) (*text.File, error) {
	if len(open.Text) > index.MaxFileSize {
		return nil, index.ErrTooLarge
	}
	return open, nil
}

// ReadSaved gives a file as it is on disk, whatever the editor holds, or nil if it cannot be read. It is for settings,
// which are few and small: the recorder keeps their text, and every poll looks at them.
func (r *Recorder) ReadSaved(key string) *text.File {
	r.mu.Lock()
	defer r.mu.Unlock()
	q := question{aboutSavedText, key}
	if known := r.find(q); known != nil {
		return known.value.(*text.File)
	}
	at := r.fs.resolve(key)
	file, saved := r.fs.savedFile(key, at)
	r.add(answer{question: q, hash: saved.hash, value: file, source: at.node})
	if file != nil {
		r.fs.pollAlways(at.node)
	}
	return file
}
