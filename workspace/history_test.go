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

// session scans after each step. Changed says how the workspace learns of a change on disk.
func session(r *rapid.T, tree *fixture.Tree, changed func(w *workspace.Workspace, keys []string)) fixture.Session {
	w, checker := workspace.New(tree.Environment(), kinds.Loaders(), kinds.RuleSummaries()), diagnostics.NewChecker(kinds.Rules())
	w.StartStamping()
	w.SetTargets([]string{tree.Root})
	w.Scan()
	return fixture.Session{
		Changed: func(keys ...string) { changed(w, keys) },
		Open: func(key, content string) {
			w.Open(key, content, 1)
			w.Scan()
		},
		Edit: func(file *text.File) {
			if w.Edit(file, 2) {
				w.Scan()
			}
		},
		Close: func(key string) {
			w.Close(key)
			w.Scan()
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
		return session(r, tree, func(w *workspace.Workspace, keys []string) {
			if w.Notice(keys, false) {
				w.Scan()
			}
		})
	})
}

func TestAnyHistoryGivesAColdLoadByPollingAlone(t *testing.T) {
	fixture.History(t, "15", func(r *rapid.T, tree *fixture.Tree) fixture.Session {
		return session(r, tree, func(w *workspace.Workspace, _ []string) {
			if w.Poll() {
				w.Scan()
			}
		})
	})
}
