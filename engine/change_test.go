package engine_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"od-lsp/core/text"
	"od-lsp/engine"
	"od-lsp/tools/fixture"
)

// applyAsAClient makes edits from their ranges alone, as a reader of the JSON must.
func applyAsAClient(content string, edits []engine.Edit) string {
	content, hasMark := strings.CutPrefix(content, text.BOM)
	lines := strings.SplitAfter(content, "\n")
	offset := func(at text.Position) int {
		units := utf16.Encode([]rune(lines[at.Line]))
		return len(strings.Join(lines[:at.Line], "")) + len(string(utf16.Decode(units[:at.Character])))
	}
	for _, edit := range slices.Backward(edits) {
		content = content[:offset(edit.Range.Start)] + edit.NewText + content[offset(edit.Range.End):]
		hasMark = hasMark && !edit.RemovesMark
	}
	if hasMark {
		return text.BOM + content
	}
	return content
}

func TestAFixsEditsGiveWhatItsIDWouldWrite(t *testing.T) {
	compared := 0
	fixture.Each(t, "rules", func(t *testing.T, archive *fixture.Archive) {
		asSaved := map[string]string{}
		for name, content := range archive.Files {
			if strings.HasSuffix(name, ".css") || strings.HasSuffix(name, "open-design.json") {
				content = text.BOM + strings.TrimPrefix(content, text.BOM)
			}
			asSaved[name] = strings.ReplaceAll(content, "\n", "\r\n")
		}
		compared += compareEditsWithDiffs(t, archive.Files) + compareEditsWithDiffs(t, asSaved)
	})
	if compared < 100 {
		t.Errorf("only %d fixes were compared", compared)
	}
}

func compareEditsWithDiffs(t *testing.T, files map[string]string) (compared int) {
	project := fixture.New(t, files).Project()
	checked, _ := project.Check(engine.CheckOptions{WithChanges: true}) // a broken config has fixes too
	for _, finding := range checked.Findings {
		for _, fix := range finding.Fixes {
			changes, err := project.Diff(engine.FixOptions{Only: fix.ID, DespiteBrokenConfig: true})
			if err != nil {
				t.Errorf("%s: %s: %v", finding.Path, fix.Title, err)
			}
			for _, change := range changes {
				if change.From != change.To {
					continue
				}
				isElsewhere := func(edit engine.Edit) bool { return edit.Path != change.To }
				edits := slices.DeleteFunc(slices.Clone(fix.Edits), isElsewhere)
				if got := applyAsAClient(change.Before, edits); got != change.After {
					t.Errorf("%s: %s gives\n%q, and its id\n%q", change.To, fix.Title, got, change.After)
				}
				compared++
			}
		}
	}
	return compared
}

func TestUnsavedTextKeepsItsOwnByteOrderMark(t *testing.T) {
	const name, sound = "p/open-design.json", `{"name": "p", "version": "1"}`
	for _, test := range []struct {
		saved, unsaved string
		fails          bool
	}{{text.BOM + sound, sound, false}, {sound, text.BOM + sound, true}} {
		tree := fixture.New(t, map[string]string{name: test.saved})
		project, err := engine.Open(engine.Options{
			Environment: tree.Environment(),
			Dir:         tree.Root,
			Unsaved:     &engine.Unsaved{Path: name, Text: test.unsaved},
		})
		fixture.Must(t, err)
		checked, err := project.Check(engine.CheckOptions{})
		fixture.Must(t, err)
		if checked.Fails() != test.fails {
			t.Errorf("%+v gives %+v", test, checked.Findings)
		}
	}
}
