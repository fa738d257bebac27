package designs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var invalidCSS = &diagnostics.Rule{
	Name:     "invalid-css",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "A slip in the CSS swallows a token.",
	Why:      "After a lost semicolon or a `//` comment, neither a browser nor the host sees the next declaration. In the fixture it is a warning.",
	Bad:      tokens("--bg: #fff\n  --fg: #111;"),
	Good:     tokens("--bg: #fff;\n  --fg: #111;"),
	Check: onPackage(func(p *diagnostics.Pass) {
		if t := p.Design.Tokens; t != nil {
			for _, problem := range t.Problems {
				p.ReportProblem(t.File, problem, "")
			}
		}
		if f := p.Design.Fixture; f != nil {
			// A slip in the copy of :root stands for the drift that it causes.
			failsGuard := p.Submitted() && p.Design.Tokens != nil && f.BlockHasProblems() && len(p.Design.Drifts()) > 0
			for _, problem := range f.Problems {
				p.ReportProblem(f.File, problem, "").ErrorIf(failsGuard && f.Block.Body.Covers(problem.Span))
			}
		}
	}),
}

func tokenNames(tokens []vocab.Token) []string {
	names := make([]string, len(tokens))
	for i, token := range tokens {
		names[i] = token.Name
	}
	return names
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
		if near, found := english.Nearest(v.Name, missing); found && v.Global() && !differsInNumber(v.Name, near) {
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

// onlyConditional reports whether the block that the guards read is the only one, and applies under a condition.
func onlyConditional(t *design.Tokens) bool {
	return t.Block.Found && t.Main() == nil && len(t.Variables) > 0
}

var missingTokens = &diagnostics.Rule{
	Name:     "missing-tokens",
	Severity: vocab.Error,
	Summary:  "`tokens.css` does not declare all 56 tokens of the schema.",
	Why: "Nothing is filled in at run time, whatever the layer: every rule that uses a missing token is void. " +
		"The fix restores a value that the package still holds before it uses any default.",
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
		finding := p.Report(at, "%s missing from :root, and Open Design fills none in. %s",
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
			layers = append(layers, layer.Name+": "+strings.Join(names, ", "))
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

var unknownToken = &diagnostics.Rule{
	Name:     "unknown-token",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Info},
	Summary:  "`tokens.css` declares a name outside the schema.",
	Why: "Open Design's guard fails, and no shared component uses it. `extra-tokens` in the config quiets only " +
		"od-lsp: the guard's own list of brand extensions is in Open Design's source. " +
		"Outside the main block, where the guard does not look, it is information.",
	Bad:  tokens("--brand-blue: #06c;"),
	Good: tokens("--accent: #06c;"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t, meant := p.Design.Tokens, slips(p)
		for _, v := range strays(p) {
			at := t.File.Place(v.NameSpan)
			switch {
			case meant[v.Name] != "":
				p.Report(at, "%s is not a token, and %s is missing; did you mean that?", english.Shorten(v.Name, 60), meant[v.Name]).
					OfferChange(false, "Rename to "+meant[v.Name], func() text.Change { return text.Change{Edits: renameToken(p, v.Name, meant[v.Name])} })
			case v.Rule != nil && v.Rule == t.Main() || t.Block.Body.Covers(v.NameSpan):
				p.Report(at, "%s is not in the token schema, so Open Design's guard fails; use a schema token. "+
					"Listing it under extra-tokens in %s quiets only od-lsp",
					english.Shorten(v.Name, 60), vocab.ConfigFile)
			default:
				p.Report(at, "%s is not in the token schema, and agents copy only the main :root block", english.Shorten(v.Name, 60)).As(vocab.Info)
			}
		}
	}),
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

// hidden lists the schema tokens that a browser has and the guards do not see.
func hidden(t *design.Tokens) []*css.Variable {
	var found []*css.Variable
	seen := t.Block.Tokens()
	for _, v := range t.Variables {
		if vocab.FindToken(v.Name) != nil && t.Scope.Variable(v.Name) == v && seen[v.Name].Name == "" {
			found = append(found, v)
		}
	}
	return found
}

var hiddenTokens = &diagnostics.Rule{
	Name:       "hidden-tokens",
	Severity:   vocab.Warning,
	Submission: diagnostics.FailsCI,
	Summary:    "Valid CSS hides tokens from the host.",
	Why: "Its guards read only the first `:root {`, up to the very next `}`, " +
		"and agents are told to copy that one block.",
	Bad:  diagnostics.Example{examplePackage + "tokens.css": ":root, :host {\n  --bg: #fff;\n}\n"},
	Good: tokens("--bg: #fff;"),
	Check: onTokens(func(p *diagnostics.Pass) {
		t := p.Design.Tokens
		if onlyConditional(t) {
			p.Report(t.File.Place(t.Block.Head), "this :root applies only under a condition: "+
				"Open Design's guards pass it, and other screens get no tokens").As(vocab.Warning)
			return
		}
		lost := hidden(t)
		if len(lost) == 0 || len(t.Problems) > 0 {
			return
		}
		rule, count := lost[0].Rule, english.Count(len(lost), "token")
		switch {
		case !t.Block.Found || !strings.HasSuffix(rule.Selector, ":root"):
			finding := p.Report(t.File.Place(rule.Head), "Open Design's guards look for exactly \":root {\", so they miss %s in this block", count)
			if others, found := strings.CutPrefix(rule.Selector, ":root,"); found && !t.Block.Found {
				finding.Fix("Put :root last", t.File.Replace(rule.Head, js.Trim(others)+", :root"))
			} else if !t.Block.Found {
				finding.Suggest("Use :root", t.File.Replace(rule.Head, ":root"))
			}
		case rule.Body.Start == t.Block.Body.Start:
			p.Report(t.File.Place(text.Span{Start: t.Block.Body.End, End: t.Block.Body.End + 1}), "Open Design's guards take this } for the end of :root, so they miss %s after it", count)
		default:
			p.Report(t.File.Place(rule.Head), "Open Design's guards read only the first :root, so they miss %s in this one; keep all tokens in the first", count).
				See(t.File.Place(t.Block.Head), "the block that they read")
		}
	}),
}
