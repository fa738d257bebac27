package ide_test

import (
	"fmt"
	"strings"
	"testing"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/ide"
	"od-lsp/tools/fixture"
)

func show(tree *fixture.Tree, at text.Place) string {
	return fmt.Sprintf("%s:%d %q", tree.Name(at.File.Path), at.File.LineNumber(at.Span.Start)+1, at.Text())
}

// atCursors describes each cursor of each fixture in a folder.
func atCursors(t *testing.T, folder string, describe func(*fixture.Tree, index.View, int) []string) {
	fixture.Each(t, folder, func(t *testing.T, archive *fixture.Archive) {
		tree := fixture.New(t, archive.Files)
		var want []string
		for _, cursor := range archive.Cursors {
			view := tree.View(cursor.Name)
			want = append(want, fixture.ShowCursor(view.File, cursor.Offset))
			for _, line := range describe(tree, view, cursor.Offset) {
				want = append(want, "  "+line)
			}
		}
		archive.Expect(t, fixture.Want(want))
	})
}

func TestHover(t *testing.T) {
	atCursors(t, "hover", func(_ *fixture.Tree, view index.View, offset int) []string {
		markdown, _ := ide.Hover(view, offset)
		return strings.FieldsFunc(markdown, func(r rune) bool { return r == '\n' })
	})
}

func TestNavigationAndRename(t *testing.T) {
	atCursors(t, "navigation", func(tree *fixture.Tree, view index.View, offset int) (lines []string) {
		if target, found := ide.Definition(view, offset); found {
			lines = append(lines, "definition "+show(tree, target))
		}
		for _, use := range ide.References(view, offset) {
			lines = append(lines, "reference  "+show(tree, use.Place))
		}
		lines = append(lines, "highlights "+fmt.Sprint(len(ide.Highlights(view, offset))))
		change, err := ide.Rename(view, sideFiles(tree), offset, "renamed")
		if err != nil {
			return append(lines, "no rename: "+err.Error())
		}
		lines = append(lines, "rename     "+english.Count(len(change.Edits), "edit"))
		for _, move := range change.Moves {
			lines = append(lines, "move       "+tree.Name(move.From)+" to "+tree.Name(move.To))
		}
		return lines
	})
}

func TestDecorations(t *testing.T) {
	fixture.Each(t, "decorations", func(t *testing.T, archive *fixture.Archive) {
		tree := fixture.New(t, archive.Files)
		var want []string
		for _, name := range archive.Names {
			if view, isAssetFile := tree.Snapshot().View(tree.Key(name)); isAssetFile {
				want = append(want, name)
				want = append(want, showDecorations(tree, view)...)
				want = append(want, showOutline(t, ide.Outline(view), "")...)
			}
		}
		for _, symbol := range ide.Search(tree.Snapshot(), "") {
			want = append(want, fmt.Sprintf("workspace symbol %s, a %s", symbol.Name, symbol.Detail))
		}
		archive.Expect(t, fixture.Want(want))
	})
}

func showDecorations(tree *fixture.Tree, view index.View) []string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, "  "+fmt.Sprintf(format, args...)) }
	for _, lens := range ide.Lenses(view) {
		add("lens on line %d: %s", view.File.LineNumber(lens.Offset)+1, lens.Text)
	}
	for _, hint := range ide.Hints(view) {
		add("hint at %s: %s", fixture.ShowCursor(view.File, hint.Offset), hint.Text)
	}
	for _, swatch := range ide.Swatches(view) {
		red := ide.Spellings(view, swatch.Span, css.Color{R: 1, A: 1})[0]
		add("swatch %s for %s; the picker writes %s", swatch.Color.Hex(), view.File.Slice(swatch.Span), red)
	}
	for _, token := range ide.Semantics(view) {
		add("%s %s", ide.SemanticTypes[token.Type], view.File.Slice(token.Span))
	}
	for _, link := range ide.Links(view) {
		add("link %s to %s", view.File.Slice(link.Span), tree.Name(link.Target.File.Path))
	}
	return lines
}

func showOutline(t *testing.T, symbols []ide.Symbol, indent string) []string {
	var lines []string
	for _, symbol := range symbols {
		if !symbol.Whole.Covers(symbol.Span) {
			t.Errorf("%s lies outside its own range", symbol.Name)
		}
		lines = append(lines, strings.TrimRight("  symbol "+indent+symbol.Name+" "+symbol.Detail, " "))
		lines = append(lines, showOutline(t, symbol.Children, indent+"  ")...)
	}
	return lines
}

func TestEveryCutIsAnswered(t *testing.T) {
	files := fixture.ReadFiles(t, fixture.Testdata("demo"))
	tree := fixture.New(t, files)
	for name, content := range files {
		if _, isAssetFile := tree.Snapshot().View(tree.Key(name)); !isAssetFile {
			continue
		}
		for cut := range len(content) + 1 {
			for _, typed := range []string{content[:cut], content} {
				view := tree.Type(name, typed)
				if markdown, span := ide.Hover(view, cut); markdown != "" && !span.Touches(cut) {
					t.Fatalf("the hover misses %s", fixture.ShowCursor(view.File, cut))
				}
				ide.Definition(view, cut)
				_, _ = ide.Rename(view, sideFiles(tree), cut, "other") // only a panic would be wrong
				if cut%7 == 0 {
					showDecorations(tree, view)
					ide.Outline(view)
				}
			}
		}
	}
}

func TestUsersTextStaysLiteralInMarkdown(t *testing.T) {
	const hostile = "[x](https://example.com) <img> **b** `c` a_b_"
	const escaped = "\\[x\\](https\\://example.com) \\<img\\> \\*\\*b\\*\\* \\`c\\` a\\_b\\_"
	if got := explain.Literal(hostile); got != escaped {
		t.Errorf("got %s", got)
	}
	for _, markdown := range []string{explain.Literal(hostile), explain.Code(hostile)} {
		if got := explain.Plain(markdown); got != hostile {
			t.Errorf("as plain text, %s is %s", markdown, got)
		}
	}
}
