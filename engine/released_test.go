package engine_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"od-lsp/core/vocab"
	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

func TestAReleasedConfigOpensWhole(t *testing.T) {
	tree := fixture.New(t, fixture.Read(t, "released/first.txtar").Files)
	checked, err := tree.Project().Check(engine.CheckOptions{})
	fixture.Must(t, err)
	// Each setting shows in the severity of one rule's findings under one path, which is zero if there are none.
	for setting, want := range map[string]struct {
		path, rule string
		severity   vocab.Severity
	}{
		"the file itself":    {vocab.ConfigFile, "", 0},
		"rules":              {"skills/promo/", "guessed-mode", vocab.Warning},
		"exclude":            {"vendor/", "", 0},
		"host":               {"owned/dsh/", "invalid-name", vocab.Error},
		"roots":              {"team/", "invalid-name", vocab.Error},
		"extra-tokens":       {"settings/", "unknown-token", 0},
		"extra-atoms":        {"settings/", "unknown-atom", 0},
		"extra-capabilities": {"settings/", "unknown-capability", 0},
		"a written mute":     {"settings/", "duplicate-key", 0},
	} {
		var got vocab.Severity
		for _, finding := range checked.Findings {
			if strings.HasPrefix(finding.Path, want.path) && (want.rule == "" || want.rule == finding.Rule) {
				got = finding.Severity
			}
		}
		if got != want.severity {
			t.Errorf("%s: got severity %d, want %d", setting, got, want.severity)
		}
	}
}

type baselineEntry struct{ Path, Rule, Text string }

func entriesOf(t *testing.T, baseline string) []baselineEntry {
	t.Helper()
	var stored struct{ Findings []baselineEntry }
	fixture.Must(t, json.Unmarshal([]byte(baseline), &stored))
	return stored.Findings
}

// A newer od-lsp may find more, and may drop a false alarm. But where a file loses a finding and gains one of
// the same rule or on the same text, the finding has moved, and it must carry its former identity.
func TestAReleasedBaselineStillHidesItsFindings(t *testing.T) {
	files := fixture.Read(t, "released/first.txtar").Files
	tree := fixture.New(t, files)
	project := tree.Project()
	all, err := project.Check(engine.CheckOptions{})
	fixture.Must(t, err)
	fixture.Must(t, engine.WriteBaseline(tree.Root, "today.json", all.Findings))
	released, today := entriesOf(t, files["baseline.json"]), entriesOf(t, tree.Files()["today.json"])

	baseline, err := engine.ReadBaseline(tree.Root, "baseline.json")
	fixture.Must(t, err)
	shown, err := project.Check(engine.CheckOptions{Baseline: baseline})
	fixture.Must(t, err)
	for _, finding := range shown.Findings {
		line := strings.Split(files[finding.Path], "\n")[finding.Range.Start.Line]
		for _, entry := range released {
			isAlike := entry.Rule == finding.Rule || len(entry.Text) > 1 && strings.Contains(line, entry.Text)
			if entry.Path == finding.Path && isAlike && !slices.Contains(today, entry) {
				t.Errorf("%s: %s %q is gone, and %s is not hidden: %s. If one became the other, call Formerly",
					entry.Path, entry.Rule, entry.Text, finding.Rule, finding.Message)
			}
		}
	}
	if shown.Hidden < len(released)*3/4 {
		t.Errorf("the baseline has %d entries, and hides only %d findings", len(released), shown.Hidden)
	}
}
