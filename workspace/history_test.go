package workspace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
	"od-lsp/workspace"
)

// picture is all that a snapshot says: each asset, its paths, its fate and its findings.
func picture(tree *fixture.Tree, checker *diagnostics.Checker, snapshot *index.Snapshot) []string {
	lines := describe(tree, checker, snapshot)
	for _, summary := range snapshot.Summaries() {
		line := fmt.Sprint(tree.Name(summary.Key), " reported=", summary.Reported, " paths=", len(summary.Places))
		summary.Listing.Walk(" ", func(name string, _ index.Item) { line += name })
		asset := snapshot.Asset(summary.Key)
		if asset == nil {
			lines = append(lines, line+" has other names than its summary")
			continue
		}
		for _, status := range snapshot.Catalog.Statuses(asset) {
			line += fmt.Sprint(" ", status.Name, " ", status.State, " ", asset.Hosts().IDs())
		}
		lines = append(lines, line)
	}
	return lines
}

func only(lines, others []string) string {
	isShared := func(line string) bool { return slices.Contains(others, line) }
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), isShared), "\n")
}

// session scans after each step that asks for it. Changed tells the workspace of a change on disk, and reports whether
// it asks.
func session(r *rapid.T, tree *fixture.Tree, changed func(*workspace.Workspace, []string) bool) fixture.Session {
	w := workspace.New(tree.Environment(), kinds.Loaders(), kinds.RuleSummaries())
	checker := diagnostics.NewChecker(kinds.Rules())
	isDue, isScanning, duringScan := true, false, func() {}
	w.FollowChanges(func() {}) // every change is reported, so a scan is due already
	w.SetOptions(workspace.Options{BeforePublish: func() {
		steps := duringScan
		duringScan = func() {}
		steps()
	}})
	scanIf := func(isAsked bool) {
		isDue = isDue || isAsked
		for isDue && !isScanning {
			isDue, isScanning = false, true
			w.Scan()
			isScanning = false
		}
	}
	w.SetTargets([]string{tree.Root})
	scanIf(true)
	return fixture.Session{
		Changed: func(keys ...string) { scanIf(changed(w, keys)) },
		Open: func(key, content string) {
			w.Open(key, content, 1)
			scanIf(true)
		},
		Edit: func(file *text.File) { scanIf(w.Edit(file, 2)) },
		Close: func(key string) {
			w.Close(key)
			scanIf(true)
		},
		DuringAScan: func(steps func()) {
			duringScan = steps
			scanIf(true)
		},
		Compare: func(cold *workspace.Workspace) {
			got := picture(tree, checker, w.Snapshot())
			want := picture(tree, diagnostics.NewChecker(kinds.Rules()), cold.Snapshot())
			if !slices.Equal(got, want) || strings.Contains(strings.Join(want, ""), "other names") {
				r.Fatalf("only live:\n%s\nonly cold:\n%s", only(got, want), only(want, got))
			}
		},
	}
}

func TestAnyHistoryOfEventsGivesAColdLoad(t *testing.T) {
	fixture.History(t, "30", func(r *rapid.T, tree *fixture.Tree) fixture.Session {
		sendEvents := func(w *workspace.Workspace, keys []string) bool { return w.DidChangeFiles(keys, false) }
		return session(r, tree, sendEvents)
	})
}

func TestAnyHistoryGivesAColdLoadByPollingAlone(t *testing.T) {
	fixture.History(t, "15", func(r *rapid.T, tree *fixture.Tree) fixture.Session {
		return session(r, tree, func(w *workspace.Workspace, _ []string) bool { return w.Poll() })
	})
}
