package css

import (
	"errors"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"
)

// The two ways in which a value can fail to be evaluated.
var (
	// ErrInvalid is for a value that a browser surely rejects.
	ErrInvalid = errors.New("a browser rejects this value")
	// ErrUnknown is for one that may be valid, but depends on the page or uses a function that is not modelled here.
	ErrUnknown = errors.New("only a browser can work this value out")
)

// part is one component of a value: a token, or a function or parenthesis with the parts inside it.
type part struct {
	kind lexer.TokenType
	// text is in lower case. For a function it is the name alone.
	text  string
	inner []part
	// afterSpace matters to + and -, which need white space on both sides.
	afterSpace bool
}

func (p part) isWord(word string) bool { return p.kind == lexer.IdentToken && p.text == word }

func (p part) isCall(name string) bool { return p.kind == lexer.FunctionToken && p.text == name }

func (p part) isSign(signs string) bool {
	return p.kind == lexer.DelimToken && strings.Contains(signs, p.text)
}

// parseParts takes apart a value that holds no var().
func parseParts(value string) ([]part, error) {
	if len(value) > maxValue {
		return nil, ErrUnknown
	}
	return readParts(lexer.NewLexer(parse.NewInputString(strings.ToLower(value))), lexer.ErrorToken)
}

// parseOne is parseParts for a value that must be a single part.
func parseOne(value string) (part, error) {
	parts, err := parseParts(value)
	if err != nil {
		return part{}, err
	}
	if len(parts) != 1 {
		return part{}, ErrInvalid
	}
	return parts[0], nil
}

func readParts(tokens *lexer.Lexer, end lexer.TokenType) ([]part, error) {
	var parts []part
	afterSpace := false
	for {
		kind, data := tokens.Next()
		next := part{kind: kind, text: string(data), afterSpace: afterSpace}
		switch kind {
		case end:
			return parts, nil
		case lexer.ErrorToken, lexer.RightParenthesisToken:
			return nil, ErrInvalid
		case lexer.WhitespaceToken, lexer.CommentToken:
			afterSpace = true
			continue
		case lexer.FunctionToken, lexer.LeftParenthesisToken:
			inner, err := readParts(tokens, lexer.RightParenthesisToken)
			if err != nil {
				return nil, err
			}
			next.text, next.inner = strings.TrimSuffix(next.text, "("), inner
			isCustomFunction := len(parts) > 0 && parts[len(parts)-1].kind == lexer.CustomPropertyNameToken
			if substitutes[next.text] || isCustomFunction {
				return nil, ErrUnknown
			}
		default:
		}
		parts = append(parts, next)
		afterSpace = false
	}
}

// substitutes are the functions that can stand for any text, so nothing is known of a value that holds one.
var substitutes = map[string]bool{"var": true, "env": true, "attr": true, "if": true, "inherit": true}

// splitAtCommas keeps empty groups, which no grammar here allows.
func splitAtCommas(parts []part) [][]part {
	groups := [][]part{nil}
	for _, each := range parts {
		if each.kind == lexer.CommaToken {
			groups = append(groups, nil)
		} else {
			groups[len(groups)-1] = append(groups[len(groups)-1], each)
		}
	}
	return groups
}
