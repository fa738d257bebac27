package designs

import (
	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var repeatedToken = &diagnostics.Rule{
	Name:     "repeated-token",
	Severity: vocab.Warning,
	Summary:  "`tokens.css` declares a token twice for the same elements.",
	Why: "A browser and Open Design both keep the last value, so editing the other has no effect. " +
		"Unlike an ordinary property, a token does not fall back to an earlier declaration. " +
		"A value for a theme or a screen size is no repeat.",
	Bad:   tokens("--accent: #0b6477;\n  --accent: #b3261e;"),
	Good:  tokens("--accent: #b3261e;"),
	Check: onTokens(checkRepeats),
}

func checkRepeats(p *diagnostics.Pass) {
	type slot struct {
		rule *css.Rule
		name string
	}
	t := p.Design.Tokens
	slotOf := func(v *css.Variable) slot {
		// Bare :root blocks are one; a layer or another selector changes which of them wins.
		if v.Global() && v.Rule.Parent == nil && v.Rule.Selector == ":root" {
			return slot{name: v.Name}
		}
		return slot{v.Rule, v.Name}
	}
	winners := map[slot]*css.Variable{}
	for _, v := range t.Variables {
		if earlier := winners[slotOf(v)]; earlier == nil || v.Important || !earlier.Important {
			winners[slotOf(v)] = v
		}
	}
	for _, v := range t.Variables {
		winner := winners[slotOf(v)]
		if winner == v {
			continue
		}
		p.Report(t.File.Place(v.NameSpan), "%s is declared again on line %d, and that value overrides this one. "+
			"Remove one of the two",
			english.Shorten(v.Name, 60), t.File.LineNumber(winner.NameSpan.Start)+1).
			See(t.File.Place(winner.NameSpan), "this value is used")
	}
}

var undefinedInPreview = &diagnostics.Rule{
	Name:     "undefined-in-preview",
	Severity: vocab.Warning,
	Summary:  "A `var()` in a preview page names something that is declared nowhere.",
	Why: "A browser drops the declaration, so the page does not show this brand correctly, and none of Open Design's " +
		"checks notices. A use with a fallback is not reported, and neither is a page that loads other style sheets " +
		"or scripts.",
	Bad:  tokens("--fg: #111;").And(examplePackage+"preview/colors.html", `<p style="color: var(--ink)">`+"\n"),
	Good: tokens("--fg: #111;").And(examplePackage+"preview/colors.html", `<p style="color: var(--fg)">`+"\n"),
	Check: onTokens(func(p *diagnostics.Pass) {
		for _, page := range p.Design.Previews {
			checkPreview(p, page)
		}
	}),
}

func checkPreview(p *diagnostics.Pass, page *design.Fixture) {
	t := p.Design.Tokens
	var dangling []css.Use
	for _, use := range page.Uses {
		// A token that the schema demands is reported once, as missing.
		isKnown := t.Find(use.Name) != nil || vocab.FindToken(use.Name) != nil || page.Declares(use.Name)
		if !isKnown && !use.HasFallback && use.FallbackOf == "" {
			dangling = append(dangling, use)
		}
	}
	if len(dangling) == 0 || page.LoadsOtherStyles() {
		return
	}
	var declared []string
	for _, v := range t.Variables[:min(len(t.Variables), 500)] {
		declared = append(declared, v.Name)
	}
	for _, use := range dangling {
		at := page.File.Place(use.Span)
		near, question := diagnostics.DidYouMean(vocab.TokenRef, use.Name, declared)
		p.Report(at, "%s is declared nowhere, so a browser drops this declaration%s",
			english.Shorten(use.Name, 60), question).SuggestName(at, near).OnceFor(use.Name).MarkEach()
	}
}
