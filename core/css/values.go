package css

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"od-lsp/core/js"
)

// SelfContained reports whether a value can be put in a declaration and end there: it closes every bracket,
// string and comment that it opens, and holds no semicolon or brace, nor the end of a <style> element.
func SelfContained(value string) bool {
	if strings.Contains(value, "</") || strings.Contains(value, "<!") {
		return false
	}
	// The value is sound if a semicolon after it is the first that a browser meets, with nothing left open.
	source := value + ";"
	tokens := lexer.NewLexer(parse.NewInputString(source))
	var open []lexer.TokenType
	for at := 0; ; {
		kind, data := tokens.Next()
		at += len(data)
		switch kind {
		case lexer.SemicolonToken:
			return at == len(source) && len(open) == 0
		case lexer.ErrorToken, lexer.BadStringToken, lexer.BadURLToken, lexer.LeftBraceToken, lexer.RightBraceToken:
			return false
		case lexer.FunctionToken, lexer.LeftParenthesisToken:
			open = append(open, lexer.RightParenthesisToken)
		case lexer.LeftBracketToken:
			open = append(open, lexer.RightBracketToken)
		case lexer.RightParenthesisToken, lexer.RightBracketToken:
			if len(open) == 0 || open[len(open)-1] != kind {
				return false
			}
			open = open[:len(open)-1]
		default:
		}
	}
}

// Split divides a value at any of the separators outside brackets, and drops empty parts.
func Split(value, separators string) []string {
	var parts []string
	add := func(part string) {
		part = js.Trim(part)
		if part != "" {
			parts = append(parts, part)
		}
	}
	start, depth := 0, 0
	for i := range len(value) {
		switch c := value[i]; {
		case depth == 0 && strings.IndexByte(separators, c) >= 0:
			add(value[start:i])
			start = i + 1
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth = max(0, depth-1)
		}
	}
	add(value[start:])
	return parts
}

// ReplaceCalls gives the text inside each call of a function to replace, the innermost first. A call for which that
// gives nothing is left as it is.
func ReplaceCalls(value, function string, replace func(arguments string) string) string {
	for before := len(value); len(value) <= maxValue; {
		start := strings.LastIndex(value[:before], function+"(")
		if start < 0 {
			break
		}
		before = start
		inside := start + len(function) + 1
		size := ClosingParenthesis(value[inside:])
		endsLongerName := start > 0 && js.IsNameByte(value[start-1])
		if size < 0 || endsLongerName {
			continue
		}
		if replacement := replace(value[inside : inside+size]); replacement != "" {
			value = value[:start] + replacement + value[inside+size+1:]
		}
	}
	return value
}

// PickScheme replaces each light-dark() in a value by the argument for one colour scheme.
func PickScheme(value string, dark bool) string {
	return ReplaceCalls(value, "light-dark", func(arguments string) string {
		choices := Split(arguments, ",")
		switch {
		case len(choices) != 2:
			return ""
		case dark:
			return choices[1]
		}
		return choices[0]
	})
}

// ClosingParenthesis finds the parenthesis that closes one which was opened before a text, or gives -1.
func ClosingParenthesis(source string) int {
	depth := 0
	for i, c := range source {
		switch {
		case c == '(':
			depth++
		case c == ')' && depth == 0:
			return i
		case c == ')':
			depth--
		}
	}
	return -1
}
