package artifact

import (
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// MinTracking is the least letter spacing of capitals, in em.
const MinTracking = 0.06

var (
	uppercase      = js.Regexp(`text-transform\s*:\s*uppercase`)
	styleAttribute = js.Regexp(`(?:^|\s)style\s*=\s*("[^"]*"|'[^']*')`)
)

func crampedCapitals(d *document) []text.Span {
	var bodies []*excerpt
	for _, style := range d.styles {
		for _, block := range style.blocks {
			bodies = append(bodies, block.body)
		}
	}
	for _, quoted := range find(styleAttribute, d.lower) {
		bodies = append(bodies, d.part(text.Span{Start: quoted.Start + 1, End: quoted.End - 1}))
	}
	themes := d.themes()
	var found []text.Span
	for _, body := range bodies {
		capitals := find(uppercase, body.lower)
		cramped := func(t theme) bool { return !hasTracking(t.resolve(body.text)) }
		if len(capitals) > 0 && slices.ContainsFunc(themes, cramped) {
			found = append(found, body.inFile(capitals[0])...)
		}
	}
	return found
}

// theme is the custom properties that are in force under one selector.
type theme map[string]string

// maxThemes bounds the work, which is themes times declarations.
const maxThemes = 32

// themes gives the default theme, and one for each selector with an attribute.
func (d *document) themes() []theme {
	var blocks []block
	selectors := []string{":root"}
	for _, style := range d.styles {
		for _, block := range style.blocks {
			if !block.isTheme() {
				continue
			}
			blocks = append(blocks, block)
			for _, selector := range block.selectors {
				if len(selectors) < maxThemes && !appliesAlways(selector) && !slices.Contains(selectors, selector) {
					selectors = append(selectors, selector)
				}
			}
		}
	}
	var themes []theme
	for _, selector := range selectors {
		themes = append(themes, themeUnder(selector, blocks))
	}
	return themes
}

func themeUnder(selector string, blocks []block) theme {
	values := theme{}
	for _, block := range blocks {
		if !slices.Contains(block.selectors, selector) && !slices.ContainsFunc(block.selectors, appliesAlways) {
			continue
		}
		for _, declaration := range pieces(block.body.text, ";") {
			if name, value, found := variable(declaration); found {
				values[name] = value
			}
		}
	}
	return values
}

var variableCall = js.Regexp(`var\(\s*(--[\w-]+)\s*(,[^()]*)?\)`)

// resolve puts values in place of var() calls, a few levels deep.
func (t theme) resolve(body string) string {
	const levels = 4
	const maxGrowth = 1 << 16 // values that call each other many times would multiply without end
	room := maxGrowth
	substitute := func(call string) string {
		match := variableCall.FindStringSubmatch(call)
		if value, declared := t[match[1]]; declared && len(value) <= room {
			room -= len(value)
			return value
		}
		if fallback, found := strings.CutPrefix(match[2], ","); found {
			return js.Trim(fallback)
		}
		return call
	}
	for range levels {
		body = variableCall.ReplaceAllStringFunc(body, substitute)
	}
	return body
}

// hasTracking judges one list of declarations by itself: nothing is inherited.
func hasTracking(body string) bool {
	spacing, unit := length(lastValue(body, "letter-spacing"))
	fontSize := lastValue(body, "font-size")
	switch {
	case unit == "em":
		return spacing >= MinTracking
	case unit != "px":
		return false
	case fontSize == "":
		return spacing >= 1
	}
	size, sizeUnit := length(fontSize)
	return sizeUnit == "px" && size > 0 && spacing >= size*MinTracking
}

func lastValue(body, property string) string {
	last := ""
	for declaration := range strings.SplitSeq(strings.ToLower(body), ";") {
		name, value, _ := strings.Cut(declaration, ":")
		if js.Trim(name) == property && js.Trim(value) != "" {
			last = js.Trim(value)
		}
	}
	return last
}

var leadingLength = js.Regexp(`^(-?\d*\.?\d+)\s*(em|px|rem)\b`)

// length reads the start of a value in em or px. The unit is empty for anything else.
func length(value string) (size float64, unit string) {
	const pixelsInRem = 16
	match := leadingLength.FindStringSubmatch(value)
	if match == nil {
		return 0, ""
	}
	size, _ = strconv.ParseFloat(match[1], 64) // the pattern admits only numbers
	if match[2] == "rem" {
		return size * pixelsInRem, "px"
	}
	return size, match[2]
}
