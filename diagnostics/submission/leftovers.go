package submission

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var (
	// A mark starts a line, a list item, a comment, a string or an element. One in a sentence is about something else.
	todoMark = regexp.MustCompile(`(?m)(?:^[ \t>*\d.#-]*|/\* *|<!-- *|["'>]|: +|` +
		vocab.PluginOpening + ` )(TODO)(?::| -)`)
	// The first scaffolds marked nothing, and left these sentences.
	stockSentence = regexp.MustCompile(`Say (?:what this does, and when an agent should use it|` +
		`what this plugin makes|in a sentence or two how this brand looks and feels)\.`)
)

// structured lists the files whose sections must be filled.
var structured = []string{vocab.SkillFile, vocab.ProseFile, vocab.ReadmeFile, "USAGE.md", vocab.ChecklistFile}

var scaffoldLeftover = &diagnostics.Rule{
	Name:       "scaffold-leftover",
	Severity:   vocab.Warning,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "A submitted asset still holds a TODO or an empty section.",
	Why:        "No test checks this, but a reviewer will, and the agent is given the text as it is.",
	Bad:        page("<h1>TODO: a heading</h1>"),
	Good:       page("<h1>Tides</h1>"),
	Check: on(func(p *diagnostics.Pass) {
		if p.Craft != nil {
			return // no scaffold writes one, and its prose may well be about placeholders
		}
		for _, name := range slices.Sorted(maps.Keys(p.Files)) {
			file := p.Files[name]
			if ext := path.Ext(name); ext != ".ts" && ext != ".tsx" {
				checkTodos(p, file)
			}
			if slices.Contains(structured, name) {
				checkSections(p, file)
			}
		}
	}),
}

func checkTodos(p *diagnostics.Pass, file *text.File) {
	marks := matches(stockSentence, file)
	if strings.Contains(file.Text, "TODO") {
		marks = append(marks, matches(todoMark, file)...)
	}
	if len(marks) > 0 && path.Ext(file.Path) == ".md" {
		inCode := markup.CodeSpans(file.Text)
		marks = slices.DeleteFunc(marks, func(at text.Place) bool { return inCode(at.Span.Start) })
	}
	for _, at := range marks {
		p.Report(at, "this is placeholder text, which reviewers and the agent will see. Replace it with "+
			"the real text").OnceFor("todo")
	}
}

func checkSections(p *diagnostics.Pass, file *text.File) {
	for _, section := range markup.Sections(file.Text, frontmatter.Find(file, frontmatter.Registry).Body) {
		if section.Empty {
			p.Report(file.Place(section.Heading), "this section is empty; fill it or remove it").OnceFor("section")
		}
	}
}
