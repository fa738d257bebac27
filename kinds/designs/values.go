package designs

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var undefinedVariable = &diagnostics.Rule{
	Name:     "undefined-variable",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "A `var()` names something that is declared nowhere.",
	Why: "A browser drops the whole declaration. With a fallback that works the finding is a warning, since Open " +
		"Design's checks still report the name as undeclared.",
	Bad:  tokens("--fg: #111;\n  --fg-2: var(--ink);"),
	Good: tokens("--fg: #111;\n  --fg-2: var(--fg);"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		for _, use := range t.Uses {
			// A token that the schema demands is reported once, as missing.
			if t.Find(use.Name) == nil && vocab.FindToken(use.Name) == nil {
				reportUndefined(p, t.Sheet, use)
			}
		}
		if p.Design.Fixture != nil {
			undefined := checkFixtureUses(p)
			checkUnlistedReferences(p, undefined)
		}
	}),
}

// checkFixtureUses gives the names that a browser finds nowhere, whether or not each was reported here.
func checkFixtureUses(p *diagnostics.Pass) map[string]bool {
	f := p.Design.Fixture
	meantBySlips := text.Set(slices.Collect(maps.Values(slips(p))))
	undefined := map[string]bool{}
	for _, use := range f.Uses {
		if p.Design.Tokens.Find(use.Name) != nil || f.Local(use.Name) != nil || f.Scripted(use.Name) {
			continue
		}
		undefined[use.Name] = true
		// The copy of :root echoes tokens.css, and a name of its own there is reported as drift.
		isDrift := f.Block.ByName[use.Name] != nil && vocab.FindToken(use.Name) == nil
		if !f.Block.Body.Covers(use.Span) && !isDrift && !meantBySlips[use.Name] {
			reportUndefined(p, f.Sheet, use)
		}
	}
	return undefined
}

// checkUnlistedReferences reports the names that only the guard misses, such as the fixture's own variables.
func checkUnlistedReferences(p *diagnostics.Pass, undefined map[string]bool) {
	file := p.Design.Fixture.File
	for _, name := range p.Design.UnlistedReferences() {
		call := strings.Index(file.Text, "var("+name)
		if undefined[name] || call < 0 {
			continue
		}
		at := file.Place(text.Span{End: len(name)}.Shift(call + len("var(")))
		p.Report(at, "tokens.css does not declare %s, %s. That check rejects every var() of such a name in "+
			"components.html, even one that works in a browser", name, failsManifestGuard).ErrorIf(p.Submitted())
	}
}

func reportUndefined(p *diagnostics.Pass, sheet *css.Sheet, use css.Use) {
	at, name := sheet.File.Place(use.Span), english.Shorten(use.Name, 60)
	if vocab.FindToken(use.Name) != nil {
		p.Report(at, "tokens.css does not declare %s, so a page that copies its :root loses this declaration", name).
			ErrorIf(!use.HasFallback || failsGuard(p, use)).OnceFor(use.Name).MarkEach()
		return
	}
	consequence, void := "a browser drops this declaration", false
	switch {
	case use.HasFallback:
		consequence = "the fallback always applies, and Open Design reports an undeclared variable"
	case p.Design.Tokens.Find(use.FallbackOf) != nil || p.Design.Fixture.Local(use.FallbackOf) != nil:
		consequence = "this fallback could never work, and Open Design reports an undeclared variable"
	default:
		void = true
	}
	near, question := diagnostics.DidYouMean(vocab.TokenRef, use.Name, declaredNames(p.Design.Tokens))
	finding := p.Report(at, "%s is declared nowhere, so %s%s", name, consequence, question)
	finding.ErrorIf(void || failsGuard(p, use)).OnceFor(use.Name).MarkEach().SuggestName(at, near)
}

// failsGuard reports whether a submission's manifest guard fails on a name, which it does whatever the fallback.
func failsGuard(p *diagnostics.Pass, use css.Use) bool {
	return p.Submitted() && p.Design.Fixture != nil && slices.Contains(p.Design.UnlistedReferences(), use.Name)
}

// declaredNames is bounded, since each undefined use is compared with them all.
func declaredNames(t *design.Tokens) []string {
	const most = 500
	var names []string
	for _, v := range t.Variables[:min(len(t.Variables), most)] {
		names = append(names, v.Name)
	}
	return names
}

var variableCycle = &diagnostics.Rule{
	Name:     "variable-cycle",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "Tokens refer to each other in a cycle.",
	Why: "A browser gives no token in the cycle a value, even with fallbacks. None of Open Design's checks notices. " +
		"A cycle that exists only when a theme's selector is on `<html>` is a warning.",
	Bad:  tokens("--muted: var(--meta);\n  --meta: var(--muted);"),
	Good: tokens("--muted: #555;\n  --meta: var(--muted);"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		for _, ring := range t.Scope.Cycles {
			reportCycle(p, t.File.Place(ring[0].NameSpan), ring, "")
		}
		for _, theme := range t.Themes() {
			for _, ring := range t.Resolve(theme).Cycles {
				checkThemeCycle(p, theme, ring)
			}
		}
		if p.Design.Fixture != nil {
			checkSelfReferences(p, p.Design.Fixture)
		}
	}),
}

// rootTheme is a selector that is usually put on the root element.
var rootTheme = regexp.MustCompile(`^(html)?(\[[^\]]*\]|\.dark|\.light)$`)

