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
	Summary:  "A plugin's card does not show its preview.",
	Why: "A card frames the `entry` only with `\"type\": \"html\"`. A `poster`, `video`, `gif` or `audio` goes to " +
		"the browser as written, so it must be a URL: a path is never joined to the plugin's folder.",
	Bad:  withPage(`"entry": "./page.html"`, "page.html"),
	Good: withPage(`"type": "html", "entry": "./page.html"`, "page.html"),
	Check: onPlugin(func(p *diagnostics.Pass) {
		if !p.Plugin.InGallery() {
			return
		}
		for _, media := range p.Plugin.RelativeMedia() {
			at := media.Value.Content()
			finding := p.Report(at, "the card hands %s to the browser as written, which does not look in the "+
				"plugin's folder; give a URL", media.Key.Str)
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
		p.Report(entry.Content(), `without "type": "html" the card shows %s, and not this page`, plugin.Letter).
			Suggest(title, addition...)
		return
	}
	p.Report(kind.Content(), "the card frames an entry only if the type is html, so it shows %s", plugin.Letter).
		Suggest(title, kind.Content().Replace("html"))
}
