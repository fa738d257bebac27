package completion

import (
	"path"
	"regexp"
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
	word := wordAround(v.File.Text, offset, v.File.LineAt(offset), js.IsNameByte)
	before := v.File.Text[:word.Start]
	switch path.Ext(v.File.Path) {
	case ".md":
		if isTokenName(v.File.Slice(word)) {
			return replacing(word, brandTokens(v.Asset, ""))
		}
	case ".css", ".html":
		switch {
		case endsInComment(before):
		case endsInVarCall(before):
			return inVarCall(v, word, offset)
		case v.File == v.Asset.Design.Tokens.File && startsStatement(before):
			return onRequestIf(word.Start == offset, declarations(v, word))
		}
	}
	return nil
}

func isTokenName(word string) bool {
	return strings.HasPrefix(word, "--") && !strings.HasPrefix(word, "---")
}

func endsInComment(before string) bool {
	return strings.LastIndex(before, "/*") > strings.LastIndex(before, "*/")
}

func endsInVarCall(before string) bool {
	const call = "var("
	before = strings.TrimRight(before, " ")
	return len(before) >= len(call) && strings.EqualFold(before[len(before)-len(call):], call)
}

func startsStatement(before string) bool {
	before = js.TrimEnd(css.StripComments(before))
	return strings.HasSuffix(before, ";") || strings.HasSuffix(before, "{")
}

func inVarCall(v index.View, word text.Span, cursor int) []Item {
	word = varName(v.File, word, cursor)
	property, start := propertyBefore(v.File.Text[:word.Start])
	asset := v.Asset
	if !isFinished(v, word) {
		asset = withoutUnfinished(v, start, word.End)
	}
	return closingCall(v.File, word, brandTokens(asset, property))
}

// isFinished reports whether a var() ends its declaration, in a sheet with no syntax error.
func isFinished(v index.View, name text.Span) bool {
	return strings.HasPrefix(v.File.Text[name.End:], ");") && len(v.Asset.Design.Tokens.Problems) == 0
}

// varName is the part of the cursor's word that is the name in a var().
func varName(file *text.File, word text.Span, cursor int) text.Span {
	if strings.HasPrefix(file.Text[word.End:], ":") {
		word.End = cursor // the rest is the property of the next declaration
	}
	return word
}

// closingCall puts items in place of the name in a var(), with the parenthesis if that is missing.
func closingCall(file *text.File, name text.Span, items []Item) []Item {
	after := strings.TrimLeft(file.Text[name.End:file.LineAt(name.End).End], " ")
	if !strings.HasPrefix(after, ")") && !strings.HasPrefix(after, ",") {
		for i := range items {
			items[i].Template = literal(items[i].Label) + ")"
		}
	}
	return replacing(name, items)
}

// propertyName finds a name and its colon. A style attribute has a quote before them.
var propertyName = regexp.MustCompile(`(?:^|[\s"'/])([\w-]+)\s*:`)

// propertyBefore is the property whose value a text ends in, and the offset at which its declaration starts.
func propertyBefore(before string) (name string, start int) {
	start = strings.LastIndexAny(before, ";{}<") + 1
	statement := before[start:]
	// The last one counts, since the declaration above may lack its semicolon.
	matches := propertyName.FindAllStringSubmatchIndex(statement, -1)
	for _, match := range slices.Backward(matches) {
		from, to := match[2], match[3]
		if !endsInComment(statement[:from]) {
			return statement[from:to], start + from
		}
	}
	return "color", len(before) // an SVG paint attribute
}

// withoutUnfinished is the asset without the declaration that is being typed in tokens.css.
// Until that has its parenthesis and its semicolon, it swallows the tokens after it.
func withoutUnfinished(v index.View, start, cursor int) *index.Asset {
	if v.File != v.Asset.Design.Tokens.File {
		return v.Asset
	}
	end := v.File.LineAt(cursor).End
	if length := strings.IndexAny(v.File.Text[cursor:end], ";}"); length >= 0 {
		end = cursor + length
	}
	repaired := v.Asset.Edited([]text.Edit{v.File.Replace(text.Span{Start: start, End: end}, ";")})
	if repaired.Design == nil {
		return v.Asset // that declaration was what marked the folder as a design system
	}
	return repaired
}

// fit is the tokens that suit a property: those of a kind, and above all those whose names have a prefix.
type fit struct {
	kind   vocab.TokenKind
	prefix string
}

