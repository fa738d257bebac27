package css

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// declare ends a statement. Where a slip has joined two declarations, it reports
// the slip and takes them apart, so that one mistake does not look like a missing token.
func (r *reader) declare(semicolonEnd int) {
	tokens := r.takeStatement()
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.kind == lexer.BadStringToken }); i >= 0 {
		r.fail(text.Span{Start: tokens[i].span.Start, End: r.File.LineAt(tokens[i].span.Start).End}, "this quote is never closed, so a browser drops this declaration and the next")
		return
	}
	outsideStyleRule := r.rule == nil || strings.HasPrefix(r.rule.Selector, "@")
	if semicolonEnd > 0 && outsideStyleRule && isAtStatement(tokens) {
		return // such as @custom-selector :--page :root, whose name and colon declare nothing
	}
	for len(tokens) > 0 {
		next := 1
		for next < len(tokens) && (!r.startsVariable(tokens[next:]) || tokens[next-1].kind == lexer.LeftBraceToken || tokens[next-1].kind == lexer.LeftParenthesisToken) {
			next++
		}
		own := tokens[:next]
		if tokens = tokens[next:]; len(tokens) > 0 {
			r.record(r.unterminated(own), 0)
		} else {
			r.record(own, semicolonEnd)
		}
	}
}

// isAtStatement reports whether tokens are an at-rule that ends at a semicolon.
func isAtStatement(tokens []token) bool {
	return len(tokens) > 0 && tokens[0].kind == lexer.AtKeywordToken
}

// takeStatement gives the pending tokens without any // comment. One does no harm if nothing follows it.
func (r *reader) takeStatement() []token {
	tokens, kept := r.statement, r.statement[:0]
	r.statement = r.statement[:0]
	for len(tokens) > 0 {
		start := tokens[0].span.Start
		if !strings.HasPrefix(r.File.Text[start:], "//") || len(kept) > 0 && kept[len(kept)-1].span.End == start {
			tokens, kept = tokens[1:], append(kept, tokens[0])
			continue
		}
		comment := text.Span{Start: start, End: r.File.LineAt(start).End}
		for len(tokens) > 0 && tokens[0].span.Start < comment.End {
			tokens = tokens[1:]
		}
		if len(tokens)+len(kept) > 0 {
			r.mend(comment, "CSS has no // comments, so this one spoils what follows it", "Write it as /* … */",
				r.File.Replace(comment, "/* "+strings.ReplaceAll(js.Trim(r.File.Slice(comment)[2:]), "*/", "* /")+" */"))
		}
	}
	return kept
}

func (r *reader) unterminated(tokens []token) []token {
	last := &tokens[len(tokens)-1]
	const consequence = ", so the next declaration becomes part of this one"
	if value, fullWidth := strings.CutSuffix(r.File.Slice(last.span), "；"); fullWidth {
		mark := text.Span{Start: last.span.Start + len(value), End: last.span.End}
		r.mend(mark, `the full-width "；" is not a semicolon`+consequence, `Replace with ";"`, r.File.Replace(mark, ";"))
		last.span.End = mark.Start
	} else if len(tokens) > 2 && tokens[1].kind == lexer.ColonToken {
		r.mend(last.span, "a semicolon is missing here"+consequence, "Add the semicolon", r.File.Insert(last.span.End, ";"))
	} else {
		r.fail(text.Span{Start: tokens[0].span.Start, End: last.span.End}, "this is not a declaration"+consequence)
	}
	return tokens
}

