package until

import (
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/vocab"
)

// maxRewrite bounds the tokens read and the branches that grouping may multiply into.
const maxRewrite = 64

// Rewrite reads an expression as a person would, with grouping, bare booleans
// and other spellings, and writes its equivalent in the host's grammar. Guessed
// says that it had to assume what a comma or a misspelt signal meant.
func Rewrite(source string) (rewritten string, guessed, ok bool) {
	r := rewriter{source: source, tokens: Scan(source)}
	if len(r.tokens) > maxRewrite {
		return "", false, false
	}
	var branches []string
	for _, terms := range r.alternatives() {
		branches = append(branches, strings.Join(terms, " && "))
	}
	rewritten = strings.Join(branches, " || ")
	return rewritten, r.guessed, !r.failed && len(r.tokens) == 0 && Parse(rewritten).Fault == nil
}

type rewriter struct {
	source          string
	tokens          []Token
	guessed, failed bool
}

func (r *rewriter) next() Token {
	if len(r.tokens) == 0 {
		return Token{Kind: Other}
	}
	token := r.tokens[0]
	r.tokens = r.tokens[1:]
	return token
}

// take moves past the next token if it is one of those wanted.
func (r *rewriter) take(wanted ...string) bool {
	if len(r.tokens) == 0 || !slices.Contains(wanted, strings.ToLower(r.tokens[0].canonical())) {
		return false
	}
	if taken := r.next(); strings.ContainsAny(taken.Text, ",，") {
		r.guessed = true // a comma could as well mean "and"
	}
	return true
}

func (r *rewriter) alternatives() [][]string {
	branches := r.conjunction()
	for r.take("||") {
		branches = append(branches, r.conjunction()...)
	}
	return branches
}

// conjunction distributes && over any grouped ||.
func (r *rewriter) conjunction() [][]string {
	branches := r.operand()
	for r.take("&&") && !r.failed {
		var product [][]string
		for _, right := range r.operand() {
			for _, left := range branches {
				product = append(product, slices.Concat(left, right))
			}
		}
		branches = product
		r.failed = r.failed || len(product) > maxRewrite
	}
	return branches
}

func (r *rewriter) operand() [][]string {
	if r.take("(") {
		branches := r.alternatives()
		if !r.take(")") {
			r.guessed = true
		}
		return branches
	}
	negated := r.take("!", "not")
	return [][]string{{r.comparison(negated)}}
}

var mirrored = strings.NewReplacer("<", ">", ">", "<")

func (r *rewriter) comparison(negated bool) string {
	left := r.next()
	if len(r.tokens) == 0 || r.tokens[0].Kind != Comparison {
		if negated {
			return r.signal(left) + " == false"
		}
		return r.signal(left) + " == true"
	}
	operator := r.next()
	right := r.value()
	if negated {
		r.failed = true
	}
	spelling := operator.canonical()
	if left.Kind == Literal {
		left, right, spelling = right, left, mirrored.Replace(spelling)
	}
	name := r.signal(left)
	value := spellValue(vocab.FindSignal(name), right.Text)
	if operator.Span.Start > 0 && r.source[operator.Span.Start-1] != ' ' {
		return name + spelling + value // the author writes comparisons tight
	}
	return name + " " + spelling + " " + value
}

// value reads the right side of a comparison, which may be in quotes or parentheses.
func (r *rewriter) value() Token {
	opened := r.take("'", `"`, "(")
	value := r.next()
	closed := opened && r.take("'", `"`, ")")
	if value.Text == "" || opened != closed {
		r.failed = true
	}
	if r.atDecimalComma(value) {
		r.next()
		value.Text += "." + r.next().Text
		r.guessed = true
	}
	return value
}

func (r *rewriter) atDecimalComma(whole Token) bool {
	if len(r.tokens) < 2 {
		return false
	}
	comma, fraction := r.tokens[0], r.tokens[1]
	return comma.Text == "," && comma.Span.Start == whole.Span.End && fraction.Kind == Literal
}

func spellValue(signal *vocab.Signal, written string) string {
	if signal != nil && signal.Boolean && (written == "1" || written == "0") {
		return strconv.FormatBool(written == "1")
	}
	return strings.ToLower(written)
}

func (r *rewriter) signal(token Token) string {
	if near, found := english.Nearest(token.Text, signalNames()); found && vocab.FindSignal(token.Text) == nil {
		r.guessed = r.guessed || !english.SameWord(near, token.Text)
		return near
	}
	return token.Text
}
