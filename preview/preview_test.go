package preview_test

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/text"
	"od-lsp/preview"
	"od-lsp/tools/fixture"
)

type files map[string]string

func saltmarsh(t testing.TB) files { return fixture.ReadFiles(t, fixture.Testdata("saltmarsh")) }

func (f files) with(name, old, replacement string) files {
	f[name] = strings.Replace(f[name], old, replacement, 1)
	return f
}

func (f files) load() *design.Package {
	parsed := map[string]*text.File{}
	for name, content := range f {
		parsed[name] = &text.File{Path: "/" + name, Text: content}
	}
	return design.Load("saltmarsh", parsed, nil)
}

func (f files) read(relative string) (string, bool) {
	content, found := f[relative]
	return content, found
}

// document is a page as a browser parses it.
type document struct {
	*html.Node
	source string
}

func parse(t testing.TB, source string) document {
	root, err := html.Parse(strings.NewReader(source))
	fixture.Must(t, err)
	return document{root, source}
}

func (f files) render(t testing.TB) document {
	page, err := preview.Render(f.load(), f.read, preview.Author)
	fixture.Must(t, err)
	return parse(t, page)
}

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}

// all finds the elements with a tag or a class.
func (d document) all(name string) []*html.Node {
	var found []*html.Node
	for node := range d.Descendants() {
		hasClass := slices.Contains(strings.Fields(attribute(node, "class")), name)
		if node.Type == html.ElementNode && (node.Data == name || hasClass) {
			found = append(found, node)
		}
	}
	return found
}

// words is the text of some elements, with a space between its pieces and a bar between the elements.
func words(nodes ...*html.Node) string {
	var each []string
	for _, node := range nodes {
		var pieces []string
		for child := range node.Descendants() {
			if child.Type == html.TextNode {
				pieces = append(pieces, strings.Fields(child.Data)...)
			}
		}
		each = append(each, strings.Join(pieces, " "))
	}
	return strings.Join(each, " | ")
}

func (d document) frame(t testing.TB) document {
	return parse(t, attribute(d.all("iframe")[0], "srcdoc"))
}

func expect(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in %.600q", want, got)
		}
	}
}

func TestThePageShowsEveryToken(t *testing.T) {
	page := saltmarsh(t).with("tokens.css", "}", "--tag-bg-new: #abc; --z-top: 9; }").render(t)
	expect(t, words(page.all("label")...),
		"| --accent #0f6466 |", "--meta #55625f var(--muted)", "--fg on --bg AAA", "--text-4xl 3rem",
		"--elev-ring 0 0 0 1px #cfc9b8 0 0 0 1px var(--border)", "--tag-bg-new #aabbcc", "--z-top 9",
		"Accent #0f6466 from “Teal”", "Background #ffffff Open Design's default --bg is #f6f3ea")
	for _, binding := range design.Defaults() {
		expect(t, words(page.all("label")...), binding.Name+" ")
	}
	expect(t, words(page.all("pair")...), "Aa 13.34:1 --fg on --bg")
	expect(t, words(page.all("coverage")...), "56 of 56 tokens")
	expect(t, page.source, `href="#line-11" data-token="--accent"`, `<span id="line-11">  --accent: #0f6466;`)
}

func TestTheFixtureIsShownUnderTheCurrentTokens(t *testing.T) {
	brand := saltmarsh(t).with("tokens.css", "#0f6466", "#b4432a").with("tokens.css", "--radius-md: 12px;", "")
	styles := brand.render(t).frame(t).all("style")
	expect(t, words(styles[len(styles)-1]), "--accent: #b4432a !important;", "--radius-md: initial !important;")
}

