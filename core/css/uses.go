package css

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"od-lsp/core/text"
)

// notAUse stands for a parenthesis that is not that of a var().
const notAUse = -1

// findUses records each var() in a declaration.
func (r *reader) findUses(tokens []token) {
	var open []int // for each open parenthesis, its index in Uses
	for i, t := range tokens {
		switch {
		case t.kind == lexer.FunctionToken || t.kind == lexer.LeftParenthesisToken:
			open = append(open, r.openCall(tokens[i:], open))
		case t.kind == lexer.RightParenthesisToken && len(open) > 0:
			if use := open[len(open)-1]; use != notAUse {
				r.Uses[use].Call.End = t.span.End
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 && startsVariable(tokens) {
		end := tokens[len(tokens)-1].span
		r.fail(end, "a parenthesis is still open here, so a browser takes what follows as part of this value")
	}
}

// openCall records the var() that some tokens start with, and gives its index in Uses.
func (r *reader) openCall(tokens []token, open []int) int {
	if len(tokens) < 2 || !strings.EqualFold(r.File.Slice(tokens[0].span), "var(") {
		return notAUse
	}
	name := r.File.Place(tokens[1].span)
	if tokens[1].kind == lexer.IdentToken && len(name.Text()) > 2 {
		meant := "--" + strings.TrimLeft(name.Text(), "-")
		r.mend(name.Span, "a variable's name starts with two hyphens, so a browser drops this declaration",
			"Write "+meant, name.Replace(meant))
	}
	if tokens[1].kind != lexer.CustomPropertyNameToken {
		return notAUse
	}
	r.Uses = append(r.Uses, Use{
		Name:        name.Text(),
		Span:        name.Span,
		Call:        text.Span{Start: tokens[0].span.Start, End: name.Span.End},
		HasFallback: len(tokens) > 2 && tokens[2].kind == lexer.CommaToken,
		FallbackOf:  r.enclosingUse(open),
	})
	return len(r.Uses) - 1
}

// enclosingUse names the variable of the nearest var() that is still open.
func (r *reader) enclosingUse(open []int) string {
	const reach = 8 // so that deep nesting is not quadratic
	for _, use := range slices.Backward(open[max(0, len(open)-reach):]) {
		if use != notAUse {
			return r.Uses[use].Name
		}
	}
	return ""
}
