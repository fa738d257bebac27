// Package until parses and analyses the expression that ends a repeating stage,
// with Open Design's exact grammar. Spans are offsets in the decoded string; it
// knows nothing of JSON.
package until

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Expression holds when every term of some branch holds.
type Expression struct {
	Source   string
	Branches []Branch
	// Dropped is each || or && beside which the host found nothing, and silently dropped it.
	Dropped []text.Span
	// Fault is why the host refuses the expression.
	Fault *Fault
}

// Branch is the terms joined by &&.
type Branch struct {
	Span  text.Span
	Terms []Term
}

// Term is one comparison.
type Term struct {
	// Signal is nil for a name that parses only by accident.
	Signal                     *vocab.Signal
	Operator                   string
	Value                      float64 // 1 and 0 for true and false
	SignalSpan, ValueSpan, All text.Span
}

// Fault is the token that the host cannot parse, and why.
type Fault struct {
	Span    text.Span
	Message string
}

// Parse mirrors parseUntil.
func Parse(source string) *Expression {
	e := &Expression{Source: source}
	whole := text.TrimSpan(source, text.Span{End: len(source)})
	pieces := e.split(whole, "||")
	if len(pieces) == 0 {
		e.fail(text.Span{End: len(source)}, "the condition has no comparison")
	}
	for _, piece := range pieces {
		branch, terms := Branch{Span: piece}, e.split(piece, "&&")
		if len(terms) == 0 {
			e.fail(piece, `"&&" needs a comparison on each side`)
		}
		for _, term := range terms {
			branch.Terms = append(branch.Terms, e.term(e.unwrap(term)))
		}
		e.Branches = append(e.Branches, branch)
	}
	return e
}

func (e *Expression) slice(span text.Span) string { return e.Source[span.Start:span.End] }

func (e *Expression) fail(span text.Span, format string, args ...any) {
	if e.Fault == nil {
		e.Fault = &Fault{span, fmt.Sprintf(format, args...)}
	}
}

func depthChange(c byte) int {
	switch c {
	case '(':
		return 1
	case ')':
		return -1
	}
	return 0
}

// split cuts a span at each separator outside parentheses, and notes those beside which there is nothing.
func (e *Expression) split(span text.Span, separator string) []text.Span {
	var pieces []text.Span
	take := func(piece, beside text.Span) {
		piece = text.TrimSpan(e.Source, piece)
		if piece.Len() > 0 {
			pieces = append(pieces, piece)
		} else if beside.Len() > 0 {
			e.Dropped = append(e.Dropped, beside)
		}
	}
	last, depth := text.At(span.Start), 0 // the latest separator
	for i := span.Start; i < span.End; i++ {
		depth += depthChange(e.Source[i])
		if depth == 0 && i >= last.End && strings.HasPrefix(e.Source[i:span.End], separator) {
			next := text.Span{Start: i, End: i + len(separator)}
			take(text.Span{Start: last.End, End: i}, next)
			last = next
		}
	}
	take(text.Span{Start: last.End, End: span.End}, last)
	return pieces
}

// maxParentheses bounds the work on a pathological string, which is then refused.
const maxParentheses = 100

// unwrap takes off the parentheses that wrap a whole term.
func (e *Expression) unwrap(span text.Span) text.Span {
	for range maxParentheses {
		if !isWrapped(e.slice(span)) {
			break
		}
		inner := text.TrimSpan(e.Source, text.Span{Start: span.Start + 1, End: span.End - 1})
		if inner.Len() == 0 {
			break
		}
		span = inner
	}
	return span
}

// isWrapped reports whether the parenthesis that starts a term is still open at the one that ends it.
func isWrapped(term string) bool {
	if !strings.HasPrefix(term, "(") || !strings.HasSuffix(term, ")") {
		return false
	}
	depth := 0
	for i := range len(term) - 1 {
		depth += depthChange(term[i])
		if depth == 0 {
			return false
		}
	}
	return true
}

func findOperator(term string) (at int, operator string) {
	for i := range len(term) {
		for _, each := range vocab.Operators {
			if strings.HasPrefix(term[i:], each.Name) {
				return i, each.Name
			}
		}
	}
	return len(term), ""
}

func (e *Expression) term(span text.Span) Term {
	at, operator := findOperator(e.slice(span))
	operatorSpan := text.Span{Start: at, End: at + len(operator)}.Shift(span.Start)
	t := Term{
		Operator:   operator,
		SignalSpan: text.TrimSpan(e.Source, text.Span{Start: span.Start, End: operatorSpan.Start}),
		ValueSpan:  text.TrimSpan(e.Source, text.Span{Start: operatorSpan.End, End: span.End}),
		All:        span,
	}
	name, value := e.slice(t.SignalSpan), e.slice(t.ValueSpan)
	t.Signal = vocab.FindSignal(name)
	valid := false
	switch {
	case t.Signal != nil && t.Signal.Boolean:
		if value == "true" {
			t.Value = 1
		}
		valid = isBoolean(value) && (operator == "==" || operator == "!=")
	case operator != "" && (t.Signal != nil || slices.Contains(vocab.AccidentalSignals, name)):
		t.Value, valid = js.Number(value)
	}
	if !valid && e.Fault == nil {
		e.explain(t, operatorSpan)
	}
	return t
}

func isBoolean(value string) bool { return value == "true" || value == "false" }
