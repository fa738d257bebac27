package artifact

import (
	"regexp"

	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

const indigoHexes = `6366f1|4f46e5|4338ca|3730a3|8b5cf6|7c3aed|a855f7`

// A hex is matched as a substring, so one with an alpha counts too.
var (
	indigo = regexp.MustCompile(`#(?:` + indigoHexes + `)`)
	violet = regexp.MustCompile(`\b(?:purple|violet)\b|#(?:` + indigoHexes + `|9333ea|6d28d9|581c87|a78bfa|c4b5fd|` +
		`ddd6fe|ede9fe|312e81|818cf8|a5b4fc|c7d2fe|e0e7ff|eef2ff)`)
	blue = regexp.MustCompile(`\bblue\b|#(?:3b82f6|2563eb|1d4ed8|1e40af|1e3a8a|60a5fa|93c5fd|bfdbfe|` +
		`0ea5e9|0284c7|0369a1|38bdf8|7dd3fc)`)
	cyan = regexp.MustCompile(`\bcyan\b|#(?:06b6d4|0891b2|0e7490|155e75|164e63|22d3ee|67e8f9|a5f3fc)`)
)

// gradients ends each at the first parenthesis, so the stops after an inner call are not seen.
func (d *document) gradients() []*excerpt {
	var found []*excerpt
	for _, span := range between(d.lower, "linear-gradient(", ")") {
		found = append(found, d.part(span))
	}
	return found
}

func purpleGradients(d *document) []text.Span {
	var stops []text.Span
	for _, gradient := range d.gradients() {
		stops = append(stops, gradient.inFile(find(violet, gradient.lower)...)...)
	}
	return stops
}

func trustGradients(d *document) []text.Span {
	var found []text.Span
	for _, gradient := range d.gradients() {
		if blue.MatchString(gradient.lower) && cyan.MatchString(gradient.lower) {
			found = append(found, gradient.inFile(text.Span{End: len(gradient.text)})...)
		}
	}
	return found
}

func strayIndigo(d *document) []text.Span {
	var found, styles []text.Span
	for _, style := range d.styles {
		styles = append(styles, style.span)
		var allowed []text.Span
		for _, block := range style.blocks {
			if block.mayHoldIndigo() {
				allowed = append(allowed, block.span)
			}
		}
		rest := style.css.without(allowed)
		found = append(found, rest.inFile(find(indigo, rest.lower)...)...)
	}
	markup := d.without(styles)
	return append(found, markup.inFile(find(indigo, markup.lower)...)...)
}

var tokenOrScheme = js.Regexp(`^(?:--[\w-]+|(?i:color-scheme))\s*:`)

// mayHoldIndigo reports whether a block only declares a theme, in which nothing but the accent is indigo.
func (b block) mayHoldIndigo() bool {
	if !b.isTheme() {
		return false
	}
	for _, declaration := range pieces(b.body.lower, ";") {
		name, value, _ := variable(declaration)
		if !tokenOrScheme.MatchString(declaration) || name != vocab.AccentToken && indigo.MatchString(value) {
			return false
		}
	}
	return true
}

// RawHexLimit is the most hex colours that the first style element may hold outside :root.
const RawHexLimit = 12

var (
	rootBlock = js.Regexp(`:root\s*\{[^}]*\}`)
	hexColor  = regexp.MustCompile(`#[0-9a-f]{3,8}\b`)
)

func rawHexes(d *document) []text.Span {
	if len(d.styles) == 0 {
		return nil
	}
	first := d.part(d.styles[0].span) // with its comments, which count
	rest := first.without(find(rootBlock, first.text))
	hexes := find(hexColor, rest.lower)
	if len(hexes) <= RawHexLimit {
		return nil
	}
	return rest.inFile(hexes...)
}

var accentCall = regexp.MustCompile(regexp.QuoteMeta("var(" + vocab.AccentToken + ")"))

func inlineAccents(d *document) []text.Span {
	markup := d.without(between(d.lower, styleOpener, styleCloser))
	uses := find(accentCall, markup.text)
	if len(uses) <= vocab.ArtifactAccentLimit {
		return nil
	}
	return markup.inFile(uses...)
}
