package scaffold

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"od-lsp/core/vocab"
)

// previewPage is one of the pages that a bundled package has. It links tokens.css, and its script reads the values
// and the themes from there, so it is never out of date.
type previewPage struct {
	role, title string
	sections    []pageSection
}

// pageSection draws some of the schema's tokens.
type pageSection struct {
	title, layout string
	has           func(vocab.Token) bool
	// sample is HTML in which %s stands for the token's name.
	sample string
}

func colorsOf(layer *vocab.Layer) func(vocab.Token) bool {
	return func(token vocab.Token) bool { return token.Kind == vocab.Color && token.Layer == layer }
}

func named(prefixes ...string) func(vocab.Token) bool {
	return func(token vocab.Token) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(token.Name, prefix) })
	}
}

func styled(property, content string) string {
	return `<div class="sample" style="` + property + `: var(%s)">` + content + `</div>`
}

const (
	figure = `  <figure>
    %s
    <figcaption><code>%s</code><samp></samp>%s</figcaption>
  </figure>
`
	pangram = "The quick brown fox jumps over the lazy dog"
	bar     = `<div class="sample"><span class="bar" style="width: var(%s)"></span></div>`
)

var previewPages = []previewPage{
	{"colors", "Colors", []pageSection{
		{"Identity", "tiles", colorsOf(vocab.Identity), styled("background", "")},
		{"States", "tiles", colorsOf(vocab.Shared), styled("background", "")},
		{"Finer tiers", "tiles", colorsOf(vocab.Slot), styled("background", "")},
	}},
	{"typography", "Typography", []pageSection{
		{"Families", "rows", named("--font-"), styled("font-size: var(--text-xl); font-family", pangram)},
		{"Scale", "rows", named("--text-"), styled("font-size", "Sphinx of black quartz")},
		{"Line height", "rows", named("--leading-"), styled("line-height", pangram+",<br>and lies down.")},
	}},
	{"spacing", "Spacing", []pageSection{
		{"Steps", "rows", named("--space-"), bar},
		{"Sections and gutters", "rows", named("--section-", "--container-gutter-"), bar},
		{"Corners", "tiles", named("--radius-"), styled("border-radius", "")},
		{"Depth", "tiles", named("--elev-", "--focus-"), styled("box-shadow", "")},
	}},
}

func (p previewPage) path() string { return "preview/" + p.role + ".html" }

func (p previewPage) text(brand string) string {
	var out strings.Builder
	for _, section := range p.sections {
		fmt.Fprintf(&out, "<h2>%s</h2>\n<section class=%q>\n", section.title, section.layout)
		for _, token := range vocab.Tokens {
			if section.has(token) {
				fmt.Fprintf(&out, figure, fmt.Sprintf(section.sample, token.Name), token.Name, token.Doc)
			}
		}
		out.WriteString("</section>\n")
	}
	return fill("page.html", "title", html.EscapeString(brand), "page", p.title, "sections", out.String())
}
