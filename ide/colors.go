package ide

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Swatch is a colour shown beside the text that gives it.
type Swatch struct {
	Span  text.Span
	Color css.Color
}

// Swatches lists the colours of a design system's CSS: each token's value, and each other use of a colour token.
func Swatches(v index.View) []Swatch {
	sheet := sheetOf(v)
	if sheet == nil {
		return nil
	}
	tokens := v.Asset.Design.Tokens
	scope := tokens.Scope
	if sheet != tokens.Sheet {
		scope = sheet.Resolve(nil)
	}
	var swatches []Swatch
	covered := map[text.Span]bool{}
	for _, variable := range sheet.Variables {
		value, _ := scope.Substitute(variable)
		if color, isColor := css.ParseColor(value); isColor && vocab.KindOfToken(variable.Name) != vocab.FontFamily {
			swatches = append(swatches, Swatch{variable.ValueSpan, color})
			for _, use := range variable.Uses {
				covered[use.Call] = true
			}
		}
	}
	for _, use := range sheet.Uses {
		if color, isColor := tokens.Color(use.Name); isColor && !covered[use.Call] && !use.HasFallback {
			swatches = append(swatches, Swatch{use.Call, color})
		}
	}
	return swatches[:min(len(swatches), maxDecorations)]
}

// Spellings lists what a colour picker may write over a swatch, the present notation first.
// A use of a token stays as it is, so that touching the picker cannot cut it off from the token.
func Spellings(v index.View, span text.Span, color css.Color) []string {
	current := v.File.Slice(span)
	if isTokenUse(v, span) {
		return []string{current}
	}
	spellings := color.Spellings()
	const notation = len("rgb")
	present := slices.IndexFunc(spellings, func(s string) bool { return text.HasPrefixFold(current, s[:notation]) })
	if present > 0 {
		spellings[0], spellings[present] = spellings[present], spellings[0]
	}
	return spellings
}

// isTokenUse reports whether a swatch is a var() that is not the whole value of a declaration.
func isTokenUse(v index.View, span text.Span) bool {
	sheet := sheetOf(v)
	if sheet == nil || !strings.Contains(v.File.Slice(span), "var(") {
		return false
	}
	return !slices.ContainsFunc(sheet.Variables, func(each *css.Variable) bool { return each.ValueSpan == span })
}
