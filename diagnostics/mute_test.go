package diagnostics_test

import (
	"slices"
	"strings"
	"testing"

	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/tools/fixture"
)

func TestAMuteStandsAboveAWrappedValue(t *testing.T) {
	// A ‸ marks where the comment belongs.
	for name, lines := range map[string]string{
		"quoted item":     "triggers:\n‸  - \"tide table for\n    the harbour\"",
		"plain item":      "triggers:\n  - ferry\n‸  - tide table for\n    the harbour",
		"key of an item":  "od:\n  inputs:\n    - name: port\n‸      label: The name of\n        the harbour",
		"below its key":   "od:\n‸  example_prompt:\n    Chart the tides\n    for a week.",
		"inline list":     "‸triggers: [tide,\n  ferry]",
		"invalid YAML":    "‸license: Free to use\n  Except for: ships and boats.",
		"shallow wrapped": "‸license: \"Free to\nuse\"",
	} {
		t.Run(name, func(t *testing.T) {
			const path = "plugins/tide/SKILL.md"
			marked := "---\nname: tide\ndescription: Lists the tides.\n" + lines + "\n---\n"
			tree := fixture.New(t, map[string]string{
				path:                            strings.Replace(marked, "‸", "", 1),
				"plugins/tide/open-design.json": `{ "name": "tide", "version": "1.0.0" }`,
			})
			file := tree.View(path).File
			end := strings.LastIndex(file.Text, "\n---")
			finding := &diagnostics.Finding{
				Rule:  &diagnostics.Rule{Name: "some-rule"},
				Place: file.Place(text.Span{Start: end - 1, End: end}),
			}
			edit := diagnostics.MuteFixes(tree.Snapshot(), finding)[0].Change().Edits[0]
			if edit.Span.Start != strings.Index(marked, "‸") {
				t.Errorf("got\n%s", text.Apply(file.Text, []text.Edit{edit}))
			}
		})
	}
}

func TestNoMuteEditsTheLastGoodVersionOfAConfig(t *testing.T) {
	const good = "exclude: [vendor]\n"
	tree := fixture.New(t, diagnostics.Plugin(`"mode": "deck", "mode": "image"`).And(vocab.ConfigFile, good))
	mutes := func() []diagnostics.Fix {
		findings := tree.Findings()
		i := slices.IndexFunc(findings, func(f *diagnostics.Finding) bool { return f.Rule.Name == "duplicate-key" })
		return diagnostics.MuteFixes(tree.Snapshot(), findings[i])
	}
	if len(mutes()) != 1 {
		t.Fatal("a sound config takes a mute")
	}
	tree.Write(vocab.ConfigFile, "rules:\n  accent-overuze: off\n"+good)
	tree.Touch(tree.Key(vocab.ConfigFile))
	tree.Scan()
	if offered := mutes(); len(offered) > 0 {
		t.Errorf("%q is offered", offered[0].Title)
	}
}
