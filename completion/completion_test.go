package completion_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"od-lsp/completion"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds"
	"od-lsp/tools/fixture"
)

func TestFixtures(t *testing.T) {
	fixture.Each(t, "completion", func(t *testing.T, archive *fixture.Archive) {
		tree := fixture.New(t, archive.Files)
		var want []string
		for _, cursor := range archive.Cursors {
			view := tree.View(cursor.Name)
			want = append(want, fixture.ShowCursor(view.File, cursor.Offset))
			want = append(want, describe(view, cursor.Offset)...)
		}
		archive.Expect(t, fixture.Want(want))
	})
}

// describe says what is offered, whether the list opens by itself, and what the first item makes of the line.
func describe(view index.View, offset int) []string {
	items := completion.Complete(view, offset)
	if len(items) == 0 {
		return []string{"  offers nothing"}
	}
	offers := "  offers " + english.Some(labels(items), 9)
	if all := kinds.Rules(); items[0].Label == all[0].Name {
		// The count of those left out stays the same when a rule is added.
		offers = fmt.Sprintf("  offers every rule but %d", len(all)-len(items))
	}
	if len(completion.Suggest(view, offset)) == 0 {
		offers += ", on request"
	}
	edit, line := items[0].Edit(view.File), view.File.LineAt(offset)
	changed := view.File.Text[line.Start:edit.Span.Start] + edit.New + view.File.Text[edit.Span.End:line.End]
	gives := fmt.Sprintf("  gives  %q", strings.TrimLeft(changed, " "))
	if items[0].LeadsOn {
		gives += ", and leads on"
	}
	return []string{offers, gives}
}

func labels(items []completion.Item) []string {
	var all []string
	for _, item := range items {
		all = append(all, item.Label)
	}
	return all
}

// cursorIn makes a workspace in which one file has a ‸ for the cursor.
func cursorIn(t *testing.T, name, content string) (index.View, int) {
	t.Helper()
	tree := fixture.New(t, map[string]string{name: strings.Replace(content, "‸", "", 1)})
	return tree.View(name), strings.Index(content, "‸")
}

const flowSkill = `---
name: flow
od: { mode: "deck", craft: {requires: [color, 'typography']}, # note
  design_system: {requires: true} }
triggers: [
  it's high water, 潮汐,
]
---
`

// samples is the demo's files that take completion, and a few in other styles.
func samples(t *testing.T) (*fixture.Tree, map[string]string) {
	const skill = "skills/tide-table/SKILL.md"
	files := fixture.ReadFiles(t, fixture.Testdata("demo"))
	files[skill] = strings.ReplaceAll(text.BOM+files[skill]+"潮汐 🌊 [x](", "\n", "\r\n")
	files["skills/flow/SKILL.md"] = flowSkill
	files[vocab.ConfigFile] = "rules:\n  guessed-mode: off\noverrides:\n  - paths: [vendor]\n    host: dsh\n"
	tree := fixture.New(t, files)
	for name := range files {
		_, isAssetFile := tree.Snapshot().View(tree.Key(name))
		if !isAssetFile || path.Base(name) == vocab.ConfigFile {
			delete(files, name)
		}
	}
	return tree, files
}

// cursorPlaces lists the offsets at which an editor can put the cursor.
func cursorPlaces(content string) []int {
	var places []int
	for at := range len(content) {
		if utf8.RuneStart(content[at]) && !strings.HasSuffix(content[:at], "\r") {
			places = append(places, at)
		}
	}
	return append(places, len(content))
}

func TestEveryCutGivesRangesThatHoldTheCursor(t *testing.T) {
	tree, files := samples(t)
	offered := 0
	for name, content := range files {
		for _, cut := range cursorPlaces(content) {
			// The text ends at the cursor, lacks the rest of its line, or is whole.
			_, rest, _ := strings.Cut(content[cut:], "\n")
			for _, typed := range []string{content[:cut], content[:cut] + "\n" + rest, content} {
				view := tree.Type(name, typed)
				cursor := max(cut, view.File.Start())
				for _, item := range completion.Complete(view, cursor) {
					offered++
					holdsCursor := item.Replace.Touches(cursor) && view.File.LineAt(cursor).Covers(item.Replace)
					if !holdsCursor || item.Documentation() == "" || item.Label == "" {
						t.Fatalf("at %s: %+v", fixture.ShowCursor(view.File, cursor), item)
					}
				}
			}
		}
		tree.Type(name, content)
	}
	if offered == 0 {
		t.Fatal("nothing was offered anywhere")
	}
}

