package css

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/css"

	"od-lsp/core/js"
)

var viewportLength = regexp.MustCompile(`(?i)^([-+.\d]+)[sld]?v(h|b|min|max)$`)

// FixViewportHeight rewrites each length that depends on the window's height for a window of so many pixels.
func FixViewportHeight(source string, pixels float64) string {
	var out strings.Builder
	tokens := lexer.NewLexer(parse.NewInputString(source))
	for {
		kind, data := tokens.Next()
		if kind == lexer.ErrorToken {
			return out.String()
		}
		if kind == lexer.DimensionToken {
			out.WriteString(inFixedWindow(string(data), pixels))
		} else {
			out.Write(data)
		}
	}
}

func inFixedWindow(length string, pixels float64) string {
	match := viewportLength.FindStringSubmatch(strings.ToLower(length))
	if match == nil {
		return length
	}
	percent, _ := strconv.ParseFloat(match[1], 64) // the lexer allows only a number
	height := js.FormatNumber(percent*pixels/100) + "px"
	if match[2] == "min" || match[2] == "max" {
		return match[2] + "(" + match[1] + "vw, " + height + ")"
	}
	return height
}
