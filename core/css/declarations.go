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
	if i := indexOfKind(tokens, lexer.BadStringToken); i >= 0 {
		r.fail(r.restOfLine(tokens[i].span.Start),
			"this quote is never closed, so a browser drops this declaration and the next")
		return
	}
	if r.KeepStatements && len(tokens) > 0 && !startsVariable(tokens) {
		r.Statements = append(r.Statements, Statement{spanOf(tokens), r.rule})
	}
	outsideStyleRule := r.rule == nil || strings.HasPrefix(r.rule.Selector, "@")
	if semicolonEnd > 0 && outsideStyleRule && isAtStatement(tokens) {
		return // such as @custom-selector :--page :root, whose name and colon declare nothing
	}
	for len(tokens) > 0 {
		next := nextDeclaration(tokens)
		if next == len(tokens) {
			r.record(tokens, semicolonEnd)
			return
		}
		r.record(r.unterminated(tokens[:next]), 0)
		tokens = tokens[next:]
	}
}

func indexOfKind(tokens []token, kind lexer.TokenType) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.kind == kind })
}

// spanOf runs from the first of some tokens to the last.
func spanOf(tokens []token) text.Span {
	return text.Span{Start: tokens[0].span.Start, End: tokens[len(tokens)-1].span.End}
}

func (r *reader) restOfLine(start int) text.Span {
	return text.Span{Start: start, End: r.File.LineAt(start).End}
}

// nextDeclaration finds where a second variable starts among the tokens of one statement, or gives their number.
func nextDeclaration(tokens []token) int {
	for i := 1; i < len(tokens); i++ {
		before := tokens[i-1].kind
		isNested := before == lexer.LeftBraceToken || before == lexer.LeftParenthesisToken
		if startsVariable(tokens[i:]) && !isNested {
			return i
		}
	}
	return len(tokens)
}

// isAtStatement reports whether tokens are an at-rule that ends at a semicolon.
func isAtStatement(tokens []token) bool {
	return len(tokens) > 0 && tokens[0].kind == lexer.AtKeywordToken
}

// takeStatement gives the pending tokens without any // comment. One does no harm if nothing follows it.
func (r *reader) takeStatement() []token {
	tokens := r.statement
	r.statement = r.statement[:0]
	kept := tokens[:0]
	for len(tokens) > 0 {
		start := tokens[0].span.Start
		continuesWord := len(kept) > 0 && kept[len(kept)-1].span.End == start // as in https://
		if !strings.HasPrefix(r.File.Text[start:], "//") || continuesWord {
			kept = append(kept, tokens[0])
			tokens = tokens[1:]
			continue
		}
		comment := r.restOfLine(start)
		for len(tokens) > 0 && tokens[0].span.Start < comment.End {
			tokens = tokens[1:]
		}
		if len(tokens)+len(kept) > 0 {
			r.lineComment(comment)
		}
	}
	return kept
}

func (r *reader) lineComment(comment text.Span) {
	words := js.Trim(strings.TrimPrefix(r.File.Slice(comment), "//"))
	rewritten := "/* " + strings.ReplaceAll(words, "*/", "* /") + " */"
	r.mend(comment, `CSS has no "//" comments, so a browser drops what follows this one`,
		"Write it as /* … */", r.File.Replace(comment, rewritten))
}

// unterminated reports a declaration that runs into the next, and gives its tokens as they were meant.
func (r *reader) unterminated(tokens []token) []token {
	const consequence = ", so the next declaration becomes part of this one"
	last := &tokens[len(tokens)-1]
	value, endsFullWidth := strings.CutSuffix(r.File.Slice(last.span), "；")
	switch {
	case endsFullWidth:
		mark := text.Span{Start: last.span.Start + len(value), End: last.span.End}
		r.mend(mark, `the full-width "；" is not a semicolon`+consequence,
			`Replace with ";"`, r.File.Replace(mark, ";"))
		last.span.End = mark.Start
	case len(tokens) > 2 && tokens[1].kind == lexer.ColonToken:
		r.mend(last.span, "a semicolon is missing here"+consequence,
			"Add the semicolon", r.File.Insert(last.span.End, ";"))
	default:
		r.fail(spanOf(tokens), "this is not a declaration"+consequence)
	}
	return tokens
}

// record takes one declaration. SemicolonEnd is 0 if it has no semicolon.
func (r *reader) record(tokens []token, semicolonEnd int) {
	firstUse := len(r.Uses)
	r.findUses(tokens)
	if !startsVariable(tokens) {
		// A name with no semicolon and nothing after it is still being typed.
		finished := len(tokens) > 1 || semicolonEnd > 0
		if tokens[0].kind == lexer.CustomPropertyNameToken && r.rule != nil && finished {
			r.colonless(tokens)
		}
		return
	}
	name, colon, value := tokens[0], tokens[1], tokens[2:]
	v := &Variable{
		Name:      r.File.Slice(name.span),
		NameSpan:  name.span,
		ValueSpan: text.At(colon.span.End),
		Span:      text.Span{Start: name.span.Start, End: max(semicolonEnd, spanOf(tokens).End)},
		Important: r.endsImportant(value),
		Rule:      r.rule,
		Uses:      slices.Clip(r.Uses[firstUse:]),
	}
	if v.Important {
		value = value[:len(value)-2]
	}
	if len(value) > 0 {
		v.ValueSpan = spanOf(value)
	}
	v.Value = js.Squeeze(StripComments(r.File.Slice(v.ValueSpan)))
	r.Variables = append(r.Variables, v)
}

func (r *reader) endsImportant(value []token) bool {
	n := len(value)
	if n < 2 || r.File.Slice(value[n-2].span) != "!" {
		return false
	}
	return strings.EqualFold(r.File.Slice(value[n-1].span), "important")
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
	hasLaterColon := indexOfKind(tokens, lexer.ColonToken) >= 0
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
