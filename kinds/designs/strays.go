package designs

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unknownToken = &diagnostics.Rule{
	Name:     "unknown-token",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "`tokens.css` declares a name that is not one of Open Design's standard tokens.",
	Why: "A pull request to Open Design fails, and no shared component uses the token. `extra-tokens` in the config " +
		"silences only od-lsp: Open Design has its own list of extra tokens in its source. Outside the main block, " +
		"which Open Design does not check, the severity is info.",
	Bad:  tokens("--brand-blue: #06c;"),
	Good: tokens("--accent: #06c;"),
	Check: onTokens(func(p *diagnostics.Pass) {
		meant := slips(p)
		for _, v := range strays(p) {
			reportStray(p, v, meant[v.Name])
		}
	}),
}

// reportStray takes the missing token that the name is a slip for, if there is one.
func reportStray(p *diagnostics.Pass, v *css.Variable, meant string) {
	t := p.Design.Tokens
	at, name := t.File.Place(v.NameSpan), english.Shorten(v.Name, 60)
	inMainBlock := v.Rule != nil && v.Rule == t.Main() || t.Block.Body.Covers(v.NameSpan)
	switch {
	case meant != "":
		rename := func() []text.Edit { return renameToken(p, v.Name, meant) }
		p.Report(at, "%s is not one of Open Design's tokens; did you mean %s, which is missing?", name, meant).
			OfferChange(false, "Rename to "+meant, changeOf(rename))
	case inMainBlock:
		p.Report(at, "%s is not one of Open Design's tokens, so a pull request to Open Design would fail. "+
			`Use one of its tokens, or list the name under "extra-tokens" in %s if you will not submit this brand`,
			name, vocab.ConfigFile)
	default:
		p.Report(at, "%s is not one of Open Design's tokens, and agents copy only the main :root block, "+
			"so their pages will not have it", name).As(vocab.Info)
	}
}

func renameToken(p *diagnostics.Pass, from, to string) []text.Edit {
	var edits []text.Edit
	for ref := range p.AllRefs() {
		if ref.Kind == vocab.TokenRef && ref.Name == from {
			edits = append(edits, ref.Replace(to))
		}
	}
	return edits
}

// strays lists the declarations whose names the contract does not allow, each name once.
func strays(p *diagnostics.Pass) []*css.Variable {
	var found []*css.Variable
	extra := p.ExtraTokens()
	for _, v := range p.Design.Tokens.Variables {
		if p.Design.Layer(v.Name, extra) == nil && p.Design.Tokens.Find(v.Name) == v {
			found = append(found, v)
		}
	}
	return found
}

// slips maps each stray name that is a misspelling to the missing token that it stands for.
func slips(p *diagnostics.Pass) map[string]string {
	meant, missing := map[string]string{}, tokenNames(p.Design.Tokens.Missing())
	if len(missing) == 0 || len(missing) > len(vocab.Tokens)/4 {
		return meant // with much missing, a resemblance means little
	}
	for _, v := range strays(p) {
		if len(missing) == 0 {
			break
		}
		near, found := english.Nearest(v.Name, missing)
		if found && v.Global() && !differsInNumber(v.Name, near) {
			meant[v.Name] = near
			missing = slices.DeleteFunc(missing, func(name string) bool { return name == near })
		}
	}
	return meant
}

// differsInNumber tells another step of a scale, such as --space-7 beside --space-8, from a typing slip.
func differsInNumber(a, b string) bool {
	withoutDigits := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return '0' <= r && r <= '9' }), "")
	}
	return withoutDigits(a) == withoutDigits(b)
}