// fits gives the fit of a property by a word in its name. The first match wins.
var fits = []struct {
	words []string
	fit
}{
	{[]string{"font-family"}, fit{vocab.FontFamily, ""}},
	{[]string{"font-size"}, fit{vocab.Dimension, "--text-"}},
	{[]string{"line-height"}, fit{vocab.Ratio, ""}},
	{[]string{"letter-spacing"}, fit{vocab.Dimension, "--tracking-"}},
	{[]string{"radius"}, fit{vocab.Dimension, "--radius-"}},
	{[]string{"shadow"}, fit{vocab.Shadow, ""}},
	{[]string{"timing"}, fit{vocab.Easing, ""}},
	{[]string{"transition", "animation"}, fit{vocab.Duration, ""}},
	{[]string{"padding", "margin", "gap", "inset"}, fit{vocab.Dimension, "--space-"}},
	{[]string{"width", "height", "offset"}, fit{vocab.Dimension, "--container-"}},
	{[]string{"color", "background", "border", "outline", "fill", "stroke"}, fit{vocab.Color, ""}},
	{[]string{"font"}, fit{vocab.FontFamily, ""}},
}

func fitOf(property string) fit {
	if isTokenName(property) {
		family := property[:strings.LastIndexByte(property, '-')] // --accent for --accent-hover
		return fit{vocab.KindOfToken(property), family}
	}
	for _, row := range fits {
		if slices.ContainsFunc(row.words, func(word string) bool { return strings.Contains(property, word) }) {
			return row.fit
		}
	}
	return fit{kind: vocab.OtherKind}
}

const maxTokens = 500

// brandTokens lists a brand's tokens, those that fit a property first. It leaves out any that would close a cycle.
func brandTokens(asset *index.Asset, property string) []Item {
	tokens := asset.Design.Tokens
	var names []string
	for _, variable := range tokens.Variables[:min(len(tokens.Variables), maxTokens)] {
		isInForce := tokens.Scope.Variable(variable.Name) == variable
		if isInForce && !tokens.Scope.DependsOn(variable.Name, property) {
			names = append(names, variable.Name)
		}
	}
	wanted := fitOf(property)
	names = withFirst(names, func(name string) bool { return strings.HasPrefix(name, wanted.prefix) })
	names = withFirst(names, func(name string) bool { return vocab.KindOfToken(name) == wanted.kind })
	items := make([]Item, len(names))
	for i, name := range names {
		items[i] = tokenItem(asset, name)
	}
	return items
}

func tokenItem(asset *index.Asset, name string) Item {
	value, _ := asset.Design.Tokens.Scope.Value(name)
	item := Item{Label: name, Kind: Token, Detail: english.Shorten(value, 32)}
	item.explain = func() string { return explain.Token(asset, name) }
	if color, isColor := css.ParseColor(value); isColor {
		item.Kind, item.Hex, item.Detail = Color, color.Hex(), color.Hex()
	}
	if layer := asset.Design.Layer(name, asset.ExtraTokens()); layer != nil {
		item.Detail = strings.TrimPrefix(item.Detail+" · "+layer.Name, " · ")
	}
	return item
}

// declarations offers, at the start of a statement, the tokens that the main block lacks or that a theme may override.
func declarations(v index.View, word text.Span) []Item {
	tokens := v.Asset.Design.Tokens
	if main := tokens.Main(); main != nil && main.Body.Touches(word.Start) {
		return replacing(word, missingTokens(v, word))
	}
	before := v.File.Text[:word.Start]
	inRule := strings.LastIndexByte(before, '{') > strings.LastIndexByte(before, '}')
	if inRule && isTokenName(v.File.Slice(word)) {
		return replacing(word, brandTokens(v.Asset, ""))
	}
	return nil
}

// missingTokens offers whole declarations, or the bare names where a value follows.
func missingTokens(v index.View, word text.Span) []Item {
	asset := v.Asset
	hasValue := strings.HasPrefix(strings.TrimLeft(v.File.Text[word.End:], " "), ":")
	if !hasValue && word.Len() > 0 {
		asset = withoutUnfinished(v, word.Start, word.End)
	}
	var items []Item
	for _, token := range asset.Design.Tokens.Missing() {
		item := Item{Label: token.Name, Kind: Token, Detail: token.Layer.Name}
		item.explain = func() string { return explain.Token(asset, token.Name) }
		if !hasValue {
			item.Template = token.Name + ": ${1:" + literal(token.Default) + "};"
		}
		items = append(items, item)
	}
	return items
}
