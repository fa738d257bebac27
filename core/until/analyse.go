package until

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Terms lists every comparison.
func (e *Expression) Terms() []Term {
	var terms []Term
	for _, branch := range e.Branches {
		terms = append(terms, branch.Terms...)
	}
	return terms
}

// Valueless finds the first comparison that has nothing on its right, which the host reads as 0.
func (e *Expression) Valueless() (Term, bool) {
	for _, term := range e.Terms() {
		if term.ValueSpan.Len() == 0 {
			return term, true
		}
	}
	return Term{}, false
}

// Kept spells the expression without what the host drops.
func (e *Expression) Kept() string {
	var branches []string
	for _, branch := range e.Branches {
		var terms []string
		for _, term := range branch.Terms {
			terms = append(terms, e.slice(term.All))
		}
		branches = append(branches, strings.Join(terms, " && "))
	}
	return strings.Join(branches, " || ")
}

func (t Term) holds(value float64) bool {
	switch t.Operator {
	case "==":
		return value == t.Value
	case "!=":
		return value != t.Value
	case ">=":
		return value >= t.Value
	case "<=":
		return value <= t.Value
	case ">":
		return value > t.Value
	}
	return value < t.Value
}

// world gives signals their values. A test of a signal that has none is false.
type world map[*vocab.Signal]float64

func (e *Expression) holds(w world) bool {
	return slices.ContainsFunc(e.Branches, func(b Branch) bool { return b.holds(w) })
}

func (b Branch) holds(w world) bool {
	for _, t := range b.Terms {
		if value, known := w[t.Signal]; !known || !t.holds(value) {
			return false
		}
	}
	return true
}

// samples lists values of a signal that, between them, give every outcome of the terms.
func samples(signal *vocab.Signal, terms []Term) []float64 {
	if signal.Boolean {
		return []float64{0, 1}
	}
	var values []float64
	if signal.Name == vocab.Iterations {
		for pass := signal.Min; pass <= signal.Max; pass++ {
			values = append(values, pass)
		}
		return values
	}
	values = []float64{signal.Min, signal.Max}
	for _, t := range terms {
		if t.Signal == signal && signal.Min < t.Value && t.Value < signal.Max {
			values = append(values, t.Value)
		}
	}
	slices.Sort(values)
	values = slices.Compact(values)
	for i := range len(values) - 1 {
		values = append(values, (values[i]+values[i+1])/2)
	}
	return values
}

// maxTerms bounds the analysis, whose cost grows faster than the expression.
const maxTerms = 64

// DeadBranch is a branch that can never hold.
type DeadBranch struct {
	// Span is the tests that no value passes.
	Span   text.Span
	Reason string
}

// DeadBranches lists the branches that can never hold.
func (e *Expression) DeadBranches() []DeadBranch {
	var dead []DeadBranch
	for _, branch := range e.Branches {
		signal, span, alone := branch.Impossible()
		if signal == nil {
			continue
		}
		reason := `the comparisons of "` + signal.Name + `" contradict each other`
		if alone {
			reason = describeRange(signal)
		}
		dead = append(dead, DeadBranch{span, reason})
	}
	return dead
}

// Impossible finds the signal whose tests no value passes, if there is one, and
// the span of those tests. Alone says that a single test is to blame.
func (b Branch) Impossible() (signal *vocab.Signal, span text.Span, alone bool) {
	if len(b.Terms) > maxTerms {
		return nil, span, false
	}
	for _, t := range b.Terms {
		if !canPass(t.Signal, []Term{t}) {
			return t.Signal, t.All, true
		}
	}
	for _, t := range b.Terms {
		if !canPass(t.Signal, b.Terms) {
			return t.Signal, b.Span, false
		}
	}
	return nil, span, false
}

// canPass reports whether some value of a signal passes all of its tests among the terms.
func canPass(signal *vocab.Signal, terms []Term) bool {
	if signal == nil {
		return true // a name that is no signal is a finding of its own
	}
	for _, value := range samples(signal, terms) {
		fails := func(t Term) bool { return t.Signal == signal && !t.holds(value) }
		if !slices.ContainsFunc(terms, fails) {
			return true
		}
	}
	return false
}

func describeRange(signal *vocab.Signal) string {
	if signal.Name == vocab.Iterations {
		return fmt.Sprintf("%q is a whole number from %s", signal.Name, signal.Range())
	}
	return fmt.Sprintf("%q is a number from %s", signal.Name, signal.Range())
}

// HoldsAtOnce reports whether the expression is true after the first pass, whatever the other signals are.
func (e *Expression) HoldsAtOnce() bool {
	terms := e.Terms()
	firstPass := world{vocab.FindSignal(vocab.Iterations): 1}
	return len(terms) <= maxTerms && e.holdsWhatever(firstPass, terms)
}

// holdsWhatever reports whether the expression holds for all values of the terms' signals that the world leaves open.
func (e *Expression) holdsWhatever(w world, terms []Term) bool {
	if len(terms) == 0 {
		return e.holds(w)
	}
	signal := terms[0].Signal
	if _, isSet := w[signal]; isSet || signal == nil || signal.Unset {
		return e.holdsWhatever(w, terms[1:])
	}
	defer delete(w, signal)
	for _, value := range samples(signal, terms) {
		w[signal] = value
		if !e.holdsWhatever(w, terms[1:]) {
			return false
		}
	}
	return true
}

// Outlook says how often a repeating stage runs in today's host, where only iterations varies.
func (e *Expression) Outlook() string {
	if e.Fault != nil {
		return "the condition cannot be parsed, so the pipeline aborts here"
	}
	w := world{}
	for i, signal := range vocab.Signals {
		if signal.Constant != "" {
			w[&vocab.Signals[i]] = Parse(signal.Name + "==" + signal.Constant).Terms()[0].Value
		}
	}
	for pass := 1; pass <= vocab.IterationCap; pass++ {
		w[vocab.FindSignal(vocab.Iterations)] = float64(pass)
		if e.holds(w) {
			return fmt.Sprintf("a real run stops after pass %d", pass)
		}
	}
	return fmt.Sprintf("a real run continues to the limit of %d passes", vocab.IterationCap)
}

// Words reads the expression aloud.
func (e *Expression) Words() string {
	var branches []string
	for _, branch := range e.Branches {
		var terms []string
		for _, t := range branch.Terms {
			operator, _ := vocab.Find(vocab.Operators, t.Operator)
			switch {
			case t.Signal == nil:
				terms = append(terms, e.slice(t.SignalSpan)+" has a value, which it never does")
			case t.Signal.Boolean && t.holds(1):
				terms = append(terms, t.Signal.Subject)
			case t.Signal.Boolean:
				terms = append(terms, t.Signal.Fails)
			default:
				terms = append(terms, fmt.Sprintf("%s %s %s", t.Signal.Subject, operator.Doc, js.FormatNumber(t.Value)))
			}
		}
		branches = append(branches, strings.Join(terms, " and "))
	}
	return strings.Join(branches, ", or ")
}
