package submission

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// blobLimit is the most bytes that CI allows a changed file.
const blobLimit = 1 << 20

var fileTooLarge = &diagnostics.Rule{
	Name:       "file-too-large",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A file of a submitted asset is larger than 1 MiB.",
	Why:        "Open Design's CI fails a pull request that adds or changes such a file.",
	Bad:        skill().And("skills/tide/tides.csv", diagnostics.LargeContent),
	Good:       skill().And("skills/tide/tides.csv", "4.2\n"),
	Check: on(func(p *diagnostics.Pass) {
		checkSize := func(name string, item index.Item) {
			if item.Size > blobLimit {
				report(p, name, assetPlace(p), "%s has %d bytes, and Open Design's CI allows a changed file at most "+
					"%d bytes. Shrink the file, or host it elsewhere", name, item.Size, blobLimit)
			}
		}
		p.Listing.WalkFiles("", checkSize)
		if p.Craft != nil {
			checkSize(p.MainName(), index.Item{Size: int64(len(p.Craft.Text))})
		}
	}),
}

var javaScriptFile = &diagnostics.Rule{
	Name:       "javascript-file",
	Severity:   vocab.Warning,
	Also:       []vocab.Severity{vocab.Error},
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted asset holds a `.js`, `.mjs` or `.cjs` file.",
	Why: "Open Design's CI fails on such a file unless `" + vocab.GuardScript + "` lists it. " +
		"Inside a checkout od-lsp reads that list, and this is an error.",
	Bad:  skill().And("skills/tide/scripts/fetch.js", "export {};\n"),
	Good: skill().And("skills/tide/scripts/fetch.ts", "export {};\n"),
	Check: on(func(p *diagnostics.Pass) {
		var scripts []string
		p.Listing.WalkFiles("", func(name string, _ index.Item) {
			if slices.Contains([]string{".js", ".mjs", ".cjs"}, path.Ext(name)) && !mayHoldJavaScript(p, name) {
				scripts = append(scripts, name)
			}
		})
		if len(scripts) == 0 {
			return
		}
		list, isDecided := readAllowlist(p)
		scripts = slices.DeleteFunc(scripts, func(name string) bool {
			return list.allows(pathkey.Relative(p.Checkout, path.Join(p.Folder, name)))
		})
		if len(scripts) > 0 {
			finding := p.Report(assetPlace(p), "Open Design's CI fails on JavaScript files that %s does not list, "+
				"and this folder has %s. Use TypeScript, or add the files to that list",
				vocab.GuardScript, english.Some(scripts, 3)).ErrorIf(isDecided)
			finding.Subjects = scripts
		}
	}),
}

func mayHoldJavaScript(p *diagnostics.Pass, name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	if p.OfficialTier() == "examples" && (folders[0] == "assets" || folders[0] == "references") {
		return true
	}
	return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(unguardedFolders, folder) })
}

// unguardedFolders are those that the guard does not enter: build output, and the folders of some tools.
var unguardedFolders = strings.Fields(`dist out node_modules .agents .astro .claude .codex .cursor .git .next .od
	.opencode .task .tmp .vite`)

var orchestratorExample = js.Regexp("(?i)\\borchestrator\\s+(?:such as|like|for example,?)\\s+[`\"']?[a-z][\\w-]+")

var namedOrchestrator = &diagnostics.Rule{
	Name:       "named-orchestrator",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "Text of a submitted asset names an example of an orchestrator.",
	Why: `Open Design's CI fails on the word "orchestrator" followed by "such as", "like" or "for example" and ` +
		"another word. It reads Markdown and TypeScript; in a plugin, only the README and similar guides.",
	Bad:  skill().And("skills/tide/notes.md", "Run it from an orchestrator such as Acme.\n"),
	Good: skill().And("skills/tide/notes.md", "Run it from an external orchestrator.\n"),
	Check: on(func(p *diagnostics.Pass) {
		for _, name := range slices.Sorted(maps.Keys(p.Files)) {
			// The pattern has no literal start, so this saves most of its cost.
			if !p.IsSearchedText(name) || !strings.Contains(strings.ToLower(p.Files[name].Text), "orchestrator") {
				continue
			}
			for _, at := range matches(orchestratorExample, p.Files[name]) {
				if !strings.Contains(at.Text(), "\n") { // the guard reads a line at a time
					p.Report(at, "this text names an example of an orchestrator, %s. Describe the role "+
						"instead", ciFails)
				}
			}
		}
	}),
}

// matches finds a pattern in a file, or its first group if it has one.
func matches(pattern *regexp.Regexp, file *text.File) []text.Place {
	group := 2 * min(1, pattern.NumSubexp())
	var places []text.Place
	for _, match := range pattern.FindAllStringSubmatchIndex(file.Text, diagnostics.MaxPerFile) {
		places = append(places, file.Place(text.Span{Start: match[group], End: match[group+1]}))
	}
	return places
}

var (
	pageComment  = regexp.MustCompile(`(?s)<!--.*?-->`)
	pageBody     = regexp.MustCompile(`(?is)<body\b[^>]*>(.*?)</body>`)
	frameElement = regexp.MustCompile(`(?is)<iframe\b[^>]*>(?:\s*</iframe>)?`)
	framedPage   = regexp.MustCompile(`(?i)\ssrc\s*=\s*["']([^"'/#?:][^"'#?:]*\.html?)(?:[?#][^"']*)?["']`)
)

var framedExample = &diagnostics.Rule{
	Name:       "framed-example",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "An example page shows another local page in an `<iframe>`, and has other content too.",
	Why: "The preview allows no frames. It unwraps a page whose whole body is one `<iframe>`, " +
		"and Open Design's CI fails on any other.",
	Bad:  template(`<body><h1>Tides</h1><iframe src="table.html"></iframe></body>`),
	Good: template(`<body><iframe src="table.html"></iframe></body>`),
	Check: on(func(p *diagnostics.Pass) {
		file := p.Files[vocab.ExampleFile]
		if file == nil || p.Home() != index.TemplateHome && p.OfficialTier() != "examples" {
			return
		}
		// Comments are blanked and not deleted, so that offsets hold.
		source := pageComment.ReplaceAllStringFunc(file.Text, func(comment string) string {
			return strings.Repeat(" ", len(comment))
		})
		body := pageBody.FindStringSubmatchIndex(source)
		if body == nil {
			return
		}
		content := source[body[2]:body[3]]
		frame := frameElement.FindString(content)
		if target := framedPage.FindStringSubmatchIndex(frame); target != nil && js.Trim(content) != js.Trim(frame) {
			at := text.Span{Start: target[2], End: target[3]}.Shift(body[2] + strings.Index(content, frame))
			p.Report(file.Place(at), "the preview cannot show an <iframe> beside other content, %s. Make the "+
				"<iframe> the whole body, or copy its page into this file", ciFails)
		}
	}),
}
