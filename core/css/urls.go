package css

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"
)

// ReplaceURLs gives each address in some CSS to a function, and drops every @import.
// The function's result must need no escaping between double quotes.
func ReplaceURLs(source string, replace func(address string) string) string {
	var out strings.Builder
	tokens := lexer.NewLexer(parse.NewInputString(source))
	inImport := false
	imageSetDepth := 0 // in image-set(), a bare string is an address
	for {
		kind, data := tokens.Next()
		token := string(data)
		switch {
		case kind == lexer.ErrorToken:
			return out.String()
		case kind == lexer.AtKeywordToken && strings.EqualFold(token, "@import"):
			inImport = true
		case inImport:
			inImport = kind != lexer.SemicolonToken
		case kind == lexer.URLToken || kind == lexer.BadURLToken:
			_, address, _ := strings.Cut(strings.TrimSuffix(token, ")"), "(")
			out.WriteString(`url("` + replace(strings.Trim(address, "\"' \t\r\n")) + `")`)
		case kind == lexer.StringToken && imageSetDepth == 1:
			out.WriteString(`"` + replace(strings.Trim(token, `"'`)) + `"`)
		default:
			opens := kind == lexer.FunctionToken || kind == lexer.LeftParenthesisToken
			if opens && (imageSetDepth > 0 || strings.HasSuffix(strings.ToLower(token), "image-set(")) {
				imageSetDepth++
			} else if kind == lexer.RightParenthesisToken && imageSetDepth > 0 {
				imageSetDepth--
			}
			out.WriteString(token)
		}
	}
}
