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

// setting shows in the severity of one rule's findings under one path, which is zero if there are none.
type setting struct {
	path, rule string
	severity   vocab.Severity
}

func TestTheFirstReleasesConfigOpensWhole(t *testing.T) {
	wantSettings(t, "released/first.txtar", map[string]setting{
		"the file itself":    {vocab.ConfigFile, "", 0},
		"rules":              {"skills/promo/", "guessed-mode", vocab.Warning},
		"exclude":            {"vendor/", "", 0},
		"host":               {"owned/dsh/", "invalid-name", vocab.Error},
		"roots":              {"team/", "invalid-name", vocab.Error},
		"extra-tokens":       {"settings/", "unknown-token", 0},
		"extra-atoms":        {"settings/", "unknown-atom", 0},
		"extra-capabilities": {"settings/", "unknown-capability", 0},
		"a written mute":     {"settings/", "duplicate-key", 0},
	})
}

func TestTheSecondReleasesConfigsOpenWhole(t *testing.T) {
	wantSettings(t, "released/second.txtar", map[string]setting{
		"the file itself":      {"settings/" + vocab.ConfigFile, "", 0},
		"hosts":                {"settings/skills/", "wrong-type", vocab.Error},
		"submit":               {"settings/skills/", "skill-guide", vocab.Warning},
		"every rule's name":    {"settings/drafts/", "", 0},
		"the file init wrote":  {"started/" + vocab.ConfigFile, "", 0},
		"the hosts init wrote": {"started/skills/", "missing-field", vocab.Error},
	})
}

func wantSettings(t *testing.T, release string, settings map[string]setting) {
	tree := fixture.New(t, fixture.Read(t, release).Files)
	checked, err := tree.Project().Check(engine.CheckOptions{})
	fixture.Must(t, err)
	for name, want := range settings {
		var got vocab.Severity
		for _, finding := range checked.Findings {
			if strings.HasPrefix(finding.Path, want.path) && (want.rule == "" || want.rule == finding.Rule) {
				got = finding.Severity
			}
		}
		if got != want.severity {
			t.Errorf("%s: got severity %d, want %d", name, got, want.severity)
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
	fixture.Each(t, "released", func(t *testing.T, release *fixture.Archive) { wantHidden(t, release.Files) })
}

func wantHidden(t *testing.T, files map[string]string) {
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
