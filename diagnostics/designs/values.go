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
	Summary:  "A `var()` names something that is declared nowhere.",
	Why:      "A browser drops the whole declaration. With a fallback that works it is a warning, since the host's checks still call it dangling.",
	Bad:      tokens("--fg: #111;\n  --fg-2: var(--ink);"),
	Good:     tokens("--fg: #111;\n  --fg-2: var(--fg);"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t, f := p.Design.Tokens, p.Design.Fixture
		for _, use := range t.Uses {
			// A token that the schema demands is reported once, as missing.
			if t.Find(use.Name) == nil && vocab.FindToken(use.Name) == nil {
				reportUndefined(p, t.Sheet, use)
			}
		}
		if f == nil {
			return
		}
		real, copied, misspelt := map[string]bool{}, f.Block.Tokens(), text.Set(slices.Collect(maps.Values(slips(p))))
		for _, use := range f.Uses {
			// The copy of :root echoes tokens.css, and a name of its own there is reported as drift.
			inCopy := f.Block.Body.Covers(use.Span) || copied[use.Name].Name != "" && vocab.FindToken(use.Name) == nil || misspelt[use.Name]
			if t.Find(use.Name) == nil && f.Local(use.Name) == nil && !f.Scripted(use.Name) {
				if real[use.Name] = true; !inCopy {
					reportUndefined(p, f.Sheet, use)
				}
			}
		}
		for _, name := range p.Design.UnlistedReferences() {
			if at := strings.Index(f.File.Text, "var("+name); !real[name] && at >= 0 {
				p.Report(f.File.Place(text.Span{Start: at, End: at + len(name)}.Shift(len("var("))),
					"a browser is content, but Open Design's manifest guard fails on any var(%s) in the fixture, since tokens.css does not declare it", name).As(vocab.Warning)
			}
		}
	}),
}

func reportUndefined(p *diagnostics.Pass, sheet *css.Sheet, use css.Use) {
	at, name := sheet.File.Place(use.Span), english.Shorten(use.Name, 60)
	if vocab.FindToken(use.Name) != nil {
		p.Report(at, "tokens.css does not declare %s, so a page that copies its :root loses this declaration", name).ErrorIf(!use.HasFallback)
		return
	}
	var declared []string
	for _, v := range p.Design.Tokens.Variables[:min(len(p.Design.Tokens.Variables), 500)] {
		declared = append(declared, v.Name)
	}
	near, question := diagnostics.DidYouMean(vocab.TokenRef, use.Name, declared)
	consequence, void := "a browser drops this declaration", false
	switch {
	case use.HasFallback:
		consequence = "the fallback always applies, and Open Design's checks call it dangling"
	case p.Design.Tokens.Find(use.FallbackOf) != nil || p.Design.Fixture.Local(use.FallbackOf) != nil:
		consequence = "this fallback could never work, and Open Design's checks call it dangling"
	default:
		void = true
	}
	p.Report(at, "%s is declared nowhere, so %s%s", name, consequence, question).ErrorIf(void).SuggestName(at, near)
}

// rootTheme is a selector that is usually put on the root element.
var rootTheme = regexp.MustCompile(`^(html)?(\[[^\]]*\]|\.dark|\.light)$`)

var variableCycle = &diagnostics.Rule{
	Name:     "variable-cycle",
	Severity: vocab.Error,
	Summary:  "Tokens refer to each other in a ring.",
	Why:      "A browser voids every member, fallbacks or not. None of the host's checks notices.",
	Bad:      tokens("--muted: var(--meta);\n  --meta: var(--muted);"),
	Good:     tokens("--muted: #555;\n  --meta: var(--muted);"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		for _, ring := range t.Scope.Cycles {
			reportCycle(p, t.File, ring, ring[0], "")
		}
		for _, theme := range t.Themes() {
			for _, ring := range t.Resolve(theme).Cycles {
				inTheme := slices.DeleteFunc(slices.Clone(ring), func(v *css.Variable) bool { return v.Rule != theme })
				// Below the root an element inherits finished values, so only its own declarations can form a ring.
				switch {
				case len(inTheme) == 0:
				case len(inTheme) == len(ring), strings.HasPrefix(theme.Selector, ":root") && !strings.ContainsAny(theme.Selector, " >"):
					reportCycle(p, t.File, ring, inTheme[0], "")
				case rootTheme.MatchString(theme.Selector):
					reportCycle(p, t.File, ring, inTheme[0], " when this selector is on <html>").As(vocab.Warning)
				}
			}
		}
		if f := p.Design.Fixture; f != nil {
			for _, v := range f.Variables {
				if !f.Block.Body.Covers(v.NameSpan) && slices.ContainsFunc(v.Uses, func(use css.Use) bool { return use.Name == v.Name }) {
					reportCycle(p, f.File, []*css.Variable{v}, v, "")
				}
			}
		}
	}),
}