func (r *reader) record(tokens []token, semicolonEnd int) {
	first := len(r.Uses)
	r.findUses(tokens)
	if !r.startsVariable(tokens) {
		// A name with no semicolon and nothing after it is still being typed.
		finished := len(tokens) > 1 || semicolonEnd > 0
		if tokens[0].kind == lexer.CustomPropertyNameToken && r.rule != nil && finished {
			r.colonless(tokens)
		}
		return
	}
	v := &Variable{Name: r.File.Slice(tokens[0].span), NameSpan: tokens[0].span, Rule: r.rule, Uses: r.Uses[first:len(r.Uses):len(r.Uses)],
		Span: text.Span{Start: tokens[0].span.Start, End: max(semicolonEnd, tokens[len(tokens)-1].span.End)}}
	value := tokens[2:]
	if n := len(value); n >= 2 && r.File.Slice(value[n-2].span) == "!" && strings.EqualFold(r.File.Slice(value[n-1].span), "important") {
		v.Important, value = true, value[:n-2]
	}
	if v.ValueSpan = text.At(tokens[1].span.End); len(value) > 0 {
		v.ValueSpan = text.Span{Start: value[0].span.Start, End: value[len(value)-1].span.End}
	}
	v.Value = js.Squeeze(StripComments(r.File.Slice(v.ValueSpan)))
	r.Variables = append(r.Variables, v)
}

// colonless reports a statement that starts with a variable's name and has no colon after it.
func (r *reader) colonless(tokens []token) {
	const fullWidthColon = "："
	const fullWidth = `the full-width "：" is not a colon, so this declares nothing`
	const lacking = "a colon must follow this name, or it declares nothing"
	name := tokens[0].span
	if i := strings.Index(r.File.Slice(name), fullWidthColon); i >= 0 {
		mark := text.Span{Start: name.Start + i, End: name.Start + i + len(fullWidthColon)}
		r.mend(mark, fullWidth, `Replace with ":"`, r.File.Replace(mark, ":"))
		return
	}
	hasLaterColon := slices.ContainsFunc(tokens, func(t token) bool { return t.kind == lexer.ColonToken })
	if len(tokens) == 1 || hasLaterColon {
		r.fail(name, lacking)
		return
	}
	for _, standIn := range []string{fullWidthColon, "="} {
		if strings.HasPrefix(r.File.Slice(tokens[1].span), standIn) {
			mark := text.Span{Start: name.End, End: tokens[1].span.Start + len(standIn)}
			r.mend(name, lacking, `Replace "`+standIn+`" with ":"`, r.File.Replace(mark, ":"))
			return
		}
	}
	r.mend(name, lacking, "Add the colon", r.File.Insert(name.End, ":"))
}

func (r *reader) findUses(tokens []token) {
	var open []int // for each open parenthesis, its index in Uses, or -1
	for i, t := range tokens {
		switch t.kind {
		case lexer.FunctionToken, lexer.LeftParenthesisToken:
			open = append(open, r.openCall(tokens[i:], open))
		case lexer.RightParenthesisToken:
			if n := len(open); n > 0 {
				if open[n-1] >= 0 {
					r.Uses[open[n-1]].Call.End = t.span.End
				}
				open = open[:n-1]
			}
		default:
		}
	}
	if len(open) > 0 && r.startsVariable(tokens) {
		end := tokens[len(tokens)-1].span
		r.fail(end, "a parenthesis is still open here, so a browser takes what follows as part of this value")
	}
}

// openCall records the var() that some tokens start with, and gives its index in Uses, or -1.
func (r *reader) openCall(tokens []token, open []int) int {
	if len(tokens) < 2 || !strings.EqualFold(r.File.Slice(tokens[0].span), "var(") {
		return -1
	}
	name := tokens[1].span
	if tokens[1].kind == lexer.IdentToken && len(r.File.Slice(name)) > 2 {
		meant := "--" + strings.TrimLeft(r.File.Slice(name), "-")
		r.mend(name, "a variable's name starts with two hyphens, so a browser drops this declaration", "Write "+meant, r.File.Replace(name, meant))
	}
	if tokens[1].kind != lexer.CustomPropertyNameToken {
		return -1
	}
	use := Use{Name: r.File.Slice(name), Span: name, Call: text.Span{Start: tokens[0].span.Start, End: name.End}, HasFallback: len(tokens) > 2 && tokens[2].kind == lexer.CommaToken}
	for _, outer := range slices.Backward(open[max(0, len(open)-8):]) {
		if outer >= 0 {
			use.FallbackOf = r.Uses[outer].Name
			break
		}
	}
	r.Uses = append(r.Uses, use)
	return len(r.Uses) - 1
}
