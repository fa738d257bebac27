// Package css reads style sheets as a browser does, keeping only what concerns
// custom properties, and evaluates their values. It knows no token schema.
package css

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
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
	// KeepStatements asks Read to fill Statements, which only the importer of themes needs.
	KeepStatements bool
	Statements     []Statement
}

// Statement is an ordinary declaration, or an at-rule without a block, such as @import.
type Statement struct {
	// Span leaves out the semicolon.
	Span text.Span
	Rule *Rule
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
	// FallbackOf is the variable in whose fallback the call stands, if any.
	FallbackOf string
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
	end       int // of the text that is read
	rule      *Rule
	depth     int
	statement []token // since the last ; { or }, without white space and comments
	braces    int     // open in the value of the current statement
}

// Read adds a style sheet, or the declarations of a style attribute, that lies in the sheet's file.
func (s *Sheet) Read(span text.Span) {
	r := reader{Sheet: s, end: span.End}
	tokens := lexer.NewLexer(parse.NewInputString(withTrueSpaces(s.File.Slice(span))))
	for at := span.Start; !s.TooDeep; {
		kind, data := tokens.Next()
		if kind == lexer.ErrorToken {
			r.finish()
			return
		}
		r.take(token{kind, text.Span{Start: at, End: at + len(data)}})
		at += len(data)
	}
}

func (r *reader) take(t token) {
	switch {
	case t.kind == lexer.WhitespaceToken:
		r.checkGap(t.span)
	case t.kind == lexer.CommentToken:
		r.checkComment(t.span)
	case t.kind == lexer.SemicolonToken:
		r.declare(t.span.End)
		r.braces = 0
	case t.kind == lexer.LeftBraceToken && !startsVariable(r.statement):
		r.open(t)
	case t.kind == lexer.RightBraceToken && r.braces == 0:
		r.close(t)
	default:
		r.statement = append(r.statement, t)
		switch t.kind {
		case lexer.LeftBraceToken:
			r.braces++
		case lexer.RightBraceToken:
			r.braces--
		}
	}
}

func (r *reader) checkComment(comment text.Span) {
	opening := text.Span{Start: comment.Start, End: comment.Start + len("/*")}
	if !strings.HasSuffix(r.File.Text[opening.End:comment.End], "*/") {
		r.fail(opening, "this comment is never closed, so it swallows the rest")
	}
}

func (r *reader) fail(span text.Span, message string) *text.Problem {
	// Past what is ever shown, each problem replaces the last.
	r.Problems = r.Problems[:min(len(r.Problems), maxProblems)]
	r.Problems = append(r.Problems, text.Problem{Span: span, Message: message})
	return &r.Problems[len(r.Problems)-1]
}

func (r *reader) mend(span text.Span, message, remedy string, edit text.Edit) {
	problem := r.fail(span, message)
	problem.Remedy, problem.Edits = remedy, []text.Edit{edit}
}

func startsVariable(tokens []token) bool {
	return len(tokens) >= 2 && tokens[0].kind == lexer.CustomPropertyNameToken && tokens[1].kind == lexer.ColonToken
}

func (r *reader) open(brace token) {
	rule := &Rule{Head: text.At(brace.span.Start), Body: text.At(brace.span.End), Parent: r.rule}
	if head := r.takeStatement(); len(head) > 0 {
		rule.Head = spanOf(head)
	}
	rule.Selector = StripComments(r.File.Slice(rule.Head))
	if matches, always := matchesRoot(rule.Selector); matches {
		rule.Global = always && unconditional(rule.Parent)
		r.Roots = append(r.Roots, rule)
	}
	r.rule = rule
	r.depth++
	r.TooDeep = r.depth > tree.MaxDepth
}

func matchesRoot(selectors string) (matches, always bool) {
	for selector := range strings.SplitSeq(strings.ToLower(selectors), ",") {
		selector = strings.TrimSpace(selector)
		switch selector {
		case ":root", "html", "html:root", ":root:root", ":where(:root)", ":where(html)":
			return true, true
		}
		matches = matches || strings.Contains(selector, ":root")
	}
	return matches, false
}

func unconditional(rule *Rule) bool {
	for ; rule != nil; rule = rule.Parent {
		head := strings.ToLower(js.Squeeze(rule.Selector))
		if !strings.HasPrefix(head, "@layer") && head != "@media all" && head != "@media screen" {
			return false
		}
	}
	return true
}

func (r *reader) close(brace token) {
	r.declare(0)
	if r.rule != nil {
		r.rule.Body.End = brace.span.Start
		r.rule = r.rule.Parent
		r.depth--
	}
}

func (r *reader) finish() {
	r.declare(0)
	if r.rule != nil && len(r.Problems) == 0 {
		brace := text.Span{Start: r.rule.Body.Start - 1, End: r.rule.Body.Start}
		r.mend(brace, `this "{" is never closed`, "Close the block", r.File.Insert(r.end, "}\n"))
		r.Problems[0].Guess = true
	}
	for ; r.rule != nil; r.rule = r.rule.Parent {
		r.rule.Body.End = r.end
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