func reportCycle(p *diagnostics.Pass, file *text.File, ring []*css.Variable, at *css.Variable, condition string) *diagnostics.Finding {
	var names []string
	for _, member := range ring[:min(len(ring), 8)] {
		names = append(names, member.Name)
	}
	return p.Report(file.Place(at.NameSpan), "%s → %s is a cycle%s, so a browser gives none of them a value", strings.Join(names, " → "), ring[0].Name, condition)
}

var tokenKind = &diagnostics.Rule{
	Name:     "token-kind",
	Severity: vocab.Warning,
	Summary:  "A token's value is of the wrong kind.",
	Why:      "No guard looks at values, and a browser drops each declaration that uses it.",
	Bad:      tokens("--radius-md: 12;"),
	Good:     tokens("--radius-md: 12px;"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		for _, v := range t.Variables {
			token := vocab.FindToken(v.Name)
			value, resolves := t.Scope.Substitute(v)
			if token == nil || !resolves {
				continue
			}
			// An alias of a token of its own kind only repeats that token's mistake.
			if chain := t.Scope.Chain(v); len(chain) > 1 && vocab.KindOfToken(chain[1].Name) == token.Kind {
				continue
			}
			if actual, wrong := design.Misfit(token.Kind, value); wrong {
				at := t.File.Place(v.ValueSpan)
				if at.Span.Len() == 0 {
					at.Span = v.NameSpan
				}
				finding := p.Report(at, "%s is %s, so a browser drops what uses %s; it must be %s", english.Quote(value), actual, v.Name, token.Kind.Describe())
				if unit := map[vocab.TokenKind]string{vocab.Dimension: "px", vocab.Duration: "ms"}[token.Kind]; unit != "" && design.KindOfValue(v.Value) == vocab.Ratio {
					finding.Suggest("Add "+unit, t.File.Insert(v.ValueSpan.End, unit))
				} else if wrapped := css.WrapTriplet(v.Value); token.Kind == vocab.Color && wrapped != v.Value {
					finding.Suggest("Write "+wrapped, at.Replace(wrapped))
				} else if joined := strings.ReplaceAll(v.Value, " ", ""); joined != v.Value && design.KindOfValue(joined) == token.Kind {
					finding.Suggest("Write "+joined, at.Replace(joined))
				}
			}
		}
	}),
}

var lowContrast = &diagnostics.Rule{
	Name:     "low-contrast",
	Severity: vocab.Warning,
	Summary:  "A text colour has less than 4.5:1 contrast with its fill.",
	Why:      "Open Design's craft rules ask for it, and nothing checks. It is a warning for `--fg` on `--bg`, and information for `--muted` and `--accent-on`.",
	Bad:      tokens("--bg: #fff;\n  --fg: #aaa;"),
	Good:     tokens("--bg: #fff;\n  --fg: #222;"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		for _, pair := range vocab.TextPairs {
			if ratio, known := t.Contrast(pair); known && ratio < vocab.MinContrast && pair.Severity != vocab.Off {
				p.Report(t.File.Place(t.Find(pair.Text).ValueSpan), "%s on %s has a contrast of %.2f:1, and body text needs %g:1",
					pair.Text, pair.Fill, ratio, vocab.MinContrast).See(t.File.Place(t.Find(pair.Fill).ValueSpan), "the fill").As(pair.Severity)
			}
		}
	}),
}

var proseContradictsToken = &diagnostics.Rule{
	Name:     "prose-contradicts-token",
	Severity: vocab.Warning,
	Summary:  "`DESIGN.md` gives a named token another value than `tokens.css` does.",
	Why:      "The agent gets both files, and may follow either. A value that the token has under any theme is accepted.",
	Bad:      tokens("--accent: #0b6477;").And(examplePackage+"DESIGN.md", "# Harbor\n\n- `--accent`: `#ff4d6d`\n"),
	Good:     tokens("--accent: #0b6477;").And(examplePackage+"DESIGN.md", "# Harbor\n\n- `--accent`: `#0b6477`\n"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t, prose := p.Design.Tokens, p.Design.Prose
		for _, mention := range p.Design.Contradictions() {
			actual, _ := t.Scope.Value(mention.Name)
			claim := prose.File.Place(mention.Claim)
			p.Report(claim, "tokens.css gives %s the value %s, so the agent is told two things", mention.Name, english.Shorten(actual, 60)).
				See(t.File.Place(t.Find(mention.Name).ValueSpan), "the token's value").Suggest("Change to "+english.Shorten(actual, 60), claim.Replace(actual))
		}
	}),
}
