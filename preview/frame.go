package preview

import (
	"fmt"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// windowHeight is what 100vh stands for in the frame, in pixels. The frame is as tall as its content, so a hero that
// filled it would make it taller without end.
const windowHeight = 640

// frameOf gives the fixture under the current tokens, or else why there is none to show. There is one frame for all
// themes, so that its pictures are embedded once. The page's script tells it the theme, and hands it the fonts.
func frameOf(fixture *design.Fixture, themes []theme, embedded *embedder) (document, whyNot string) {
	if fixture == nil {
		return "", "There is no " + vocab.FixtureFile + ` yet. Run "od-lsp sync --complete" to write one.`
	}
	var style strings.Builder
	for i, each := range themes {
		selector := ":root"
		if i > 0 {
			selector += fmt.Sprintf(`[data-od-lsp-theme="%d"]`, i)
		}
		// !important outranks the fixture's own copy of the tokens, which may be out of date.
		declarations := each.declarations(" !important", embedded)
		if each.usesLightDark {
			declarations += "color-scheme: " + each.colorScheme() + " !important;"
		}
		style.WriteString(selector + " {" + declarations + "}\n")
	}
	document, err := markup.Inert{
		Policy:  policy,
		Style:   css.FixViewportHeight(style.String(), windowHeight),
		Address: func(address string) string { return embedded.address(".", address) },
		CSS: func(source string) string {
			source = fontFaceRule.ReplaceAllString(source, "")
			return embedded.css(".", css.FixViewportHeight(source, windowHeight))
		},
		Sheet: embedded.sheet,
	}.Rewrite(strings.TrimPrefix(fixture.File.Text, text.BOM))
	if err != nil {
		return "", vocab.FixtureFile + " is nested too deeply to show."
	}
	return document, ""
}
