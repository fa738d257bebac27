// Package css reads style sheets as a browser does, keeping only what concerns
// custom properties, and evaluates their values. It knows no token schema.
package css

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"od-lsp/internal/core/text"
	"od-lsp/internal/core/tree"
)

// Sheet is the custom properties and var() calls of one file.
type Sheet struct {
	File *text.File
	// Variables are the custom property declarations, in source order.
	Variables []*Variable
	Uses      []Use
	// Roots are the rules whose selector matches the root element, under any condition.
	Roots    []*Rule
	Problems []text.Problem
	// TooDeep is set when nesting passed tree.MaxDepth.
	TooDeep bool
}

// Rule is a selector or at-rule with its block.
type Rule struct {
	Selector string
	Head     text.Span
	// Body is the text between the braces.
	Body   text.Span
	Parent *Rule
	// Global says that the rule styles the root element on every screen.
	Global bool
}

// Variable is the declaration of a custom property.
type Variable struct {
	Name string
	// Value has no comments and no !important.
	Value               string
	NameSpan, ValueSpan text.Span
	// Span includes the semicolon, if there is one.
	Span      text.Span
	Important bool
	// Rule is nil in a style attribute.
	Rule *Rule
	Uses []Use
}

// Global reports whether the declaration holds for the whole page.
func (v *Variable) Global() bool { return v.Rule != nil && v.Rule.Global }

// Use is one var() call.
type Use struct {
	Name string
	// Span is the name, and Call runs from "var(" to its parenthesis.
	Span, Call  text.Span
	HasFallback bool
}

// Understood reports whether every problem has a remedy, so that the declarations are what the author means.
func (s *Sheet) Understood() bool {
	return !slices.ContainsFunc(s.Problems, func(p text.Problem) bool { return p.Remedy == "" })
}

const maxProblems = 250

type token struct {
	kind lexer.TokenType
	span text.Span
}

type reader struct {
	*Sheet
	rule      *Rule
	depth     int
	statement []token // since the last ; { or }, without white space and comments
}

// Read adds a style sheet, or the declarations of a style attribute, that lies in the sheet's file.
func (s *Sheet) Read(span text.Span) {
	r := reader{Sheet: s}
	tokens := lexer.NewLexer(parse.NewInputString(s.File.Slice(span)))
	brackets := 0 // open in the current statement
	for at := span.Start; !s.TooDeep; {
		kind, data := tokens.Next()
		t := token{kind, text.Span{Start: at, End: at + len(data)}}
		at = t.span.End
		switch {
		case kind == lexer.ErrorToken:
			r.finish(span.End)
			return
		case kind == lexer.WhitespaceToken:
		case kind == lexer.CommentToken:
			if len(data) < 4 || !strings.HasSuffix(s.File.Slice(t.span), "*/") {
				r.fail(text.Span{Start: t.span.Start, End: t.span.Start + 2}, "this comment is never closed, so it swallows the rest")
			}
		case kind == lexer.SemicolonToken:
			r.declare(t.span.End)
			brackets = 0
		case kind == lexer.LeftBraceToken && !r.inVariable():
			r.open(t)
		case kind == lexer.RightBraceToken && brackets == 0:
			r.close(t)
		case kind == lexer.LeftBraceToken:
			brackets, r.statement = brackets+1, append(r.statement, t)
		case kind == lexer.RightBraceToken:
			brackets, r.statement = brackets-1, append(r.statement, t)
		default:
			r.statement = append(r.statement, t)
		}
	}
}

func (r *reader) fail(span text.Span, message string) *text.Problem {
	// Past what is ever shown, each problem replaces the last.
	r.Problems = append(r.Problems[:min(len(r.Problems), maxProblems)], text.Problem{Span: span, Message: message})
	return &r.Problems[len(r.Problems)-1]
}

func (r *reader) mend(span text.Span, message, remedy string, edit text.Edit) {
	problem := r.fail(span, message)
	problem.Remedy, problem.Edits = remedy, []text.Edit{edit}
}

func (r *reader) startsVariable(tokens []token) bool {
	return len(tokens) >= 2 && tokens[0].kind == lexer.CustomPropertyNameToken && tokens[1].kind == lexer.ColonToken
}

func (r *reader) inVariable() bool { return r.startsVariable(r.statement) }