func TestAHalfTypedFileShowsWhatItCan(t *testing.T) {
	page := saltmarsh(t).
		with("tokens.css", "--surface: #fffdf7;", "").
		with("tokens.css", "#0f6466", "rgb(1 2").
		with("tokens.css", "#cfc9b8", "#cfc9b").
		with("tokens.css", "--fg: #1d2a2b", "--fg: #f6f3eb").render(t)
	expect(t, words(page.all("gap")...),
		"--surface missing", "--accent unfinished", "--border not a colour", "--surface-warm has no value")
	expect(t, words(page.all("label")...), "--muted #55625f", "--fg on --bg Too low")
	expect(t, words(page.all("notices")...), "Line 11 : a parenthesis is still open")
	expect(t, page.source, "--od-lsp-ink: #121214") // the page itself stays readable

	bare := files{}.render(t)
	expect(t, words(bare.all("body")...),
		"There is no tokens.css", "There is no components.html", "it has no DESIGN.md")
}

func TestEachThemeHasASwitch(t *testing.T) {
	const dark = "{ --bg: #101820; --fg: #eee; }"
	brand := saltmarsh(t)
	brand["tokens.css"] += `[data-theme="dark"] ` + dark + ` @media (prefers-color-scheme: dark) { :root ` + dark + ` }
		.theme-ocean { --accent: blue; } .card { --bg: red; }
		@media (prefers-reduced-motion: reduce) { :root { --motion-fast: 0ms; } }`
	page := brand.render(t)
	if got := words(page.all("switch")...); got != "Light Dark Ocean Reduced motion" {
		t.Errorf("the switch has %s", got)
	}
	expect(t, page.frame(t).source, `:root[data-od-lsp-theme="1"] {--bg: #101820 !important`)
	expect(t, attribute(page.all("input")[1], "data-root"), `{"data-theme":"dark"}`)
	expect(t, attribute(page.all("input")[2], "data-root"), `{"class":"theme-ocean"}`)

	page = saltmarsh(t).with("tokens.css", "#f6f3ea", "light-dark(#fff, #000)").render(t)
	expect(t, words(page.all("switch")...), "Light Dark")
	expect(t, words(page.all("label")...), "--bg #ffffff", "--bg #000000")
}

func TestOnlyThePackagesOwnFilesAreEmbedded(t *testing.T) {
	brand := saltmarsh(t).
		with("manifest.json", `"usage"`, `"fonts": [{"family": "Reed", "file": "fonts/reed.woff2"}], "usage"`).
		with("components.html", "</style>", `</style><link rel="stylesheet" href="css/more.css">
			<img src="assets/my%20logo.png?v=2"><img src="../other/logo.png"><img src="DESIGN.md">`)
	brand["fonts/reed.woff2"], brand["assets/my logo.png"], brand["assets/sand.png"] = "reed", "logo", "sand"
	brand["../other/logo.png"] = "other"
	brand["css/more.css"] = "p { background: url('../assets/sand.png'); }"
	page := brand.render(t)
	encoded := func(content string) string { return "base64," + base64.StdEncoding.EncodeToString([]byte(content)) }
	expect(t, page.source, `font-family: "Reed";src: url("data:font/woff2;`+encoded("reed"))
	frame := page.frame(t)
	expect(t, frame.source, encoded("sand"))
	var sources []string
	for _, image := range frame.all("img") {
		sources = append(sources, attribute(image, "src"))
	}
	if want := []string{"data:image/png;" + encoded("logo"), "data:,", "data:,"}; !slices.Equal(sources, want) {
		t.Errorf("the pictures are %q", sources)
	}
}

func TestAFileIsEmbeddedOnce(t *testing.T) {
	const face = `@font-face { font-family: 'Reed'; font-weight: normal; src: url(reed.woff2) format("woff2"); }`
	brand := saltmarsh(t).
		with("manifest.json", `"usage"`, `"fonts": [{"family": "Reed", "file": "reed.woff2"}], "usage"`).
		with("components.html", "</style>", face+`</style><img src="logo.png">`)
	brand["tokens.css"] += face + ".dark { --bg: #000; } .theme-ocean { --accent: blue; }"
	brand["reed.woff2"], brand["logo.png"] = "the font", "the logo"
	page := brand.render(t)
	for _, content := range []string{"the font", "the logo"} {
		if count := strings.Count(page.source, base64.StdEncoding.EncodeToString([]byte(content))); count != 1 {
			t.Errorf("%s is there %d times", content, count)
		}
	}
}

