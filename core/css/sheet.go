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
		if head := strings.ToLower(js.Squeeze(rule.Selector)); !strings.HasPrefix(head, "@layer") && head != "@media all" && head != "@media screen" {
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
