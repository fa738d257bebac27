package submission

import (
	"fmt"
	"strings"

	"od-lsp/core/artifact"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// pageRule is the wording of one of the artifact linter's rules.
type pageRule struct {
	rule *artifact.Rule
	// fault completes "the linter objects to ...", and remedy is an order.
	fault, remedy string
	// detail is what else the reference says of when the rule fires.
	detail    string
	bad, good string
}

func styled(css string) string { return "<style>" + css + "</style>" }

func slides(themes ...string) string {
	var sections []string
	for _, theme := range themes {
		sections = append(sections, `<section class="`+strings.TrimSpace("slide "+theme)+`" data-od-id="s"></section>`)
	}
	return strings.Join(sections, "\n")
}

// pageRules leaves out accent-overuse, which is one rule with that of a design system's fixture.
var pageRules = []pageRule{
	{
		rule: artifact.PurpleGradient, fault: "violet or indigo in a linear gradient", remedy: "use a flat surface",
		detail: "It knows Tailwind's shades and the words `purple` and `violet`, up to the gradient's first `)`.",
		bad:    styled("h1 { background: linear-gradient(#7c3aed, #fff); }"),
		good:   styled("h1 { background: var(--surface); }"),
	},
	{
		rule: artifact.TrustGradient, fault: "a gradient from blue to cyan", remedy: "use a flat surface",
		detail: "It is silent on a page that has a purple gradient.",
		bad:    styled("h1 { background: linear-gradient(blue, cyan); }"),
		good:   styled("h1 { background: var(--surface); }"),
	},
	{
		rule: artifact.DefaultIndigo, fault: "the stock indigo of generated pages", remedy: "use var(--accent)",
		detail: "Only `--accent` may be indigo, in a theme block that holds nothing but custom properties.",
		bad:    styled("a { color: #6366f1; }"),
		good:   styled(":root { --accent: #6366f1; } a { color: var(--accent); }"),
	},
	{
		rule: artifact.EmojiIcon, fault: "an emoji as an icon", remedy: "use an inline SVG, or no icon",
		detail: "It knows 17 emoji, in a heading, a button, a list item or a `span` whose class holds `icon`.",
		bad:    "<h2>🚀 Sailings</h2>",
		good:   "<h2>Sailings</h2>",
	},
	{
		rule: artifact.LeftAccentCard, fault: "a rounded card with a stripe on its left", remedy: "drop one of the two",
		detail: "It sees a `border-left` in pixels followed by a `border-radius` in the rule of a class.",
		bad:    styled(".note { border-left: 4px solid teal; border-radius: 8px; }"),
		good:   styled(".note { border: 1px solid teal; border-radius: 8px; }"),
	},
	{
		rule: artifact.SansDisplay, fault: "a stock sans-serif in a heading", remedy: "use var(--font-display)",
		detail: "It knows Inter, Roboto, Arial and the system fonts, and does not resolve variables.",
		bad:    styled("h1 { font-family: Inter; }"),
		good:   styled("h1 { font-family: var(--font-display); }"),
	},
	{
		rule: artifact.InventedMetric, fault: "a cliché marketing claim", remedy: "give a figure that has a source",
		detail: "It knows a few phrases, such as \"10× faster\" and \"zero downtime\".",
		bad:    "<p>99.9% uptime</p>",
		good:   "<p>Sails daily at 7:40.</p>",
	},
	{
		rule: artifact.FillerCopy, fault: "filler text", remedy: "write real copy",
		detail: "It searches the whole page, scripts and CSS comments included.",
		bad:    "<h3>Feature one</h3>",
		good:   "<h3>Night crossings</h3>",
	},
	{
		rule: artifact.ScrollIntoView, fault: "scrollIntoView", remedy: "call scrollTo on the element that scrolls",
		detail: "The call also scrolls the app around the preview.",
		bad:    "<script>slide.scrollIntoView();</script>",
		good:   "<script>deck.scrollTo(slide.offsetLeft, 0);</script>",
	},
	{
		rule: artifact.CapsNoTracking, fault: "capitals with too little letter spacing",
		remedy: fmt.Sprintf("give the same rule a letter-spacing of %gem or more", artifact.MinTracking),
		detail: "Nothing is inherited, and the spacing must be enough in every theme.",
		bad:    styled(".tag { text-transform: uppercase; }"),
		good:   styled(".tag { text-transform: uppercase; letter-spacing: 0.08em; }"),
	},
	{
		rule: artifact.ExternalImage, fault: "a picture from a placeholder service", remedy: "ship the picture",
		detail: "It knows six services, in an `<img>` tag.",
		bad:    `<img alt="" src="https://picsum.photos/200">`,
		good:   `<img alt="" src="assets/ferry.png">`,
	},
	{
		rule: artifact.RawHex, fault: fmt.Sprintf("more than %d hex colours outside :root", artifact.RawHexLimit),
		remedy: "make them tokens",
		detail: "It counts in the first `<style>` only, with repeats, comments and theme blocks.",
		bad:    styled(strings.Repeat("hr { color: #123; } ", artifact.RawHexLimit+1)),
		good:   styled(":root { --fg: #123; } hr { color: var(--fg); }"),
	},
	{
		rule: artifact.SectionAnchor, fault: "a section that a user cannot attach a comment to",
		remedy: `give it a "data-od-id" or "data-screen-label" attribute`,
		detail: "Nested sections count too.",
		bad:    "<section>Fares</section>",
		good:   `<section data-od-id="fares">Fares</section>`,
	},
	{
		rule: artifact.SlideThemeMissing, fault: "a slide with no theme", remedy: `add the class "light" or "dark"`,
		detail: "A slide is a `<section>` whose first attribute is a class with the word `slide`.",
		bad:    slides(""),
		good:   slides("light"),
	},
	{
		rule: artifact.SlideRhythm, fault: "three slides in a row in one theme", remedy: "alternate light and dark",
		detail: "A slide with no theme does not end the run.",
		bad:    slides("dark", "dark", "dark"),
		good:   slides("dark", "light", "dark"),
	},
}

// PageRules lists the artifact linter's rules. They run on a submitted asset's example pages and fixture.
func PageRules() []*diagnostics.Rule { return builtPageRules }

var builtPageRules = buildPageRules()

func buildPageRules() []*diagnostics.Rule {
	var rules []*diagnostics.Rule
	for _, each := range pageRules {
		rules = append(rules, &diagnostics.Rule{
			Name:       each.rule.ID,
			Severity:   vocab.Info,
			Submission: diagnostics.SubmittedOnly,
			Summary:    "A page has " + each.fault + ".",
			Why: fmt.Sprintf("`od lint` gives this the priority %s (P0 is the most severe), here and in an agent's "+
				"copy of the page. %s",
				each.rule.Priority, each.detail),
			Bad:  page(each.bad),
			Good: page(each.good),
			Check: func(p *diagnostics.Pass) {
				for _, page := range p.Pages() {
					p.ReportLint(page, each.rule, each.fault, each.remedy)
				}
			},
		})
	}
	return rules
}
