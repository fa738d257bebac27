// Package until parses and analyses the expression that ends a repeating stage,
// with Open Design's exact grammar. Spans are offsets in the decoded string; it
// knows nothing of JSON.
package until

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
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
		e.fail(text.Span{End: len(source)}, "it holds no comparison")
	}
	for _, piece := range pieces {
		branch, terms := Branch{Span: piece}, e.split(piece, "&&")
		if len(terms) == 0 {
			e.fail(piece, "&& needs a comparison on each side")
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

func (e *Expression) split(span text.Span, separator string) []text.Span {
	var pieces []text.Span
	start, depth := span.Start, 0
	take := func(end int, beside text.Span) {
		if piece := text.TrimSpan(e.Source, text.Span{Start: start, End: end}); piece.Len() > 0 {
			pieces = append(pieces, piece)
		} else if beside.Start >= span.Start {
			e.Dropped = append(e.Dropped, beside)
		}
	}
	for i := span.Start; i < span.End; i++ {
		if depth += depthChange(e.Source[i]); depth == 0 && strings.HasPrefix(e.Source[i:span.End], separator) {
			take(i, text.Span{Start: i, End: i + 2})
			start, i = i+2, i+1
		}
	}
	take(span.End, text.Span{Start: start - 2, End: start})
	return pieces
}

// maxParentheses bounds the work on a pathological string, which is then refused.
const maxParentheses = 100

func (e *Expression) unwrap(span text.Span) text.Span {
	for range maxParentheses {
		term, depth := e.slice(span), 0
		if !strings.HasPrefix(term, "(") || !strings.HasSuffix(term, ")") {
			break
		}
		for i := range len(term) - 1 {
			if depth += depthChange(term[i]); depth == 0 {
				return span
			}
		}
		if inner := text.TrimSpan(e.Source, text.Span{Start: span.Start + 1, End: span.End - 1}); inner.Len() > 0 {
			span = inner
		} else {
			break
		}
	}
	return span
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
	t := Term{Operator: operator, All: span,
		SignalSpan: text.TrimSpan(e.Source, text.Span{Start: span.Start, End: span.Start + at}),
		ValueSpan:  text.TrimSpan(e.Source, text.Span{Start: span.Start + at + len(operator), End: span.End})}
	name, value := e.slice(t.SignalSpan), e.slice(t.ValueSpan)
	t.Signal = vocab.FindSignal(name)
	valid := operator != "" && (t.Signal != nil || slices.Contains(vocab.AccidentalSignals, name))
	if t.Signal != nil && t.Signal.Boolean {
		if value == "true" {
			t.Value = 1
		}
		valid = (value == "true" || value == "false") && (operator == "==" || operator == "!=")
	} else if valid {
		t.Value, valid = js.Number(value)
	}
	if !valid && e.Fault == nil {
		e.explain(t, text.Span{Start: span.Start + at, End: span.Start + at + len(operator)})
	}
	return t
}

// explain finds the token to blame in a term that the host refuses.
func (e *Expression) explain(t Term, operator text.Span) {
	name, value := e.slice(t.SignalSpan), e.slice(t.ValueSpan)
	tokens := Scan(e.slice(t.All))
	for i, token := range tokens {
		span := token.Span.Shift(t.All.Start)
		switch spelling, isSlip := spellings[strings.ToLower(token.Text)]; {
		case token.Kind == Join && !isSlip && strings.Count(e.Source, "(") == strings.Count(e.Source, ")"):
			e.fail(span, "parentheses cannot group; they may only wrap one comparison, and && already binds tighter than ||")
		case token.Text == "," && i > 0 && i+1 < len(tokens) && tokens[i-1].Kind == Literal && tokens[i+1].Kind == Literal:
			e.fail(span, "a number takes a decimal point, not a comma")
		case token.Text == ",":
			e.fail(span, "a comma does not separate conditions; write || or &&")
		case token.Text == "!" || strings.EqualFold(token.Text, "not"):
			e.fail(span, "there is no negation; compare with false")
		case isSlip:
			e.fail(span, "%s is not an operator here; write %s", english.Quote(token.Text), spelling)
		}
	}
	if opens, closes := strings.Count(e.Source, "("), strings.Count(e.Source, ")"); opens != closes {
		at := strings.IndexByte(e.Source, '(')
		if closes > opens {
			at = strings.LastIndexByte(e.Source, ')')
		}
		e.fail(text.Span{Start: at, End: at + 1}, "this parenthesis has no partner")
	}
	switch {
	case t.Signal == nil && len(tokens) > 2 && tokens[0].Kind == Literal && vocab.FindSignal(tokens[2].Text) != nil:
		e.fail(t.All, "each comparison is a signal, an operator and a value, in that order")
	case name == "" || name == "()":
		e.fail(t.All, "a signal is missing")
	case t.Signal == nil && (t.Operator == "" || !slices.Contains(vocab.AccidentalSignals, name)):
		e.fail(t.SignalSpan, "%s is not a signal; %s", english.Quote(name), signalAdvice(name))
	case t.Operator == "" && t.Signal.Boolean:
		e.fail(t.SignalSpan, "a signal cannot stand alone; write %s == true", name)
	case t.Operator == "":
		e.fail(t.SignalSpan, "a signal cannot stand alone; compare it with a number, as in %s >= 3", name)
	case t.Signal != nil && t.Signal.Boolean && (value == "true" || value == "false"):
		e.fail(operator, "%s is true or false, so only == and != apply", name)
	case t.Signal != nil && t.Signal.Boolean && value == "":
		e.fail(operator, "true or false must follow")
	case t.Signal != nil && t.Signal.Boolean:
		e.fail(t.ValueSpan, "%s compares with exactly true or false, in lower case and with no quotes", name)
	default:
		e.fail(t.ValueSpan, "%s is not a number", english.Quote(value))
	}
}

func signalNames() []string {
	var names []string
	for _, signal := range vocab.Signals {
		names = append(names, signal.Name)
	}
	return names
}

func signalAdvice(name string) string {
	if near, found := english.Nearest(name, signalNames()); found {
		return "did you mean " + near + "?"
	}
	return "use " + english.List(signalNames(), "or")
}
