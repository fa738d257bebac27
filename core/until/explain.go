package until

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// explain finds the token to blame in a term that the host refuses. The first fault that is found stands.
func (e *Expression) explain(t Term, operator text.Span) {
	tokens := Scan(e.slice(t.All))
	for i, token := range tokens {
		if fault := e.tokenFault(tokens, i); fault != "" {
			e.fail(token.Span.Shift(t.All.Start), "%s", fault)
		}
	}
	e.explainParentheses()
	isReversed := len(tokens) > 2 && tokens[0].Kind == Literal && vocab.FindSignal(tokens[2].Text) != nil
	if t.Signal == nil && isReversed {
		e.fail(t.All, `each comparison must be a signal, an operator and a value, in that order, as in "iterations `+
			`>= 3"`)
	}
	e.explainSignal(t)
	e.explainValue(t, operator)
}

// tokenFault says what is wrong with a token that has no place in a comparison, or is empty.
func (e *Expression) tokenFault(tokens []Token, i int) string {
	token := tokens[i]
	spelling, isSlip := spellings[strings.ToLower(token.Text)]
	balanced := strings.Count(e.Source, "(") == strings.Count(e.Source, ")")
	inNumber := i > 0 && i+1 < len(tokens) && tokens[i-1].Kind == Literal && tokens[i+1].Kind == Literal
	switch {
	case token.Kind == Join && !isSlip && balanced:
		return `parentheses may wrap only one comparison, and cannot group several; "&&" already binds tighter than ` +
			`"||"`
	case token.Text == "," && inNumber:
		return "a number takes a decimal point, not a comma"
	case token.Text == ",":
		return `a comma does not separate conditions; write "||" or "&&"`
	case token.Text == "!" || strings.EqualFold(token.Text, "not"):
		return `there is no "not" operator; write "== false" after the signal`
	case isSlip:
		return english.Quote(token.Text) + " is not an operator here; write " + english.Quote(spelling)
	}
	return ""
}

func (e *Expression) explainParentheses() {
	opens, closes := strings.Count(e.Source, "("), strings.Count(e.Source, ")")
	if opens == closes {
		return
	}
	at := strings.IndexByte(e.Source, '(')
	if closes > opens {
		at = strings.LastIndexByte(e.Source, ')')
	}
	e.fail(text.Span{Start: at, End: at + 1}, "this parenthesis has no matching one")
}

func (e *Expression) explainSignal(t Term) {
	name := e.slice(t.SignalSpan)
	parsesByAccident := t.Operator != "" && slices.Contains(vocab.AccidentalSignals, name)
	switch {
	case name == "" || name == "()":
		e.fail(t.All, `the comparison must start with a signal, such as "iterations"`)
	case t.Signal == nil && !parsesByAccident:
		e.fail(t.SignalSpan, "%s is not a signal; %s", english.Quote(name), signalAdvice(name))
	case t.Operator == "" && t.Signal.Boolean:
		e.fail(t.SignalSpan, `a signal cannot stand alone; write "%s == true"`, name)
	case t.Operator == "":
		e.fail(t.SignalSpan, `a signal cannot stand alone; compare it with a number, as in "%s >= 3"`, name)
	}
}

func (e *Expression) explainValue(t Term, operator text.Span) {
	name, value := e.slice(t.SignalSpan), e.slice(t.ValueSpan)
	tokens := Scan(value)
	switch {
	case len(tokens) > 1 && tokens[0].Kind == Literal && vocab.FindSignal(tokens[1].Text) != nil:
		e.fail(t.ValueSpan, `another comparison starts at %q; write "||" or "&&" before it`, tokens[1].Text)
	case strings.HasPrefix(value, "=") && overlongOperators[t.Operator+"="] != "":
		e.fail(t.ValueSpan, "%s is not an operator; write %q", english.Quote(t.Operator+"="), t.Operator)
	case t.Signal == nil || !t.Signal.Boolean:
		e.fail(t.ValueSpan, "%s is not a number", english.Quote(value))
	case isBoolean(value):
		e.fail(operator, `%q is true or false, so it can be compared only with "==" or "!="`, name)
	case value == "":
		e.fail(operator, `"true" or "false" must follow the operator`)
	default:
		e.fail(t.ValueSpan, "%q can be compared only with true or false, in lower case and with no quotes", name)
	}
}

func signalNames() []string {
	var names []string
	for _, signal := range vocab.Signals {
		names = append(names, signal.Name)
	}
	return names
}

// nearestSignal also takes one half of a name, as "score" for critique.score, if only one signal has it.
func nearestSignal(word string) (string, bool) {
	if near, found := english.NearestLoosely(word, signalNames()); found {
		return near, true
	}
	having := slices.DeleteFunc(signalNames(), func(name string) bool {
		return !slices.Contains(strings.Split(name, "."), strings.ToLower(word))
	})
	if len(having) != 1 {
		return "", false
	}
	return having[0], true
}

func signalAdvice(name string) string {
	if near, found := nearestSignal(name); found {
		return "did you mean " + english.Quote(near) + "?"
	}
	return "use " + english.List(signalNames(), "or")
}