// Whoever types out a finished file presses Enter at the end of each line, and must get a new line each time.
func TestNoListIsOpenWhereAFinishedLineEnds(t *testing.T) {
	tree, files := samples(t)
	for name, content := range files {
		for _, cut := range cursorPlaces(content) {
			if !strings.HasPrefix(content[cut:], "\n") && !strings.HasPrefix(content[cut:], "\r") {
				continue
			}
			for _, typed := range []string{content[:cut], content} {
				view := tree.Type(name, typed)
				for _, item := range completion.Suggest(view, cut) {
					if strings.HasPrefix(item.Label, view.File.Slice(item.Replace)) {
						t.Errorf("Enter at %s takes %s", fixture.ShowCursor(view.File, cut), item.Label)
					}
				}
			}
		}
		tree.Type(name, content)
	}
}

func TestAcceptingAnItemAddsNoFindingAboutIt(t *testing.T) {
	fixture.Each(t, "completion", func(t *testing.T, archive *fixture.Archive) {
		tree := fixture.New(t, archive.Files)
		before := tree.Describe(fixture.Check(tree.Snapshot()))
		for _, cursor := range archive.Cursors {
			view := tree.View(cursor.Name)
			for _, item := range completion.Complete(view, cursor.Offset) {
				edit := item.Edit(view.File)
				inserted := text.Span{End: len(edit.New)}.Shift(edit.Span.Start + len(item.Also))
				findings := fixture.Check(tree.Snapshot().With(nil, view.Asset.Edited(append(item.Also, edit))))
				for i, line := range tree.Describe(findings) {
					finding := findings[i]
					isAboutIt := finding.File.Path == view.File.Path && inserted.Covers(finding.Span)
					isNew := finding.Severity <= vocab.Warning && !slices.Contains(before, line)
					if isAboutIt && isNew && !awaitsMore(item, finding) {
						t.Errorf("at %s, %q gives %s", fixture.ShowCursor(view.File, cursor.Offset), edit.New, line)
					}
				}
			}
		}
	})
}

// awaitsMore excuses a key or the start of a comparison, which leaves its value for the author to type.
func awaitsMore(item completion.Item, finding *diagnostics.Finding) bool {
	switch item.Kind {
	case completion.Key:
		lacksValue := strings.HasSuffix(item.Text(), ": ") || strings.Contains(item.Text(), `""`)
		return lacksValue && finding.Rule.Name != "unknown-key"
	case completion.Name, completion.Operator:
		return finding.Rule.Name == "invalid-until" || finding.Rule.Name == "until-truncated"
	default:
		return false
	}
}

func TestAskingInAFinishedValueShowsTheOthers(t *testing.T) {
	view, cursor := cursorIn(t, "p/open-design.json", `{"od": {"inputs": [{"type": "number‸"}]}}`)
	items := completion.Complete(view, cursor)
	if !slices.Contains(labels(items), "boolean") || items[0].Label != "number" {
		t.Fatalf("got %v", labels(items))
	}
	for _, item := range items {
		if item.Filter != "number" {
			t.Errorf("an editor would hide %s", item.Label)
		}
	}
	for _, item := range completion.Suggest(view, cursor) {
		if item.Filter != "" {
			t.Errorf("%s would not be narrowed down by typing", item.Label)
		}
	}
}

func TestATokenShowsItsValueAndLayer(t *testing.T) {
	const tokens = ":root {\n  --fg-2: var(--‸\n  --fg: #111;\n  --space-1: 4px;\n  --accent-on: var(--fg);\n}"
	view, cursor := cursorIn(t, "design-systems/a/tokens.css", tokens)
	var got []string
	for _, item := range completion.Suggest(view, cursor) {
		got = append(got, item.Label+" "+item.Detail)
	}
	want := []string{"--fg #111111 · A1-identity", "--accent-on #111111 · A2", "--space-1 4px · A2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestUsersTextStaysLiteralInSnippets(t *testing.T) {
	const manifest = `{"od": {"context": {"assets": [""]}}}`
	tree := fixture.New(t, map[string]string{"p/open-design.json": manifest, "p/${1:x}.css": ""})
	items := completion.Complete(tree.View("p/open-design.json"), strings.Index(manifest, `""`)+1)
	if len(items) != 1 {
		t.Fatalf("got %+v", items)
	}
	if item := items[0]; item.Template != `./\${1:x\}.css` || item.Text() != "./${1:x}.css" || item.HasStops() {
		t.Errorf("got %+v", item)
	}
}

func TestAKeyBringsTheCommaThatItNeeds(t *testing.T) {
	view, cursor := cursorIn(t, "p/open-design.json", "{\n  \"name\": \"p\"\n  ‸\n}")
	item := completion.Complete(view, cursor)[0]
	got := text.Apply(view.File.Text, append(item.Also, item.Edit(view.File)))
	if got != "{\n  \"name\": \"p\",\n  \"version\": \"0.1.0\"\n}" {
		t.Errorf("got %s", got)
	}
}
