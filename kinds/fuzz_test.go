package kinds_test

import (
	"maps"
	"path"
	"slices"
	"testing"

	"od-lsp/completion"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/engine"
	"od-lsp/ide"
	"od-lsp/kinds"
	"od-lsp/report"
	"od-lsp/tools/fixture"
)

// FuzzAsset puts any text in any file of any kind of asset, and so reaches the
// readers that have no package of their own: links, prose, derived files, mutes.
func FuzzAsset(f *testing.F) {
	files := fixture.ReadFiles(f, fixture.Testdata("demo"))
	files[".dsh/skills/tide/SKILL.md"], files["plugins/ferry-guide/SKILL.md"] = "", ""
	cases := fixture.Cases(f)
	for _, c := range cases {
		for name, content := range c.Files {
			if c.ID == "tokens/rich-package-fresh" {
				files[name] = content
			}
		}
	}
	snapshot := fixture.New(f, files).Snapshot()
	var views []index.View
	for _, asset := range snapshot.Assets() {
		for _, name := range slices.Sorted(maps.Keys(asset.Files)) {
			view := index.View{Asset: asset, File: asset.Files[name]}
			views = append(views, view)
			f.Add(uint8(len(views)-1), view.File.Text, uint16(40))
			for i, c := range cases {
				if path.Base(c.Target) == name && name != "tokens.css" && i%4 == len(views)%4 {
					f.Add(uint8(len(views)-1), c.Files[c.Target], uint16(i))
				}
			}
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, content string, cursor uint16) {
		old := views[int(which)%len(views)]
		whole := old.File.Place(text.Span{End: len(old.File.Text)})
		asset := old.Asset.Edited([]text.Edit{{Place: whole, New: content}})
		view := index.View{Snapshot: snapshot.With(nil, asset), Asset: asset, File: asset.File(old.File.Path)}
		checker := diagnostics.NewChecker(kinds.Rules())
		findings := checker.Check(asset, view.Snapshot.Catalog)
		for _, finding := range findings {
			if finding.Rule.Name == "internal-error" {
				t.Fatal(finding.Message)
			}
			for _, fix := range append(diagnostics.MuteFixes(view.Snapshot, finding), finding.Fixes...) {
				asset.Edited(fix.Change().Edits)
			}
		}
		checker.FixAll(asset, view.Snapshot.Catalog, diagnostics.Selection{})
		var printer report.Printer
		for _, finding := range findings {
			printer.Findings([]engine.Finding{engine.Render(finding, asset.Folder)})
		}
		if inspection, found := engine.InspectAt(view.Snapshot, view.File.Path, ""); found {
			printer.JSON(inspection)
			printer.Inspect(inspection)
		}
		offset := view.File.Offset(view.File.Position(int(cursor)%(len(content)+1), text.UTF16), text.UTF16)
		ide.Hover(view, offset)
		completion.Complete(view, offset)
		_ = []any{
			ide.Lenses(view), ide.Hints(view), ide.Swatches(view),
			ide.Semantics(view), ide.Links(view), ide.Outline(view),
		}
	})
}
