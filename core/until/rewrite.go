package until

import (
	"slices"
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

func (r *rewriter) take(spelling string) bool {
	if len(r.tokens) == 0 || !strings.EqualFold(r.tokens[0].canonical(), spelling) {
		return false
	}
	r.guessed = strings.ContainsAny(r.next().Text, ",，") || r.guessed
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
	negated := r.take("!") || r.take("not")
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
	quoted := r.take("'") || r.take(`"`) || r.take("(")
	right := r.next()
	r.failed = r.failed || negated || right.Text == "" || quoted && !r.take("'") && !r.take(`"`) && !r.take(")")
	if len(r.tokens) > 1 && r.tokens[0].Text == "," && r.tokens[0].Span.Start == right.Span.End && r.tokens[1].Kind == Literal && r.take("||") {
		right.Text += "." + r.next().Text // a decimal comma
	}
	spelling := operator.canonical()
	if left.Kind == Literal {
		left, right, spelling = right, left, mirrored.Replace(spelling)
	}
	name, value := r.signal(left), strings.ToLower(right.Text)
	if signal := vocab.FindSignal(name); signal != nil && signal.Boolean && (value == "1" || value == "0") {
		value = map[string]string{"1": "true", "0": "false"}[value]
	}
	if operator.Span.Start > 0 && r.source[operator.Span.Start-1] != ' ' {
		return name + spelling + value // the author writes comparisons tight
	}
	return name + " " + spelling + " " + value
}

func (r *rewriter) signal(token Token) string {
	if near, found := english.Nearest(token.Text, signalNames()); found && vocab.FindSignal(token.Text) == nil {
		r.guessed = r.guessed || !english.SameWord(near, token.Text)
		return near
	}
	return token.Text
}
