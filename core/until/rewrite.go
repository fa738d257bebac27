package until

import (
	"cmp"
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
// says that it had to assume what a comma, a missing operator or a misspelt word meant.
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
	for r.take("||") || r.assumeJoin() {
		branches = append(branches, r.conjunction()...)
	}
	return branches
}

// assumeJoin takes a signal that directly follows a comparison for the start of another branch.
func (r *rewriter) assumeJoin() bool {
	lacksJoin := len(r.tokens) > 0 && r.tokens[0].Kind == Name
	r.guessed = r.guessed || lacksJoin
	return lacksJoin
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

// overlongOperators are those that the host reads as a right one, followed by a value that starts with "=".
var overlongOperators = map[string]string{">==": ">=", "<==": "<="}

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
	spelling := cmp.Or(overlongOperators[operator.Text], operator.canonical())
	if left.Kind == Literal {
		left, right, spelling = right, left, mirrored.Replace(spelling)
	}
	name := r.signal(left)
	value := r.spellValue(vocab.FindSignal(name), right.Text)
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

func (r *rewriter) spellValue(signal *vocab.Signal, written string) string {
	written = strings.ToLower(written)
	if signal == nil || !signal.Boolean {
		return written
	}
	if written == "1" || written == "0" {
		return strconv.FormatBool(written == "1")
	}
	if near, found := english.Nearest(written, []string{"true", "false"}); found {
		r.guessed = true
		return near
	}
	return written
}

func (r *rewriter) signal(token Token) string {
	if near, found := nearestSignal(token.Text); found && vocab.FindSignal(token.Text) == nil {
		r.guessed = r.guessed || !english.SameWord(near, token.Text)
		return near
	}
	return token.Text
}
