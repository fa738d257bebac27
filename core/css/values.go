package css

import (
	"math"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"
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

// FromHSB makes a colour from a hue, saturation and brightness, each from 0 to 1.
func FromHSB(hue, saturation, brightness float64) Color {
	c := colorful.Hsv(math.Mod(hue*360, 360), saturation, brightness)
	return Color{c.R, c.G, c.B, 1}
}
