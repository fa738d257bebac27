package plugins

import (
	"od-lsp/core/index"
	"od-lsp/core/plugin"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var previewNotShown = &diagnostics.Rule{
	Name:     "preview-not-shown",
	Severity: vocab.Warning,
	Summary:  "A plugin's card in Open Design's gallery does not show its preview.",
	Why: "A card shows the page in `entry` only if the preview has `\"type\": \"html\"`. A `poster`, `video`, `gif` " +
		"or `audio` is passed to the browser unchanged, so it must be a URL: the browser does not look in the " +
		"plugin's folder.",
	Bad:  withPage(`"entry": "./page.html"`, "page.html"),
	Good: withPage(`"type": "html", "entry": "./page.html"`, "page.html"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		if !p.Plugin.InGallery() {
			return
		}
		for _, media := range p.Plugin.RelativeMedia() {
			at := media.Value.Content()
			finding := p.Report(at, "Open Design passes %q to the browser unchanged, and the browser does not look "+
				"in the plugin's folder, so the plugin's card cannot load this file. Use a URL instead of a path",
				media.Key.Str)
			finding.FormerlyAt("missing-file", at).FormerlyAt(unsafePath.Name, at).FormerlyAt(notPacked.Name, at)
		}
		checkPreviewType(p)
	}),
}

func checkPreviewType(p *diagnostics.Pass) {
	preview := p.Plugin.OD("preview")
	entry, kind := preview.Get("entry"), preview.Get("type")
	if p.Plugin.Tile() != plugin.Letter || !plugin.IsPage(entry.String()) {
		return
	}
	_, _, presence := p.Listing.Find(entry.Str)
	if presence == index.Absent || mistyped(kind, tree.String) || misspelt(p, preview, "type") {
		return // that is the finding
	}
	const title = `Set the type to "html"`
	if kind == nil {
		addition := addEntry(p, p.Plugin.Sidecar.Root.Get("od", "preview"), "type", tree.NewString("html"))
		p.Report(entry.Content(), `the preview has no "type": "html", so the plugin's card in the gallery shows %s `+
			"instead of this page", plugin.Letter).
			Suggest(title, addition...)
		return
	}
	p.Report(kind.Content(), `the plugin's card in the gallery shows the "entry" page only if the type is "html", so `+
		"the card shows %s instead", plugin.Letter).
		Suggest(title, kind.Content().Replace("html"))
}