func (r *reader) open(brace token) {
	rule := &Rule{Head: text.At(brace.span.Start), Body: text.At(brace.span.End), Parent: r.rule}
	if head := r.takeStatement(); len(head) > 0 {
		rule.Head = text.Span{Start: head[0].span.Start, End: head[len(head)-1].span.End}
	}
	rule.Selector = StripComments(r.File.Slice(rule.Head))
	if matches, always := matchesRoot(rule.Selector); matches {
		rule.Global = always && unconditional(rule.Parent)
		r.Roots = append(r.Roots, rule)
	}
	r.rule, r.depth = rule, r.depth+1
	r.TooDeep = r.depth > tree.MaxDepth
}

func matchesRoot(selectors string) (matches, always bool) {
	for selector := range strings.SplitSeq(strings.ToLower(selectors), ",") {
		switch selector = strings.TrimSpace(selector); selector {
		case ":root", "html", "html:root", ":root:root", ":where(:root)", ":where(html)":
			return true, true
		}
		matches = matches || strings.Contains(selector, ":root")
	}
	return matches, false
}

func unconditional(rule *Rule) bool {
	for ; rule != nil; rule = rule.Parent {
		if head := strings.ToLower(text.Squeeze(rule.Selector)); !strings.HasPrefix(head, "@layer") && head != "@media all" && head != "@media screen" {
			return false
		}
	}
	return true
}

func (r *reader) close(brace token) {
	r.declare(0)
	if r.rule != nil {
		r.rule.Body.End = brace.span.Start
		r.rule, r.depth = r.rule.Parent, r.depth-1
	}
}

func (r *reader) finish(end int) {
	r.declare(0)
	if r.rule != nil && len(r.Problems) == 0 {
		r.mend(text.Span{Start: r.rule.Body.Start - 1, End: r.rule.Body.Start}, "this { is never closed", "Close the block", r.File.Insert(end, "}\n"))
		r.Problems[0].Guess = true
	}
	for ; r.rule != nil; r.rule = r.rule.Parent {
		r.rule.Body.End = end
	}
}

// declare ends a statement. Where a slip has joined two declarations, it reports
// the slip and takes them apart, so that one mistake does not look like a missing token.
func (r *reader) declare(semicolonEnd int) {
	tokens := r.takeStatement()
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
				r.File.Replace(comment, "/* "+strings.ReplaceAll(text.Trim(r.File.Slice(comment)[2:]), "*/", "* /")+" */"))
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
		if tokens[0].kind == lexer.CustomPropertyNameToken && r.rule != nil && len(tokens) > 1 {
			r.colonless(tokens[0].span)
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
	v.Value = text.Squeeze(StripComments(r.File.Slice(v.ValueSpan)))
	r.Variables = append(r.Variables, v)
}

func (r *reader) colonless(name text.Span) {
	if i := strings.Index(r.File.Slice(name), "："); i >= 0 {
		mark := text.Span{Start: name.Start + i, End: name.Start + i + len("：")}
		r.mend(mark, `the full-width "：" is not a colon, so this declares nothing`, `Replace with ":"`, r.File.Replace(mark, ":"))
		return
	}
	r.fail(name, "a colon must follow this name, or it declares nothing")
}

func (r *reader) findUses(tokens []token) {
	var open []int // for each open parenthesis, its index in Uses, or -1
	for i, t := range tokens {
		switch t.kind {
		case lexer.FunctionToken, lexer.LeftParenthesisToken:
			use := -1
			if i+1 < len(tokens) && tokens[i+1].kind == lexer.CustomPropertyNameToken && strings.EqualFold(r.File.Slice(t.span), "var(") {
				use = len(r.Uses)
				name := tokens[i+1].span
				r.Uses = append(r.Uses, Use{r.File.Slice(name), name, text.Span{Start: t.span.Start, End: name.End}, i+2 < len(tokens) && tokens[i+2].kind == lexer.CommaToken})
			}
			open = append(open, use)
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

// StripComments deletes each /* up to the nearest */, even inside a string, as the host's readers do.
func StripComments(source string) string {
	if !strings.Contains(source, "/*") {
		return source
	}
	var out strings.Builder
	out.Grow(len(source))
	for {
		before, comment, _ := strings.Cut(source, "/*")
		_, after, closed := strings.Cut(comment, "*/")
		if !closed {
			return out.String() + source
		}
		out.WriteString(before)
		source = after
	}
}