func checkThemeCycle(p *diagnostics.Pass, theme *css.Rule, ring []*css.Variable) {
	inTheme := slices.DeleteFunc(slices.Clone(ring), func(v *css.Variable) bool { return v.Rule != theme })
	if len(inTheme) == 0 {
		return
	}
	at := p.Design.Tokens.File.Place(inTheme[0].NameSpan)
	// Below the root an element inherits finished values, so only its own declarations can form a ring.
	isOnRoot := strings.HasPrefix(theme.Selector, ":root") && !strings.ContainsAny(theme.Selector, " >")
	if isOnRoot || len(inTheme) == len(ring) {
		reportCycle(p, at, ring, "")
	} else if rootTheme.MatchString(theme.Selector) {
		reportCycle(p, at, ring, " when this selector is on <html>").As(vocab.Warning)
	}
}

func checkSelfReferences(p *diagnostics.Pass, f *design.Fixture) {
	for _, v := range f.Variables {
		usesItself := slices.ContainsFunc(v.Uses, func(use css.Use) bool { return use.Name == v.Name })
		if usesItself && !f.Block.Body.Covers(v.NameSpan) {
			reportCycle(p, f.File.Place(v.NameSpan), []*css.Variable{v}, "")
		}
	}
}

func reportCycle(p *diagnostics.Pass, at text.Place, ring []*css.Variable, condition string) *diagnostics.Finding {
	const mostShown = 8
	var names []string
	for _, member := range ring[:min(len(ring), mostShown)] {
		names = append(names, member.Name)
	}
	return p.Report(at, "%s → %s is a cycle%s, so a browser gives none of them a value",
		strings.Join(names, " → "), ring[0].Name, condition)
}

var tokenKind = &diagnostics.Rule{
	Name:     "token-kind",
	Severity: vocab.Warning,
	Summary:  "A token's value is of the wrong kind.",
	Why:      "None of Open Design's checks looks at values, and a browser drops each declaration that uses the token.",
	Bad:      tokens("--radius-md: 12;"),
	Good:     tokens("--radius-md: 12px;"),
	Check: onTokens(func(p *diagnostics.Pass) {
		for _, v := range p.Design.Tokens.Variables {
			if token := vocab.FindToken(v.Name); token != nil {
				checkKind(p, v, token.Kind)
			}
		}
	}),
}

func checkKind(p *diagnostics.Pass, v *css.Variable, kind vocab.TokenKind) {
	t := p.Design.Tokens
	value, resolves := t.Scope.Substitute(v)
	if !resolves {
		return
	}
	actual, wrong := design.Misfit(kind, value)
	if !wrong || repeatsMistake(t, v, kind) {
		return
	}
	at := t.File.Place(v.ValueSpan)
	if at.Span.Len() == 0 {
		at.Span = v.NameSpan
	}
	finding := p.Report(at, "%s is %s, so a browser ignores each declaration that uses %s; the value must be %s",
		english.Quote(value), actual, v.Name, kind.Describe())
	wrapped, joined := css.WrapTriplet(v.Value), strings.ReplaceAll(v.Value, " ", "")
	switch unit := usualUnit(kind); {
	case unit != "" && design.KindOfValue(v.Value) == vocab.Ratio:
		finding.Suggest("Add "+unit, t.File.Insert(v.ValueSpan.End, unit))
	case kind == vocab.Color && wrapped != v.Value:
		finding.Suggest("Write "+wrapped, at.Replace(wrapped))
	case joined != v.Value && design.KindOfValue(joined) == kind:
		finding.Suggest("Write "+joined, at.Replace(joined))
	}
}

// repeatsMistake reports whether a value is wrong only through another token, which has the finding.
func repeatsMistake(t *design.Tokens, v *css.Variable, kind vocab.TokenKind) bool {
	if chain := t.Scope.Chain(v); len(chain) > 1 && vocab.KindOfToken(chain[1].Name) == kind {
		return true
	}
	return slices.ContainsFunc(v.Uses, func(use css.Use) bool {
		token := vocab.FindToken(use.Name)
		value, resolves := t.Scope.Value(use.Name)
		if token == nil || !resolves {
			return false
		}
		_, wrong := design.Misfit(token.Kind, value)
		return wrong
	})
}

func usualUnit(kind vocab.TokenKind) string {
	switch kind {
	case vocab.Dimension:
		return "px"
	case vocab.Duration:
		return "ms"
	default:
		return ""
	}
}

var proseContradictsToken = &diagnostics.Rule{
	Name:     "prose-contradicts-token",
	Severity: vocab.Warning,
	Summary:  "`DESIGN.md` gives a named token another value than `tokens.css` does.",
	Why: "The agent gets both files, and may follow either. " +
		"A value that the token has under any theme is accepted.",
	Bad:  tokens("--accent: #0b6477;").And(examplePackage+"DESIGN.md", "# Harbor\n\n- `--accent`: `#ff4d6d`\n"),
	Good: tokens("--accent: #0b6477;").And(examplePackage+"DESIGN.md", "# Harbor\n\n- `--accent`: `#0b6477`\n"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t, prose := p.Design.Tokens, p.Design.Prose
		for _, mention := range p.Design.Contradictions() {
			actual, _ := t.Scope.Value(mention.Name)
			claim, shown := prose.File.Place(mention.Claim), english.Shorten(actual, 60)
			p.Report(claim, "tokens.css gives %s the value %s, so the agent gets two different values; "+
				"change one of them", mention.Name, shown).
				See(t.File.Place(t.Find(mention.Name).ValueSpan), "the token's value").
				Suggest("Change to "+shown, claim.Replace(actual))
		}
	}),
}
