package designs

import (
	"fmt"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

func withColors(bullets string) diagnostics.Example {
	return tokens("--accent: #0b6477;").And(examplePackage+"DESIGN.md", "# Harbor\n\n## Colors\n\n"+bullets)
}

var swatchMismatch = &diagnostics.Rule{
	Name:     "swatch-mismatch",
	Severity: vocab.Hint,
	Summary:  "Open Design's catalogue shows a design system in colours that differ from its tokens.",
	Why: "The four swatches in its lists come from the names of hex colours in `DESIGN.md`, and never from " +
		"`tokens.css`. The background, text and accent are compared with `--bg`, `--fg` and `--accent`.",
	Bad:  withColors("- Sea: `#0b6477`\n- Warning accent: `#c2410c`\n"),
	Good: withColors("- Primary brand: `#0b6477`\n- Warning accent: `#c2410c`\n"),
	Check: onTokens(func(p *diagnostics.Pass) {
		d := p.Design
		wrong := d.WrongSwatches()
		if len(wrong) == 0 || len(d.ChangedTokens()) > 0 {
			return // a token that has just changed is reported as unsynced
		}
		at := d.Prose.File.FirstLine()
		var shown []string
		for _, mismatch := range wrong {
			shown = append(shown, describeSwatch(mismatch))
			if mismatch.Swatch.Name != "" && at == d.Prose.File.FirstLine() {
				at = d.Prose.File.Place(mismatch.Swatch.Span)
			}
		}
		finding := p.Report(at, "Open Design's catalogue picks this brand's colour swatches from this file, "+
			"and not from tokens.css. %s", strings.Join(shown, ". "))
		for _, mismatch := range wrong {
			token := d.Tokens.Find(mismatch.Slot.Token)
			finding.See(d.Tokens.File.Place(token.ValueSpan), "the value of "+token.Name)
		}
		finding.Suggest("Give the swatches the tokens' colours", d.CorrectSwatches()...)
	}),
}

func describeSwatch(m design.WrongSwatch) string {
	shown := "its own default, " + m.Swatch.Hex
	if m.Swatch.Name != "" {
		shown = m.Swatch.Hex + ", the colour labelled " + english.Quote(strings.TrimRight(m.Swatch.Name, " ("))
	}
	return fmt.Sprintf("For the %s it shows %s, but %s is %s", m.Slot.Name, shown, m.Slot.Token, m.Hex)
}
