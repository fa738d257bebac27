package engine_test

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/engine"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

// viewer is a front end that shows findings as an editor's does: only those that its backlog tells it of.
type viewer struct {
	*engine.Live
	tree    *fixture.Tree
	changes *engine.Subscription
	backlog *engine.Backlog
	shown   map[string][]string
	// pause, if it holds a function, has the next scan run that before it publishes.
	pause chan func()
}

type tester interface {
	Cleanup(func())
	Errorf(format string, args ...any)
}

// follow starts a live workspace, with the system's own watcher, and waits for its first scan.
func follow(t tester, tree *fixture.Tree, setUp ...func(*engine.Live)) *viewer {
	life, end := context.WithCancel(context.Background())
	live := engine.NewLive(life, tree.Environment())
	v := &viewer{live, tree, live.Subscribe(), live.NewBacklog(), map[string][]string{}, make(chan func(), 1)}
	live.SetOptions(workspace.Options{BeforePublish: func() {
		select {
		case wait := <-v.pause:
			wait()
		default:
		}
	}})
	for _, each := range setUp {
		each(live)
	}
	var running sync.WaitGroup
	running.Go(func() {
		err := live.Run(engine.RunOptions{
			Indexing: func(<-chan struct{}) {},
			Notice:   func(string) {},
			Polling:  func(error) {},
			Panicked: func(failure any) { t.Errorf("a scan panicked: %v", failure) },
		})
		if err != nil {
			t.Errorf("%v", err)
		}
	})
	t.Cleanup(func() {
		end()
		running.Wait()
	})
	live.SetFolders([]string{tree.Root})
	live.Rescan()
	<-v.changes.Changed()
	v.catchUp()
	return v
}

func (v *viewer) show(snapshot *index.Snapshot, file string) {
	delete(v.shown, file)
	for _, asset := range snapshot.Readers(file) {
		if lines := v.tree.Describe(v.CheckFile(snapshot, file)); asset.Reported && len(lines) > 0 {
			v.shown[file] = lines
		}
	}
}

// showOpenFiles is the part of a round that no newer snapshot interrupts.
func (v *viewer) showOpenFiles() *index.Snapshot {
	snapshot := v.Snapshot()
	for _, file := range slices.AppendSeq(v.backlog.Advance(snapshot), maps.Keys(snapshot.Open)) {
		v.show(snapshot, file)
	}
	return snapshot
}

// catchUp gives the number of assets that it had to check.
func (v *viewer) catchUp() int {
	snapshot := v.showOpenFiles()
	checked := v.backlog.Len()
	for v.backlog.Len() > 0 {
		v.backlog.Next(func(file string) { v.show(snapshot, file) })
	}
	return checked
}

// awaitScans waits for those that have been asked for.
func (v *viewer) awaitScans() {
	_, _ = v.Await(context.Background(), v.Now(), "") // nothing cancels it
}

// duringAScan runs some steps while a scan is paused.
func (v *viewer) duringAScan(steps func()) {
	paused, resumed := make(chan struct{}), make(chan struct{})
	defer close(resumed)
	v.pause <- func() {
		close(paused)
		<-resumed
	}
	v.Rescan()
	<-paused
	steps()
}

// request is one that was read just before an edit of its file.
type request struct {
	moment engine.Moment
	key    string
}

// checkAnswer fails if a request would be answered from other text than that in which its positions lie.
func (v *viewer) checkAnswer(r *rapid.T, asked request) {
	snapshot, err := v.Await(context.Background(), asked.moment, asked.key)
	if err != nil {
		r.Fatal(err)
	}
	if got, want := snapshot.Open[asked.key], asked.moment.Snapshot.Open[asked.key]; got.Version != want.Version {
		r.Fatalf("a request about version %d is answered from version %d", want.Version, got.Version)
	}
}

// filesWithFindings is what a viewer should show of a cold load.
func (v *viewer) filesWithFindings(cold *workspace.Workspace) map[string][]string {
	want := map[string][]string{}
	snapshot := cold.Snapshot()
	for _, asset := range snapshot.Assets() {
		files := slices.Collect(maps.Values(asset.Files))
		for _, link := range asset.BrokenLinks {
			files = append(files, link.File)
		}
		for _, file := range files {
			if lines := v.tree.Describe(v.CheckFile(snapshot, file.Path)); asset.Reported && len(lines) > 0 {
				want[file.Path] = lines
			}
		}
	}
	return want
}

