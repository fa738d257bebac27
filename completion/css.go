package completion

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

func inDesign(v index.View, offset int) []Item {
	d, source := v.Asset.Design, v.File.Text
	line := v.File.LineAt(offset)
	span := around(source, offset, line, js.IsNameByte)
	before := source[:span.Start]
	inCSS := v.File == d.Tokens.File || d.Fixture != nil && v.File == d.Fixture.File
	switch {
	case inCSS && strings.LastIndex(before, "/*") > strings.LastIndex(before, "*/"):
	case inCSS && strings.HasSuffix(strings.ToLower(strings.TrimRight(before[max(0, len(before)-20):], " ")), "var("):
		items := brandTokens(v, declarationAt(before))
		if after := strings.TrimLeft(source[span.End:line.End], " "); !strings.HasPrefix(after, ")") && !strings.HasPrefix(after, ",") {
			for i := range items {
				items[i].Template = literal(items[i].Label) + ")"
			}
		}
		return replacing(span, items)
	case v.File == d.Tokens.File && d.Tokens.Main() != nil && d.Tokens.Main().Body.Touches(offset):
		return missingTokens(v, span)
	case v.File == d.Tokens.File && strings.HasPrefix(source[span.Start:], "--") && strings.LastIndexByte(before, '{') > strings.LastIndexByte(before, '}') && startsStatement(before):
		return replacing(span, brandTokens(v, "")) // a theme overrides what :root declares
	case d.Prose != nil && v.File == d.Prose.File && strings.HasPrefix(source[span.Start:], "--") && !strings.HasPrefix(source[span.Start:], "---"):
		return replacing(span, brandTokens(v, ""))
	}
	return nil
}

func startsStatement(before string) bool {
	before = js.TrimEnd(css.StripComments(before))
	return strings.HasSuffix(before, ";") || strings.HasSuffix(before, "{")
}

// declarationAt is the property whose value the text ends in.
func declarationAt(before string) string {
	statement := before[strings.LastIndexAny(before, ";{}")+1:]
	name, _, found := strings.Cut(css.StripComments(statement[strings.LastIndex(statement, `="`)+1:]), ":")
	if !found {
		return "color" // an SVG paint attribute
	}
	return strings.Trim(name, " \t\r\n\"")
}

// propertyKinds gives the kind that a property wants, by a word in its name. The first match wins.
var propertyKinds = []struct {
	words  string
	kind   vocab.TokenKind
	prefix string
}{
	{"font-family", vocab.FontFamily, ""}, {"font-size", vocab.Dimension, "--text-"}, {"line-height", vocab.Ratio, ""}, {"letter-spacing", vocab.Dimension, "--tracking-"},
	{"radius", vocab.Dimension, "--radius-"}, {"shadow", vocab.Shadow, ""}, {"timing", vocab.Easing, ""}, {"transition animation", vocab.Duration, ""},
	{"padding margin gap inset", vocab.Dimension, "--space-"}, {"width height offset", vocab.Dimension, "--container-"},
	{"color background border outline fill stroke", vocab.Color, ""}, {"font", vocab.FontFamily, ""},
}

func wantedBy(property string) (kind vocab.TokenKind, prefix string) {
	if strings.HasPrefix(property, "--") {
		return vocab.KindOfToken(property), ""
	}
	for _, row := range propertyKinds {
		if slices.ContainsFunc(strings.Fields(row.words), func(word string) bool { return strings.Contains(property, word) }) {
			return row.kind, row.prefix
		}
	}
	return vocab.OtherKind, ""
}

const maxTokens = 500

// brandTokens lists this brand's tokens, those that fit the property first. It leaves out any that would close a cycle.
func brandTokens(v index.View, property string) []Item {
	tokens := v.Asset.Design.Tokens
	variables := slices.DeleteFunc(slices.Clone(tokens.Variables[:min(len(tokens.Variables), maxTokens)]), func(each *css.Variable) bool {
		return tokens.Scope.Variable(each.Name) != each || strings.HasPrefix(property, "--") && tokens.Scope.DependsOn(each.Name, property)
	})
	kind, prefix := wantedBy(property)
	first(variables, func(each *css.Variable) bool { return strings.HasPrefix(each.Name, prefix) })
	first(variables, func(each *css.Variable) bool { return vocab.KindOfToken(each.Name) == kind })
	items := make([]Item, 0, len(variables))
	for _, each := range variables {
		value, _ := tokens.Scope.Value(each.Name)
		item := Item{Label: each.Name, Kind: Token, Detail: english.Shorten(value, 60), Doc: explain.Token(v.Asset, each.Name)}
		if color, isColor := css.ParseColor(value); isColor {
			item.Kind, item.Detail = Color, color.Hex()
		}
		items = append(items, item)
	}
	return items
}

// missingTokens offers whole declarations, at the start of a statement in the main block.
func missingTokens(v index.View, span text.Span) []Item {
	tokens := v.Asset.Design.Tokens
	if !startsStatement(v.File.Text[:span.Start]) {
		return nil
	}
	hasValue := strings.HasPrefix(strings.TrimLeft(v.File.Text[span.End:], " "), ":")
	var items []Item
	for _, token := range tokens.Missing() {
		item := Item{Label: token.Name, Kind: Token, Detail: token.Layer.Name, Doc: explain.Token(v.Asset, token.Name)}
		if !hasValue {
			item.Template = token.Name + ": ${1:" + literal(token.Default) + "};"
		}
		items = append(items, item)
	}
	return replacing(span, items)
}