func TestAClientIsShownNoFindings(t *testing.T) {
	brand := saltmarsh(t).with("tokens.css", "#0f6466", "rgb(1 2")
	source, err := preview.Render(brand.load(), brand.read, preview.Client)
	fixture.Must(t, err)
	forClient, forAuthor := words(parse(t, source).all("body")...), words(brand.render(t).all("body")...)
	for _, finding := range []string{"--bg is #f6f3ea", "a parenthesis is still open", "without a value"} {
		if strings.Contains(forClient, finding) || !strings.Contains(forAuthor, finding) {
			t.Errorf("%q is not for the author alone", finding)
		}
	}
}

func TestAHeroDoesNotGrowWithTheFrame(t *testing.T) {
	page := saltmarsh(t).with("components.html", "</style>",
		`.h-100vh { height: calc(100DVH - 1rem); width: 50vmin } </style><p style="min-height:50vh">`).render(t)
	expect(t, page.frame(t).source,
		".h-100vh { height: calc(640px - 1rem); width: min(50vw, 320px) }", "min-height:320px")
}

func TestAGradientIsDrawnInThePalette(t *testing.T) {
	page := saltmarsh(t).with("tokens.css", "}", "--text-shine: linear-gradient(var(--accent), red); }").render(t)
	expect(t, words(page.all("palette")...), "--text-shine linear-gradient(#0f6466, red)")
}

func TestTheCoverEndsWithAWholeWord(t *testing.T) {
	for opening, end := range map[string]string{
		strings.Repeat("Reeds bend in the estuary wind. ", 20): "estuary wind.",
		strings.Repeat("estuaries ", 50):                       " estuaries…",
		strings.Repeat("芦苇在河口的风里弯腰。", 50):                      "弯腰。",
		strings.Repeat("estuaries ", 26) + "end":               "estuaries end",
	} {
		lead := words(files{"DESIGN.md": "# Reed\n\n" + opening + "\n"}.render(t).all("header")...)
		if !strings.HasSuffix(lead, end) {
			t.Errorf("the cover says %q", lead)
		}
	}
}

func TestSpecimensAreInTheBrandsScript(t *testing.T) {
	for want, brand := range map[string]files{
		"Ag 永 Inter": {"tokens.css": `:root { --font-body: Inter, "PingFang SC", Meiryo; }`},
		"辰宿列張":       {"tokens.css": `:root { --font-body: a } :root[lang="zh-TW"] { --font-body: b }`},
		"Ag あ":       {"DESIGN.md": "# 葦\n\n静かな入り江のためのデザインです。\n"},
		"Ag Playfair": {
			"DESIGN.md":  "# Kami (紙)\n\nA system for the printed page.\n",
			"tokens.css": ":root { --font-body: Playfair SC }",
		},
	} {
		expect(t, words(brand.render(t).all("fonts")...), want)
	}
}

// outside is in every address that the page must not keep.
const outside = "outside.example"

var activeTags = []string{"base", "link", "object", "embed", "frame"}

// checkInert fails if a document has anything but the page's own script and frames, or an address that leads out.
func checkInert(t *testing.T, d document, scripts int) {
	t.Helper()
	if got := len(d.all("script")); got != scripts {
		t.Errorf("there are %d scripts", got)
	}
	for node := range d.Descendants() {
		if node.Type == html.ElementNode && slices.Contains(activeTags, node.Data) {
			t.Errorf("there is a <%s>", node.Data)
		}
		for _, each := range node.Attr {
			isAddress := slices.Contains([]string{"src", "href", "srcset", "action", "content", "style"}, each.Key)
			if strings.HasPrefix(each.Key, "on") || isAddress && strings.Contains(each.Val, "//"+outside) {
				t.Errorf("<%s> has %s=%q", node.Data, each.Key, each.Val)
			}
		}
	}
}

