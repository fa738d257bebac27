package designs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var missingTokens = &diagnostics.Rule{
	Name:     "missing-tokens",
	Severity: vocab.Error,
	Summary:  "`tokens.css` does not declare all 56 of Open Design's standard tokens.",
	Why: "Nothing is filled in at run time, so a browser ignores every declaration that uses a missing token. The " +
		"fix restores a value that the package still holds before it uses any default.",
	Bad:  tokens("--bg: #fff;"),
	Good: diagnostics.Example{examplePackage + "tokens.css": design.WriteTokens(design.Defaults(), false)},
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		missing := unexplainedMissing(p)
		if len(missing) == 0 {
			return
		}
		at := t.File.FirstLine()
		if t.Main() != nil {
			at = t.File.Place(t.Main().Head)
		}
		finding := p.Report(at, "%s missing from :root. Open Design supplies no default, "+
			"so a style that uses a missing token has no effect. Add %s",
			missingCount(len(missing)), listByLayer(missing))
		finding.Subjects = tokenNames(missing)
		if !onlyConditional(t) {
			offerTokens(p, finding, missing)
		}
	}),
}

// unexplainedMissing lists the missing tokens that no other finding accounts for.
func unexplainedMissing(p *diagnostics.Pass) []vocab.Token {
	t := p.Design.Tokens
	explained := text.Set(slices.Collect(maps.Values(slips(p))))
	for _, problem := range t.Problems {
		// A declaration that lacks only its colon has its problem on the name, or right after it.
		explained[t.File.Slice(problem.Span)] = true
		explained[nameBefore(t.File.Text, problem.Span.Start)] = true
	}
	conditional := onlyConditional(t)
	return slices.DeleteFunc(t.Missing(), func(token vocab.Token) bool {
		return explained[token.Name] || conditional && t.Find(token.Name) != nil
	})
}

// nameBefore is the run of name characters that ends at an offset.
func nameBefore(source string, end int) string {
	start := end
	for start > 0 && js.IsNameByte(source[start-1]) {
		start--
	}
	return source[start:end]
}

func listByLayer(tokens []vocab.Token) string {
	var layers []string
	for _, layer := range vocab.Layers {
		var names []string
		for _, token := range tokens {
			if token.Layer == layer {
				names = append(names, token.Name)
			}
		}
		if len(names) > 0 {
			layers = append(layers, strings.Join(names, ", ")+" (layer "+layer.Name+")")
		}
	}
	return strings.Join(layers, "; ")
}

// offerTokens offers all the missing tokens and, as a safe fix, those whose values are certain.
func offerTokens(p *diagnostics.Pass, finding *diagnostics.Finding, missing []vocab.Token) {
	t := p.Design.Tokens
	all := p.Design.Recover(missing)
	offer := func(safe bool, recovered []design.Recovered) {
		finding.OfferChange(safe, insertTitle(recovered), func() text.Change {
			return text.Change{Edits: p.Design.InsertTokens(recovered)}
		})
	}
	certain := slices.DeleteFunc(slices.Clone(all), func(r design.Recovered) bool { return !r.Certain })
	if len(certain) < len(all) {
		offer(false, all)
	}
	if len(certain) > 0 {
		// A stray name or a slip may be a missing token in disguise.
		offer(t.Main() != nil && len(strays(p)) == 0 && len(t.Problems) == 0, certain)
	}
}

func insertTitle(tokens []design.Recovered) string {
	restored := 0
	for _, token := range tokens {
		if token.Placeholder() {
			return "Insert the missing tokens, marking the brand's own values TODO"
		}
		if token.From != "" {
			restored++
		}
	}
	count := english.Count(len(tokens), "token")
	switch {
	case restored == 0:
		return "Insert the schema's defaults for " + count
	case len(tokens) == 1:
		first := tokens[0]
		return "Restore " + first.Token.Name + ": " + english.Shorten(first.Value, 40) + " from " + first.From
	case restored == len(tokens):
		return "Restore " + count + " with the brand's values"
	}
	return "Restore " + count + " with the brand's values, or else the schema's defaults"
}

func missingCount(n int) string {
	if n == 1 {
		return "1 token is"
	}
	return fmt.Sprintf("%d tokens are", n)
}

func tokenNames(tokens []vocab.Token) []string {
	names := make([]string, len(tokens))
	for i, token := range tokens {
		names[i] = token.Name
	}
	return names
}
