// Package preview draws a design system as one self-contained page. It knows no disk: the package's pictures
// and fonts come through a function.
//
// The author's text is kept in its place three times over. Values that could leave their declaration are not used,
// the fixture is stripped of all that runs or fetches and put in a sandboxed frame, and the page's policy allows no
// request and no script but its own.
package preview

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Parse(pageSource))
})

// policy allows only what is in the page itself.
const policy = "default-src 'none'; base-uri 'none'; form-action 'none'; " +
	"style-src 'unsafe-inline'; img-src data:; font-src data:"

// Files gives the content of one of the package's own files by its clean relative path.
type Files func(relative string) (content string, found bool)

// Audience says whom a page is for.
type Audience bool

// The audiences.
const (
	// Client is shown the brand alone.
	Client Audience = false
	// Author is also told what is wrong with the package, and how Open Design will list it.
	Author Audience = true
)

// page is what the template shows.
type page struct {
	Title, Category, Summary string
	// Lead is the opening of DESIGN.md, which says more than a manifest's description usually does.
	Lead                     string
	ForAuthor                bool
	Policy                   string
	Style, Fonts, BrandStyle template.CSS
	Script                   template.JS
	// Notices tell why the page shows less than it should.
	Notices []notice
	Themes  []themeView
	// Frame is the fixture's document. If it is empty, NoFrame says why.
	Frame, NoFrame string
	Listing        listing
	Source         []sourceLine
}

type notice struct {
	Text string
	Line int
}

type sourceLine struct {
	Number int
	Text   string
}

// Render draws a package, however unfinished it is.
func Render(p *design.Package, files Files, audience Audience) (string, error) {
	tokens := p.Tokens
	if tokens == nil {
		tokens = design.ParseTokens(&text.File{})
	}
	// A browser reads CRLF as LF before it checks the script's hash.
	script := strings.ReplaceAll(pageScript, "\r\n", "\n")
	hash := sha256.Sum256([]byte(script))
	view := page{
		Title:  english.Title(p.ID),
		Policy: policy + "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'",
		Style:  template.CSS(pageStyle),
		Script: template.JS(script),
		Source: sourceOf(tokens.File),
	}
	if audience == Author {
		view.ForAuthor, view.Notices, view.Listing = true, noticesOf(p), listingOf(p)
	}
	prose := ""
	if p.Unlisted() == "" {
		prose = p.Prose.File.Text
		card := p.Card()
		view.Title = cmp.Or(card.Title, view.Title)
		view.Category, view.Summary = card.Category, card.Summary
		view.Lead = shortenLead(plainText(cmp.Or(p.Prose.Opening(), card.Summary)))
	}

	embedded := newEmbedder(files)
	view.Fonts = template.CSS(markup.StyleText(embedded.fontFaces(p, tokens)))
	themes := themesOf(tokens)
	style := ""
	for i, each := range themes {
		style += each.pageRules(i, embedded)
		view.Themes = append(view.Themes, each.view(i, prose))
	}
	view.Frame, view.NoFrame = frameOf(p.Fixture, themes, embedded)
	view.BrandStyle = template.CSS(markup.StyleText(style))

	var out strings.Builder
	if err := pageTemplate().Execute(&out, view); err != nil {
		return "", fmt.Errorf("cannot draw the page: %w", err)
	}
	return strings.ToValidUTF8(out.String(), "\uFFFD"), nil
}

// Drew reports whether the start of a file is that of a page that Render drew.
func Drew(start string) bool {
	return strings.Contains(start, `<meta name="generator" content="od-lsp preview">`)
}

// plainText drops Markdown's marks of emphasis and code.
func plainText(markdown string) string {
	return strings.NewReplacer("**", "", "`", "").Replace(markdown)
}

var sentenceEnd = regexp.MustCompile(`[.!?]["”)]?\s|[。！？]`)

// shortenLead keeps a long opening to a cover's length. It ends after a sentence if it can, and never inside a word.
func shortenLead(lead string) string {
	const most = 320
	start := js.CutUnits(lead, most)
	if start == lead {
		return lead
	}
	if ends := sentenceEnd.FindAllStringIndex(start, -1); ends != nil {
		return js.Trim(start[:ends[len(ends)-1][1]])
	}
	if space := strings.LastIndexAny(start, " \n"); space > len(start)/2 {
		start = start[:space]
	}
	return start + "…"
}

func noticesOf(p *design.Package) []notice {
	const most = 3
	if p.Tokens == nil {
		return []notice{{Text: "There is no " + vocab.TokensFile + "."}}
	}
	var notices []notice
	for _, problem := range p.Tokens.Problems[:min(len(p.Tokens.Problems), most)] {
		notices = append(notices, notice{problem.Message, p.Tokens.File.LineNumber(problem.Span.Start) + 1})
	}
	return notices
}

func sourceOf(file *text.File) []sourceLine {
	const most = 2000
	var lines []sourceLine
	for number := range min(file.LineNumber(len(file.Text))+1, most) {
		lines = append(lines, sourceLine{number + 1, strings.TrimPrefix(file.Slice(file.Line(number)), text.BOM)})
	}
	return lines
}