// checkContained fails if a token's value has changed the shape of the page, or added a rule to its style sheet.
func checkContained(t *testing.T, page document) {
	t.Helper()
	checkInert(t, page, 1)
	sheet := &css.Sheet{File: &text.File{Text: page.all("style")[2].FirstChild.Data}}
	sheet.Read(text.Span{End: len(sheet.File.Text)})
	last := sheet.Variables[len(sheet.Variables)-1]
	if last.Name != "--od-lsp-mark" || !strings.HasPrefix(last.Rule.Selector, ":root:has(") || last.Rule.Parent != nil {
		t.Errorf("the style sheet ends with %s under %s", last.Name, last.Rule.Selector)
	}
}

var awkwardValues = []string{
	`"</style><script>alert(1)</script>"`, `red } body { display: none`, `"open`, `url(//` + outside + `/a.png)`,
	`red /* open`, `calc(1px`, `a\`, `image-set("//` + outside + `/a.png" 1x)`, `" onclick="alert(1)`, `{ a: b }`,
}

func TestAValueStaysInItsPlace(t *testing.T) {
	for _, value := range awkwardValues {
		page := saltmarsh(t).with("tokens.css", "Georgia, serif", value).
			with("DESIGN.md", "Quiet", value).with("manifest.json", "Saltmarsh", "<script>").render(t)
		checkContained(t, page)
		checkInert(t, page.frame(t), 0)
		if strings.Contains(words(page.all("style")...)+words(page.frame(t).all("style")...), outside) {
			t.Errorf("%s is loaded", value)
		}
	}
}

func TestTheFixtureRunsAndFetchesNothing(t *testing.T) {
	markup := strings.ReplaceAll(`</style><style>@import "//HOST/a.css"; p { background: url(//HOST/a.png) }</style>
		<meta http-equiv="refresh" content="0;url=//HOST"><base href="//HOST"><link rel="preconnect" href="//HOST">
		<script src="//HOST/a.js"></script><iframe src="//HOST"></iframe><object data="//HOST"></object>
		<img src="//HOST/a.png" srcset="//HOST/b.png 2x" onerror="alert(1)"><a href="//HOST">kept</a>
		<form action="//HOST"><noscript><img src="//HOST/c.png"></noscript></form>
		<p style="background: url('//HOST/a.png')"></p><template><script>alert(1)</script></template>
		<svg><script>alert(1)</script><image xlink:href="//HOST/a.png"/>
		<a><set attributeName="href" to="//HOST"/><animate ATTRIBUTENAME="xlink:href" values="//HOST"/></a></svg>`,
		"HOST", outside)
	page := saltmarsh(t).with("components.html", "</style>", markup).render(t)
	frame := page.frame(t)
	checkInert(t, frame, 0)
	if strings.Contains(frame.source, outside) || len(frame.all("iframe")) > 0 {
		t.Errorf("the frame is %s", frame.source)
	}
	expect(t, words(frame.all("a")...), "kept")
	if sandbox := attribute(page.all("iframe")[0], "sandbox"); sandbox != "allow-same-origin" {
		t.Errorf("the sandbox is %q", sandbox)
	}
	hash := sha256.Sum256([]byte(page.all("script")[0].FirstChild.Data))
	expect(t, attribute(page.all("meta")[1], "content"),
		"default-src 'none'", "script-src 'sha256-"+base64.StdEncoding.EncodeToString(hash[:])+"'")
}

func FuzzTokens(f *testing.F) {
	for _, value := range awkwardValues {
		f.Add(":root { --bg: " + value + "; --own: " + value + "; } .dark { --fg: " + value + " }")
	}
	f.Fuzz(func(t *testing.T, tokens string) { checkContained(t, files{"tokens.css": tokens}.render(t)) })
}

func BenchmarkRender(b *testing.B) {
	brand := saltmarsh(b)
	loaded := brand.load()
	for b.Loop() {
		_, err := preview.Render(loaded, brand.read, preview.Author)
		fixture.Must(b, err)
	}
}
