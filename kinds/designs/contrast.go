package designs

import (
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var lowContrast = &diagnostics.Rule{
	Name:     "low-contrast",
	Severity: vocab.Warning,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "A text colour has less than 4.5:1 contrast with its background, in the main block or in a theme.",
	Why: "Open Design's craft rules ask for this contrast, but nothing checks it. The finding is a warning for " +
		"`--fg` on `--bg`, and info for `--muted` and `--accent-on`.",
	Bad:  tokens("--bg: #fff;\n  --fg: #aaa;"),
	Good: tokens("--bg: #fff;\n  --fg: #222;"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		themes := t.PageThemes()
		for _, pair := range vocab.TextPairs {
			if pair.Severity == vocab.Off {
				continue
			}
			usual, known := t.Contrast(pair)
			if known && usual < vocab.MinContrast {
				reportContrast(p, t, pair, t.Find(pair.Text).ValueSpan, "")
			}
			for _, theme := range themes {
				// A theme that leaves the pair as it is only repeats the finding above.
				if ratio, known := theme.Contrast(pair); known && ratio < vocab.MinContrast && ratio != usual {
					condition := "under " + english.Shorten(theme.Name(), 80) + ", "
					reportContrast(p, theme.Tokens, pair, blame(theme, pair), condition)
				}
			}
		}
	}),
}

// blame is what the theme writes to change the pair: its text colour, else its fill, else something that they use.
func blame(theme design.Theme, pair vocab.TextPair) text.Span {
	for _, name := range []string{pair.Text, pair.Fill} {
		if v := theme.Find(name); !v.Global() {
			return v.ValueSpan
		}
	}
	return theme.Rule.Head
}

func reportContrast(p *diagnostics.Pass, t *design.Tokens, pair vocab.TextPair, at text.Span, condition string) {
	ratio, _ := t.Contrast(pair)
	finding := p.Report(t.File.Place(at), "%s%s on %s has a contrast of %.2f:1, and body text needs %g:1 to be easy "+
		"to read. Make one of the two colours lighter or darker",
		condition, pair.Text, pair.Fill, ratio, vocab.MinContrast).As(pair.Severity)
	if ink := t.Find(pair.Text).ValueSpan; ink != at {
		finding.See(t.File.Place(ink), "the text colour")
	}
	if fill := t.Find(pair.Fill).ValueSpan; fill != at {
		finding.See(t.File.Place(fill), "the background colour")
	}
}
