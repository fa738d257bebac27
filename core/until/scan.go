package until

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// TokenKind is the role of a token.
type TokenKind uint8

// The kinds of token.
const (
	Name TokenKind = iota
	Literal
	Comparison
	Join
	Other
)

// Token is a word or mark as a person would read it. The host has no tokens;
// these serve explanations, repairs, completion and colouring.
type Token struct {
	Kind TokenKind
	Text string
	Span text.Span
}

// spellings maps what people write to the operator that the host knows.
var spellings = map[string]string{
	"and": "&&", "&": "&&", "&&&": "&&", "or": "||", "|": "||", "|||": "||", ",": "||", "，": "||",
	"=": "==", "===": "==", "!==": "!=", "<>": "!=", "≠": "!=",
	"=>": ">=", "≥": ">=", "> =": ">=", "=<": "<=", "≤": "<=", "< =": "<=",
}

// canonical is the token in the host's spelling.
func (t Token) canonical() string {
	if spelling, found := spellings[strings.ToLower(t.Text)]; found {
		return spelling
	}
	return t.Text
}

const maxTokens = 1000

// Scan splits the start of any text into tokens.
func Scan(source string) []Token {
	var tokens []Token
	for at := js.SkipSpace(source, 0); at < len(source) && len(tokens) < maxTokens; at = js.SkipSpace(source, at) {
		token := Token{Kind: Other, Text: nextToken(source[at:])}
		token.Span = text.Span{Start: at, End: at + len(token.Text)}
		at = token.Span.End
		_, isNumber := js.Number(token.Text)
		first, _ := utf8.DecodeRuneInString(token.Text)
		switch spelling := token.canonical(); {
		case spelling == "&&" || spelling == "||":
			token.Kind = Join
		case spelling != "!" && strings.ContainsAny(spelling, "=<>"):
			token.Kind = Comparison
		case isNumber || strings.EqualFold(spelling, "true") || strings.EqualFold(spelling, "false"):
			token.Kind = Literal
		case inWord(first):
			token.Kind = Name
		}
		tokens = append(tokens, token)
	}
	return tokens
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("._+-", r)
}

func nextToken(s string) string {
	run := func(belongs func(rune) bool) string { return s[:len(s)-len(strings.TrimLeftFunc(s, belongs))] }
	first, size := utf8.DecodeRuneInString(s)
	switch {
	case strings.HasPrefix(s, "> =") || strings.HasPrefix(s, "< ="):
		return s[:3]
	case inWord(first):
		return run(inWord)
	case first == '&' || first == '|':
		return run(func(r rune) bool { return r == first })
	case strings.ContainsRune("=<>!", first):
		return run(func(r rune) bool { return strings.ContainsRune("=<>!", r) })
	}
	return s[:size]
}
