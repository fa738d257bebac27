package designs

import (
	"path"

	"od-lsp/core/design"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func withTailwind(theme string) diagnostics.Example {
	return withManifest("harbor", `, "tailwind": "tailwind-v4.css" }`).
		And(examplePackage+"tailwind-v4.css", design.TailwindHeader+theme+"}\n")
}

var staleDerivedFile = &diagnostics.Rule{
	Name:       "stale-derived-file",
	Severity:   vocab.Warning,
	Submission: diagnostics.FailsCI,
	Summary:    "A generated file is out of date.",
	Why: "Open Design's manifest check regenerates the Tailwind theme, the token JSON and the summary of " +
		"`components.html`, and checks each line that the token report cites. An outdated summary is sent to the " +
		"agent as it is. The fix replaces a file only if it holds nothing but generated text. It is only a " +
		"suggestion if a value was edited in the report or the token JSON alone, or if a token's new value is not " +
		"usable.",
	Bad:  withTailwind(""),
	Good: withTailwind("  --color-bg: var(--bg);\n"),
	Check: onTokens(func(p *diagnostics.Pass) {
		if len(p.Design.Tokens.Problems)+len(slips(p)) > 0 {
			return // a rebuild would copy the slip
		}
		for _, stale := range p.Design.StaleFiles() {
			if stale.Origin == design.Generated {
				reportStale(p, stale)
			} else {
				reportHandWritten(p, stale)
			}
		}
	}),
}

func changeOf(edits func() []text.Edit) func() text.Change {
	return func() text.Change { return text.Change{Edits: edits()} }
}

func reportStale(p *diagnostics.Pass, stale design.Stale) {
	name := path.Base(stale.File.Path)
	finding := p.Report(stale.File.FirstLine(), "%s is out of date, %s: %s",
		name, failsManifestGuard, stale.Reason)
	if stale.Refresh != nil {
		// While the tokens have a fault, the old file may be the better one.
		faults := len(p.Design.Tokens.Missing()) + len(strays(p)) + len(p.Design.UnlistedReferences())
		faults += len(p.Design.MissedByGuard())
		finding.MayChange(generatedWith(p.Design, stale.File)...)
		isSafe := faults == 0 && !p.Design.RebuildMayLoseValue(stale.File)
		finding.OfferChange(isSafe, "Regenerate "+name, changeOf(stale.Refresh))
	}
}

// generatedWith is all the text that a file's refresh may replace. The report's takes design-tokens.json along.
func generatedWith(d *design.Package, file *text.File) []text.Place {
	if d.Report != nil && file == d.Report.File && d.TokenJSON != nil {
		return []text.Place{file.Whole(), d.TokenJSON.Whole()}
	}
	return []text.Place{file.Whole()}
}

// reportHandWritten offers first what keeps the author's text: to stop calling the file derived.
func reportHandWritten(p *diagnostics.Pass, stale design.Stale) {
	d, name := p.Design, path.Base(stale.File.Path)
	finding := p.Report(stale.File.FirstLine(),
		"the manifest lists %s as generated, but it has text that was added by hand, %s", name, failsManifestGuard)

	holder, key := d.Manifest.Get("files"), "designTokens"
	switch stale.File {
	case d.Inventory:
		holder, key = d.Manifest.Root, "componentsManifest"
	case d.Tailwind:
		key = "tailwind"
	}
	if entry, declared := holder.Entry(key); declared {
		finding.See(entry.Value.Content(), "the manifest lists it as a generated file")
		// The guard checks a summary of the usual name whether or not it is declared.
		if entry.Value.Str != vocab.InventoryFile {
			finding.Suggest("Keep the file, and remove "+key+" from the manifest", jsondoc.Remove(holder, entry.Key))
		}
	}
	if stale.Overwrite != nil {
		finding.OfferChange(false, "Regenerate "+name+", dropping what was added to it", changeOf(stale.Overwrite))
	}
}
