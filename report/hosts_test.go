package report_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/engine"
	"od-lsp/fixture"
	"od-lsp/report"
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

func TestAgreesWithTheHosts(t *testing.T) {
	for _, c := range fixture.Cases(t) {
		t.Run(c.ID, func(t *testing.T) {
			tree := fixture.New(t, c.Files)
			findings := tree.Findings()
			reaches := func(severity vocab.Severity) bool {
				return slices.ContainsFunc(findings, func(f *diagnostics.Finding) bool { return f.Severity <= severity })
			}
			if c.Error != nil && reaches(vocab.Error) != *c.Error || c.Finding && !reaches(vocab.Warning) || c.Clean && reaches(vocab.Warning) {
				t.Errorf("wrong verdict: %q", tree.Describe(findings))
			}
			inspection, found := engine.InspectAt(tree.Snapshot(), tree.Key(c.Target), tree.Root)
			if !found {
				t.Fatal("the target is no asset")
			}
			var printer report.Printer
			printer.InspectJSON(inspection)
			var view any
			if fixture.Must(t, json.Unmarshal([]byte(printer.String()), &view)); c.View != nil && !contains(view, c.View) {
				t.Errorf("got %s\nwant %v", printer.String(), c.View)
			}
			printer.Inspect(inspection) // it must cope with every one of them
		})
	}
}

func TestDigestVectors(t *testing.T) {
	for digest, files := range map[string]map[string]string{
		"13de032c833f2f354823f01290416d2d7bd2a516f3e7515fa3fda5a098bd8b6c": {"p/open-design.json": `{"name":"tiny","version":"1.0.0"}`},
		"793da06f14f6935b2e44240c93ec64a5e9a646791c37d20d09a60a952834fedc": {
			"p/SKILL.md": "---\nname: tea-menu\ndescription: Lists teas.\n---\n",
			"p/open-design.json": `{"name":"tea-menu","version":"2","x":{"b":1.50,"10":"<é>","9":1e21},"od":{"context":{"assets":["./a.css"],"craft":["color"]},` +
				`"connectors":{"optional":[{"id":"slack"}]},"pipeline":{"stages":[{"id":"generate","atoms":["file-write"]}]}}}`,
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