func TestAnyHistoryIsShownWithNoWordFromTheClient(t *testing.T) {
	fixture.History(t, "4", func(r *rapid.T, tree *fixture.Tree) fixture.Session {
		v := follow(r, tree)
		var version int32
		var requests []request
		return fixture.Session{
			Changed: func(...string) {},
			Open: func(key, content string) {
				version++
				v.Open(key, content, version)
				v.showOpenFiles()
			},
			Edit: func(file *text.File) {
				requests = append(requests, request{v.Now(), file.Path})
				version++
				v.Edit(file, version)
				v.showOpenFiles()
			},
			Close: func(key string) {
				v.Close(key)
				v.showOpenFiles()
			},
			DuringAScan: v.duringAScan,
			Compare: func(cold *workspace.Workspace) {
				for _, each := range requests {
					v.checkAnswer(r, each)
				}
				requests = nil
				want, patience := v.filesWithFindings(cold), time.After(20*time.Second)
				for v.catchUp(); !maps.EqualFunc(v.shown, want, slices.Equal); v.catchUp() {
					select {
					case <-v.changes.Changed():
					case <-patience:
						r.Fatalf("shown:\n%q\nwant:\n%q", v.shown, want)
					}
				}
			},
		}
	})
}

func skillCalled(name string) string {
	return "---\nname: " + name + "\ndescription: Lists the tides.\n---\n"
}

func manySkills(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf(".dsh/skills/s%d/SKILL.md", i)] = skillCalled(fmt.Sprint("s", i))
	}
	return files
}

func TestANewNameChecksOnlyTheAssetsThatItConcerns(t *testing.T) {
	tree := fixture.New(t, manySkills(100))
	v := follow(t, tree)
	key := tree.Key(".dsh/skills/s1/SKILL.md")
	v.Open(key, skillCalled("s1"), 1)
	v.awaitScans()
	v.catchUp()
	v.Edit(&text.File{Path: key, Text: skillCalled("s2")}, 2)
	if checked := v.catchUp(); checked > 10 || len(v.shown[tree.Key(".dsh/skills/s2/SKILL.md")]) != 1 {
		t.Errorf("checked %d assets, and shows %q", checked, v.shown)
	}
}

func TestALinkThatLeadsNowhereIsShown(t *testing.T) {
	tree := fixture.New(t, map[string]string{".claude/skills/tide": "-> ../../gone"})
	if shown := follow(t, tree).shown; len(shown[tree.Root+"/.claude/skills/tide"]) != 1 {
		t.Errorf("shown: %q", shown)
	}
}

func TestAnUnsavedFindingGoesWithItsBufferThoughNoCheckOfItsAssetSawIt(t *testing.T) {
	tree := fixture.New(t, manySkills(1))
	v := follow(t, tree)
	key := tree.Key(".dsh/skills/s0/SKILL.md")
	v.Open(key, "no frontmatter", 1)
	v.awaitScans()
	v.showOpenFiles()
	if len(v.shown[key]) != 1 {
		t.Fatalf("while it is open: %q", v.shown)
	}
	tree.Write(".dsh/skills/s0/SKILL.md", "no frontmatter")
	v.Changed(key)
	v.Close(key)
	v.awaitScans()
	v.showOpenFiles()
	tree.Write(".dsh/skills/s0/SKILL.md", skillCalled("s0"))
	v.Changed(key)
	v.awaitScans()
	v.catchUp()
	if len(v.shown) > 0 {
		t.Errorf("still shown: %q", v.shown)
	}
}

// unwatched is a live workspace that hears of no change on disk but by polling.
func unwatched(t *testing.T, tree *fixture.Tree) *viewer {
	return follow(t, tree, func(live *engine.Live) { live.SetClientWatches(true) })
}

func TestARequestThatMeetsAChangedFileFailsAndTheNextSeesIt(t *testing.T) {
	tree := fixture.New(t, manySkills(1))
	v, key := unwatched(t, tree), tree.Key(".dsh/skills/s0/SKILL.md")
	first := v.Now()
	tree.Write(".dsh/skills/s0/SKILL.md", skillCalled("other"))
	runtime.GC()
	if _, file := first.Snapshot.Find(key); file != nil || v.CheckUnmodified(first) == nil {
		t.Errorf("the old snapshot gives %v, and the request does not fail", file)
	}
	second := v.Now()
	snapshot, err := v.Await(context.Background(), second, key)
	fixture.Must(t, err)
	if _, file := snapshot.Find(key); file == nil || file.Text != skillCalled("other") {
		t.Errorf("the next request gets %v", file)
	}
	fixture.Must(t, v.CheckUnmodified(second))
}

func TestAwaitDiskSeesWhatNobodyHasReported(t *testing.T) {
	tree := fixture.New(t, manySkills(1))
	v := unwatched(t, tree)
	tree.Write("deep/down/tide/SKILL.md", skillCalled("tide"))
	snapshot, err := v.AwaitDisk(context.Background(), v.Now(), "")
	fixture.Must(t, err)
	if snapshot.Summary(tree.Key("deep/down/tide")) == nil {
		t.Error("the new skill is missing")
	}
}
