package documents

import (
	"path"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/plugin"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var missingFile = &diagnostics.Rule{
	Name:     "missing-file",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Error, vocab.Info},
	Summary:  "A path or a link names a file that does not exist, or whose name differs in letter case.",
	Why: "No host checks a skill's links or a plugin's paths: the agent cannot open the file, or the gallery shows " +
		"another page. Open Design does check a design system's paths, so there the finding is an error. For a link " +
		"to a licence the severity is info. A skill's links are followed to neighbouring skills, and the links in " +
		"its `references/` are checked too. A link is not reported if the plugin or the project has the file, if Git " +
		"ignores it, or if one of the skill's scripts names it.",
	Bad: diagnostics.Plugin(`"preview": { "entry": "./preview.html" }`),
	Good: diagnostics.Plugin(`"preview": { "entry": "./preview.html" }`).
		And("plugins/menu/preview.html", "<h1>Menu</h1>\n"),
	Check: func(p *diagnostics.Pass) {
		for _, ref := range uses(p, index.Ref.IsPath) {
			if ref.Site != nil {
				checkPath(p, ref)
			}
		}
		checkLinks(p)
	},
}

func checkPath(p *diagnostics.Pass, ref index.Ref) {
	item, spelt, presence := p.Listing.Find(ref.Name)
	refused := inManifest(p, ref)
	switch presence {
	case index.OtherCase:
		reportOtherCase(p, ref, spelt).ErrorIf(refused)
	case index.Absent:
		reportAbsentValue(p, ref).ErrorIf(refused).OnceFor(path.Clean(ref.Name))
	case index.Present:
		isFolder, wantsFolder := item.Kind == index.Directory, ref.Kind == vocab.FolderRef
		if refused && item.Kind != index.Symlink && isFolder != wantsFolder {
			p.Report(ref.Place, "%s is not a %s, so %s", english.Quote(ref.Name), ref.Kind, whenMissing(p, ref)).
				As(vocab.Error)
		}
	case index.Unknown:
	}
}

func reportOtherCase(p *diagnostics.Pass, ref index.Ref, spelt string) *diagnostics.Finding {
	finding := p.Report(ref.Place, "the name on disk is %s, so on a file system where letter case matters %s",
		english.Quote(spelt), whenMissing(p, ref))
	isFixedBySchema := len(ref.Site.Field.Values) > 0
	lead, isSpeltPlainly := strings.CutSuffix(ref.Text(), path.Clean(ref.Name))
	if isSpeltPlainly && !isFixedBySchema {
		finding.Fix("Change to "+english.Quote(spelt), ref.Replace(lead+spelt))
	}
	return finding
}

// whenMissing says what follows if a path leads to no file.
func whenMissing(p *diagnostics.Pass, ref index.Ref) string {
	if inManifest(p, ref) {
		return "a pull request to Open Design would fail its manifest check"
	}
	return plugin.UseOf(ref.Site.Path()).WhenLost()
}

func reportAbsentValue(p *diagnostics.Pass, ref index.Ref) *diagnostics.Finding {
	clean := path.Clean(ref.Name)
	folder, _, _ := p.Listing.Find(path.Dir(clean))
	var siblings []string
	for _, item := range folder.Items {
		siblings = append(siblings, item.Name)
	}
	near, question := diagnostics.DidYouMean(ref.Kind, path.Base(clean), siblings)
	if strings.Contains(clean, "*") {
		near, question = "", ". Wildcards do not work in this path"
	}
	finding := p.Report(ref.Place, "%s does not exist, so %s%s", english.Quote(ref.Name), whenMissing(p, ref), question)
	lead, isSpeltPlainly := strings.CutSuffix(ref.Text(), path.Base(clean))
	if isSpeltPlainly && vocab.FileSafe.Fits(near) {
		finding.SuggestName(ref.Place, lead+near)
	}
	if isProse(clean) {
		offerPage(finding, "Create "+clean, path.Join(p.Folder, clean))
	}
	return finding
}
