package designs

import (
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
	Summary:  "A syntax mistake in the CSS hides a token.",
	Why: "After a missing semicolon or a `//` comment, neither a browser nor Open Design sees the next declaration. " +
		"A pasted no-break or full-width space makes a browser ignore a declaration. In `components.html` the " +
		"finding is a warning.",
	Bad:  tokens("--bg: #fff\n  --fg: #111;"),
	Good: tokens("--bg: #fff;\n  --fg: #111;"),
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

// onlyConditional reports whether the block that the guards read is the only one, and applies under a condition.
func onlyConditional(t *design.Tokens) bool {
	return t.Block.Found && t.Main() == nil && len(t.Variables) > 0
}

// hidden lists the schema tokens that a browser has and the guards do not see.
func hidden(t *design.Tokens) []*css.Variable {
	var found []*css.Variable
	for _, v := range t.Variables {
		if vocab.FindToken(v.Name) != nil && t.Scope.Variable(v.Name) == v && t.Block.ByName[v.Name] == nil {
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
	Why: "Open Design's pull request checks read only the first `:root {`, up to the very next `}`, and agents are " +
		"told to copy that one block.",
	Bad:   diagnostics.Example{examplePackage + "tokens.css": ":root, :host {\n  --bg: #fff;\n}\n"},
	Good:  tokens("--bg: #fff;"),
	Check: onTokens(checkHidden),
}

func checkHidden(p *diagnostics.Pass) {
	t := p.Design.Tokens
	read := t.File.Place(t.Block.Head)
	if onlyConditional(t) {
		p.Report(read, "this :root applies only under a condition, and a page gets no tokens when the condition "+
			"is not met; declare the tokens in a :root at the top level").As(vocab.Warning)
		return
	}
	lost := hidden(t)
	if len(lost) == 0 || len(t.Problems) > 0 {
		return
	}
	rule, count := lost[0].Rule, english.Count(len(lost), "token")
	head := t.File.Place(rule.Head)
	switch {
	case !t.Block.Found || !strings.HasSuffix(rule.Selector, ":root"):
		finding := p.Report(head,
			`Open Design's pull request checks look for exactly ":root {", so they miss %s in this block`, count)
		if !t.Block.Found {
			offerRoot(finding, rule.Selector)
		}
	case rule.Body.Start == t.Block.Body.Start:
		brace := t.File.Place(text.Span{Start: t.Block.Body.End, End: t.Block.Body.End + 1})
		p.Report(brace, `Open Design's pull request checks take this "}" for the end of :root, so they miss %s `+
			"after it; move the nested rule or the brace below the last token", count)
	default:
		p.Report(head, "Open Design's pull request checks read only the first :root, so they miss %s in this one; "+
			"keep all tokens in the first", count).See(read, "the block that they read")
	}
}

// offerRoot makes the underlined selector end in :root.
func offerRoot(finding *diagnostics.Finding, selector string) {
	if others, startsWithRoot := strings.CutPrefix(selector, ":root,"); startsWithRoot {
		finding.Fix("Put :root last", finding.Replace(js.Trim(others)+", :root"))
	} else {
		finding.Suggest("Use :root", finding.Replace(":root"))
	}
}
