package vfs

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"testing"

	"od-lsp/core/text"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, key, content string) {
	t.Helper()
	must(t, os.MkdirAll(path.Dir(key), 0o777))
	must(t, os.WriteFile(key, []byte(content), 0o666))
}

func tempFolder(t *testing.T) string { return RealPath(Key(t.TempDir())) }

// questions each give their answer as text.
var questions = []func(r *Recorder, key string) string{
	func(r *Recorder, key string) string { return fmt.Sprint(r.List(key)) },
	func(r *Recorder, key string) string { return fmt.Sprint(r.Stat(key)) },
	func(r *Recorder, key string) string { return fmt.Sprint(r.Exists(key)) },
	func(r *Recorder, key string) string {
		file, err := r.Read(key)
		if err != nil {
			return err.Error()
		}
		return "text " + file.Text
	},
}

// randomDisk changes a few short paths, which often meet, and which links lead to and through.
type randomDisk struct {
	*rand.Rand
	root string
}

func (d randomDisk) path() string {
	key := d.root
	for range 1 + d.IntN(3) {
		key += "/" + string(rune('a'+d.IntN(2)))
	}
	return key
}

// change gives the real paths at which something may have happened. Many changes fail, and that does no harm.
func (d randomDisk) change(step int) []string {
	key, other := d.path(), d.path()
	inPlace := func(key string) string { return RealPath(path.Dir(key)) + "/" + path.Base(key) }
	touched := []string{inPlace(key), inPlace(other)}
	switch d.IntN(6) {
	case 0, 1:
		_ = os.MkdirAll(path.Dir(key), 0o777)
		_ = os.WriteFile(key, fmt.Append(nil, step), 0o666)
		return []string{inPlace(key), RealPath(key)}
	case 2:
		_ = os.RemoveAll(key)
	case 3:
		_ = os.Rename(key, other)
	case 4:
		_ = os.Symlink(other, key)
	case 5:
		_ = os.Symlink([]string{"a", "b/a", "./b"}[d.IntN(3)], key)
	}
	return touched
}

func TestARecorderIsStaleExactlyWhenAnAnswerHasChanged(t *testing.T) {
	type asked struct {
		recorder    *Recorder
		question    int
		key, answer string
	}
	for seed := range uint64(16) {
		disk := randomDisk{rand.New(rand.NewPCG(seed, 0)), tempFolder(t)}
		fs := NewLive(func() {})
		var history []asked
		for step := range 60 {
			for range 3 {
				each := asked{recorder: fs.Record(), question: disk.IntN(len(questions)), key: disk.path()}
				each.answer = questions[each.question](each.recorder, each.key)
				history = append(history, each)
			}
			for _, key := range disk.change(step) {
				if isPolled := seed%2 == 0; isPolled {
					fs.PollAll()
				} else if fs.Concerns(key) {
					fs.Refresh(Event{Key: key})
				}
			}
			history = slices.DeleteFunc(history, func(each asked) bool {
				now := questions[each.question](New().Record(), each.key)
				if each.recorder.IsStale() != (now != each.answer) {
					t.Fatalf("seed %d, step %d: %s was %q, and is %q", seed, step, each.key, each.answer, now)
				}
				return now != each.answer
			})
		}
	}
}

func TestLinksAreResolvedAsTheSystemDoes(t *testing.T) {
	for seed := range uint64(8) {
		disk := randomDisk{rand.New(rand.NewPCG(seed, 1)), tempFolder(t)}
		for step := range 40 {
			disk.change(step)
			_ = os.Symlink([]string{"../a", "a/../b", ".."}[disk.IntN(3)], disk.path())
			key := disk.path()
			_, err := os.Stat(key)
			got := New().Record().Stat(key)
			if got.Exists != (err == nil) || got.Exists && got.RealPath != RealPath(key) {
				t.Fatalf("seed %d: %s gives %v, where the system says %s and %v", seed, key, got, RealPath(key), err)
			}
		}
	}
}

func TestARecorderKeepsItsAnswers(t *testing.T) {
	root, fs := tempFolder(t), NewLive(func() {})
	write(t, root+"/a.md", "saved")
	fs.SetBuffer(root+"/a.md", &text.File{Path: root + "/a.md", Text: "first"})
	recorder := fs.Record()
	answers := func() (all []string) {
		for _, ask := range questions {
			all = append(all, ask(recorder, root), ask(recorder, root+"/a.md"), ask(recorder, root+"/b.md"))
		}
		return all
	}
	before := answers()
	write(t, root+"/b.md", "")
	fs.PollAll()
	if readers := fs.SetBuffer(root+"/a.md", &text.File{Path: root + "/a.md", Text: "second"}); readers != 1 {
		t.Errorf("the buffer had %d readers", readers)
	}
	if after := answers(); !slices.Equal(before, after) || !recorder.IsStale() {
		t.Errorf("before %q, after %q", before, after)
	}
}

func TestAnUnsavedBufferIsAFileInItsFolder(t *testing.T) {
	root, fs := tempFolder(t), NewLive(func() {})
	before := fs.Record()
	before.List(root)
	fs.SetBuffer(root+"/new/a.md", &text.File{Path: root + "/new/a.md"})
	during := fs.Record()
	if !before.IsStale() || !during.List(root).Has("new") || !during.Stat(root+"/new").IsFolder {
		t.Errorf("got %v", during.List(root))
	}
	fs.SetBuffer(root+"/new/a.md", nil)
	if !during.IsStale() || fs.Record().Exists(root+"/new") {
		t.Error("it outlives its buffer")
	}
}

func TestIsIgnoredNeedsNoFile(t *testing.T) {
	root := tempFolder(t)
	write(t, root+"/.git/info/exclude", "*.log\n")
	write(t, root+"/.gitignore", "dist/\n")
	write(t, root+"/docs/.gitignore", "!keep.log\n")
	write(t, root+"/src/dist", "a file")
	for name, want := range map[string]bool{
		"dist": true, "dist/a/b.js": true, "a.log": true, "docs/keep.log": false, "src/dist": false, "a.md": false,
	} {
		if New().Record().IsIgnored(root+"/"+name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
