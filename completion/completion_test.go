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
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/fixture"
)

func TestFixtures(t *testing.T) {
	fixture.Each(t, "completion", func(t *testing.T, archive *fixture.Archive) {
		tree := fixture.New(t, archive.Files)
		var want []string
		for _, cursor := range archive.Cursors {
			view := tree.View(cursor.Name)
			items := completion.Complete(view, cursor.Offset)
			var labels []string
			for _, item := range items {
				labels = append(labels, item.Label)
			}
			want = append(want, fixture.ShowCursor(view.File, cursor.Offset), "  offers "+english.Some(labels, 9))
			if len(items) > 0 {
				edit := items[0].Edit(view.File)
				line := view.File.LineAt(cursor.Offset)
				want = append(want, fmt.Sprintf("  gives  %q", strings.TrimLeft(view.File.Text[line.Start:edit.Span.Start]+edit.New+view.File.Text[edit.Span.End:line.End], " ")))
			} else {
				want[len(want)-1] += "nothing"
			}
		}
		archive.Expect(t, fixture.Want(want))
	})
}

// samples is the demo's files that take completion.
func samples(t *testing.T) (*fixture.Tree, map[string]string) {
	files := fixture.ReadFiles(t, fixture.Testdata("demo"))
	files[vocab.ConfigFile] = "rules:\n  guessed-mode: off\noverrides:\n  - paths: [vendor]\n    host: dsh\n"
	tree := fixture.New(t, files)
	for name := range files {
		if _, isAssetFile := tree.Snapshot().View(tree.Key(name)); !isAssetFile || path.Base(name) == vocab.ConfigFile {
			delete(files, name)
		}
	}
	return tree, files
}

func TestEveryCutGivesRangesThatHoldTheCursor(t *testing.T) {
	tree, files := samples(t)
	files["skills/tide-table/SKILL.md"] = strings.ReplaceAll("\uFEFF"+files["skills/tide-table/SKILL.md"]+"潮汐 🌊 [x](", "\n", "\r\n")
	offered := 0
	for name, content := range files {
		for cut := range len(content) + 1 {
			if cut < len(content) && (!utf8.RuneStart(content[cut]) || cut > 0 && content[cut-1] == '\r') {
				continue
			}
			// The text ends at the cursor, lacks the rest of its line, or is whole.
			_, rest, _ := strings.Cut(content[cut:], "\n")
			for _, typed := range []string{content[:cut], content[:cut] + "\n" + rest, content} {
				view := tree.Type(name, typed)
				cursor := max(cut, view.File.Start())
				for _, item := range completion.Complete(view, cursor) {
					if offered++; !item.Replace.Touches(cursor) || !view.File.LineAt(cursor).Covers(item.Replace) || item.Doc == "" || item.Label == "" {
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

func TestAcceptingAnItemAddsNoFindingAboutIt(t *testing.T) {
	fixture.Each(t, "completion", func(t *testing.T, archive *fixture.Archive) {
		tree := fixture.New(t, archive.Files)
		for _, cursor := range archive.Cursors {
			view := tree.View(cursor.Name)
			before := tree.Describe(fixture.Check(tree.Snapshot()))
			for _, item := range completion.Complete(view, cursor.Offset) {
				edit := item.Edit(view.File)
				inserted := text.Span{Start: edit.Span.Start, End: edit.Span.Start + len(edit.New)}.Shift(len(item.Also))
				findings := fixture.Check(tree.Snapshot().With(nil, view.Asset.Edited(append(item.Also, edit))))
				for i, line := range tree.Describe(findings) {
					f := findings[i]
					// A key or the start of a comparison leaves its value for the author to type.
					unfinished := item.Kind == completion.Key && (strings.HasSuffix(edit.New, ": ") || strings.Contains(edit.New, `""`)) && f.Rule.Name != "unknown-key" ||
						slices.Contains([]string{"invalid-until", "until-truncated"}, f.Rule.Name) && item.Kind != completion.Word && item.Kind != completion.Snippet
					if f.File.Path == view.File.Path && inserted.Covers(f.Span) && f.Severity <= vocab.Warning && !unfinished && !slices.Contains(before, line) {
						t.Errorf("at %s, %q gives %s", fixture.ShowCursor(view.File, cursor.Offset), edit.New, line)
					}
				}
			}
		}
	})
}

func TestUsersTextStaysLiteralInSnippets(t *testing.T) {
	const manifest = `{"od": {"context": {"assets": [""]}}}`
	tree := fixture.New(t, map[string]string{"p/open-design.json": manifest, "p/${1:x}.css": ""})
	items := completion.Complete(tree.View("p/open-design.json"), strings.Index(manifest, `""`)+1)
	if len(items) != 1 || items[0].Template != `./\${1:x\}.css` || items[0].Text() != "./${1:x}.css" || items[0].HasStops() {
		t.Errorf("got %+v", items)
	}
}

func TestAKeyBringsTheCommaThatItNeeds(t *testing.T) {
	const before, after = "{\n  \"name\": \"p\"\n  ", "\n}"
	view := fixture.New(t, map[string]string{"p/open-design.json": before + after}).View("p/open-design.json")
	item := completion.Complete(view, len(before))[0]
	if got := text.Apply(view.File.Text, append(item.Also, item.Edit(view.File))); got != "{\n  \"name\": \"p\",\n  \"version\": \"0.1.0\"\n}" {
		t.Errorf("got %s", got)
	}
}
