package report_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"od-lsp/core/index"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/engine"
	"od-lsp/report"
	"od-lsp/tools/fixture"
)

// contains compares maps on the keys that are wanted, and everything else exactly.
func contains(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		fields, isMap := got.(map[string]any)
		for key, value := range want {
			isMap = isMap && contains(fields[key], value)
		}
		return isMap
	case []any:
		items, isList := got.([]any)
		return isList && slices.EqualFunc(items, want, contains)
	}
	return reflect.DeepEqual(got, want)
}

// brokenLabels lists the labels of a case that some findings do not meet.
func brokenLabels(c fixture.Case, findings []*diagnostics.Finding) []string {
	var loud []string
	hasError := false
	for _, finding := range findings {
		hasError = hasError || finding.Severity == vocab.Error
		if finding.Severity <= vocab.Warning {
			loud = append(loud, finding.Message)
		}
	}
	var broken []string
	for label, isBroken := range map[string]bool{
		"error":   c.Error != nil && hasError != *c.Error,
		"finding": c.Finding && len(loud) == 0,
		"clean":   c.Clean && len(loud) > 0,
		"silent":  c.Silent && len(findings) > 0,
		"once":    c.Once && len(loud) > 1,
		"names":   !strings.Contains(strings.Join(loud, " "), c.Names),
	} {
		if isBroken {
			broken = append(broken, label)
		}
	}
	return broken
}

func TestAgreesWithTheHosts(t *testing.T) {
	cases := fixture.Cases(t)
	for _, kind := range []string{"agent", "subagent", "command", "body"} {
		cases = append(cases, fixture.CasesIn(t, "recorded/"+kind+".jsonl")...)
	}
	for _, c := range cases {
		t.Run(c.ID, func(t *testing.T) {
			tree := fixture.New(t, c.Files)
			findings := tree.Findings()
			if broken := brokenLabels(c, findings); len(broken) > 0 {
				t.Errorf("%v not met by %q", broken, tree.Describe(findings))
			}
			inspection, found := engine.InspectAt(tree.Snapshot(), tree.Key(c.Target), tree.Root)
			if found {
				checkView(t, inspection, c.View)
			} else if c.View != nil {
				t.Fatal("the target is no asset")
			}
		})
	}
}

func checkView(t *testing.T, inspection index.Inspection, want any) {
	var asJSON, asText report.Printer
	asJSON.JSON(inspection)
	var got any
	fixture.Must(t, json.Unmarshal([]byte(asJSON.String()), &got))
	if want != nil && !contains(got, want) {
		t.Errorf("got %s\nwant %v", asJSON.String(), want)
	}
	asText.Inspect(inspection)
	_, belowTitle, _ := strings.Cut(asText.String(), "\n")
	for line := range strings.SplitSeq(belowTitle, "\n") {
		if inspection.Head().Kind == engine.Skill && utf8.RuneCountInString(line) > 100 {
			t.Errorf("this line is wider than 100 columns: %s", line)
		}
	}
}

func TestDigestVectors(t *testing.T) {
	for digest, files := range map[string]map[string]string{
		"13de032c833f2f354823f01290416d2d7bd2a516f3e7515fa3fda5a098bd8b6c": {
			"p/open-design.json": `{"name":"tiny","version":"1.0.0"}`,
		},
		"793da06f14f6935b2e44240c93ec64a5e9a646791c37d20d09a60a952834fedc": {
			"p/SKILL.md": "---\nname: tea-menu\ndescription: Lists teas.\n---\n",
			"p/open-design.json": `{"name":"tea-menu","version":"2","x":{"b":1.50,"10":"<é>","9":1e21},` +
				`"od":{"context":{"assets":["./a.css"],"craft":["color"]},"connectors":{"optional":[{"id":"slack"}]},` +
				`"pipeline":{"stages":[{"id":"generate","atoms":["file-write"]}]}}}`,
		},
	} {
		if got := fixture.New(t, files).View("p/open-design.json").Asset.Plugin.Digest(); got != digest {
			t.Errorf("got %s, want %s", got, digest)
		}
	}
}

func TestGeneratedPagesAreCurrent(t *testing.T) {
	fixture.Golden(t, "../docs/rules.md", report.RulesPage())
	fixture.Golden(t, "../docs/fields.md", report.FieldsPage())
}
