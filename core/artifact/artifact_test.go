package artifact_test

import (
	"slices"
	"strings"
	"testing"

	"od-lsp/core/artifact"
	"od-lsp/core/text"
)

// The pages mark each offender of the rule with «».
func TestOffendersAreTheOffendingText(t *testing.T) {
	seven := strings.Repeat(`<i style="color:«var(--accent)»">`, 7)
	for _, c := range []struct {
		rule *artifact.Rule
		page string
	}{
		{artifact.PurpleGradient, `<!-- 潮汐 --><p style="background:Linear-Gradient(«#7C3AED»80, «violet»)">`},
		{artifact.PurpleGradient, `<p style="background:linear-gradient(rgb(0,0,0), purple)">`},
		{artifact.TrustGradient, `a{background:«linear-gradient(blue, #22d3ee)»}`},
		{artifact.DefaultIndigo, `<style>/* #6366f1 */:root{--accent:#6366f1}a{color:«#4F46E5»}</style>«#8b5cf6»`},
		{artifact.DefaultIndigo, `<p>«#636<!-- -->6f1»</p>`},
		{artifact.DefaultIndigo, "<style>html[data-mode=dark],body{--ink:a\n#6366f1}</style>"},
		{artifact.EmojiIcon, "<li>Go «🚀»</li><p>🚀</p><h2>\U0001F6E1</h2><h2>«\U0001F6E1\uFE0F»</h2>"},
		{artifact.LeftAccentCard, `.a{«border-left: 2px solid» red;border-radius:4px}.b2{border-left:2px solid red;}`},
		{artifact.SansDisplay, `.h-xl{font-family:'«SF Pro»'}p{font-family:Inter}`},
		{artifact.InventedMetric, "«10×\u00a0Faster», 110× faster, «zero-downtime»"},
		{artifact.FillerCopy, `«Lorem ipsum» «dolor sit amet», feature 10`},
		{artifact.ScrollIntoView, `a.«scrollIntoView»(); a.scrollintoview()`},
		{artifact.CapsNoTracking, `<style>@media all{a{/**/«text-transform:uppercase»;letter-spacing:0}}</style>`},
		{artifact.CapsNoTracking, `<b style='«TEXT-TRANSFORM: uppercase»;letter-spacing:2px;font-size:1em'>`},
		{artifact.CapsNoTracking, `<b style="text-transform:uppercase;letter-spacing:var(--none, .06em)">`},
		{artifact.CapsNoTracking, `<style>body{--a:var(--b);--b:.12rem}` +
			`a{text-transform:uppercase;letter-spacing:var(--a);font-size:2rem}</style>`},
		{artifact.ExternalImage, `<img data-src="«https://placehold.co»/1">`},
		{artifact.RawHex, `<style>:root{--a:#fff}/*` + strings.Repeat("«#add» ", 13) + `*/</style>`},
		{artifact.AccentOveruse, `<style>a{color:var(--accent)}</style>` + seven},
		{artifact.SectionAnchor, `«<section id="a">»<section data-screen-label ="b"><sections>`},
		{artifact.SlideThemeMissing, `<section class="«slide»"><section class="slide dark">`},
		{artifact.SlideThemeMissing, `<section CLASS="SLIDE">`},
		{artifact.SlideRhythm, `<section class="slide light"><section class="slide dark hero light">` +
			`<section class="«slide light»"><section class="slide light">`},
	} {
		file := &text.File{Text: strings.NewReplacer("«", "", "»", "").Replace(c.page)}
		var marks []text.Edit
		for _, span := range artifact.NewPage(file).Offenders(c.rule) {
			marks = append(marks, file.Insert(span.Start, "«"), file.Insert(span.End, "»"))
		}
		if got := text.Apply(file.Text, marks); got != c.page {
			t.Errorf("%s:\n got %s\nwant %s", c.rule.ID, got, c.page)
		}
	}
}

func TestVariablesThatMultiplyAreBounded(t *testing.T) {
	page := "<style>:root{--a:" + strings.Repeat("var(--a) ", 1000) + "}" +
		"a{text-transform:uppercase;letter-spacing:var(--a)}</style>"
	if got := artifact.NewPage(&text.File{Text: page}).IDs(); !slices.Equal(got, []string{artifact.CapsNoTracking.ID}) {
		t.Errorf("got %q", got)
	}
}

func FuzzOffendersLieInThePage(f *testing.F) {
	f.Add(`<style</style><!--><style>}{{a{text-transform:uppercase}/*</style><section class="slide">#6366f1`)
	f.Fuzz(func(t *testing.T, source string) {
		page := artifact.NewPage(&text.File{Text: source})
		for _, rule := range artifact.Rules {
			for _, span := range page.Offenders(rule) {
				if span.Len() <= 0 || !(text.Span{End: len(source)}).Covers(span) {
					t.Errorf("%s gives %v", rule.ID, span)
				}
			}
		}
	})
}
