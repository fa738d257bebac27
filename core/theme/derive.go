package theme

import (
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/js"
	"od-lsp/core/vocab"
)

// deriver fills in the tokens that a theme leaves out and yet implies. The schema's defaults suit only a light page
// with round corners: on a dark one, its text could not be read.
type deriver struct {
	values
	bound map[string]*design.Binding
}

func (d deriver) found(token string) bool { return d.bound[token].Source != "" }

func (d deriver) color(token string) (css.Color, bool) {
	color, known := css.ParseColor(d.bound[token].Value)
	return color, known && color.A == 1
}

// guess changes the stand-in for a token that was not found.
func (d deriver) guess(token, value string) {
	if !d.found(token) {
		d.bound[token].Value = value
	}
}

// imply gives a token that was not found a value that follows from a variable.
func (d deriver) imply(token, value, source string) {
	if !d.found(token) {
		*d.bound[token] = design.Binding{
			Name: token, Value: value, Confidence: design.Medium, Source: source, Derived: true,
		}
	}
}

// borrow gives a core colour that was not found a stand-in from the theme's own palette, which is nearer to the brand
// than the schema's default is. It is still a guess.
func (d deriver) borrow(token string, keys ...string) {
	if value, label := d.first(vocab.Color, keys...); label != "" && !d.found(token) {
		d.bound[token].Value, d.bound[token].StandIn = value, label
	}
}

var (
	white = css.Color{R: 1, G: 1, B: 1, A: 1}
	black = css.Color{A: 1}
)

func isDark(color css.Color) bool { return white.Contrast(color) > black.Contrast(color) }

// blend is the colour of a share of ink on a page.
func blend(ink, page css.Color, share float64) css.Color {
	ink.A = share
	return ink.Over(page)
}

func (d deriver) deriveColors() {
	if ink, known := d.color("--fg"); known && !isDark(ink) {
		d.guess("--bg", "#111827")
	} else {
		d.borrow("--bg", "white")
	}
	d.borrow(vocab.AccentToken, "blue", "blue-600", "blue-500")
	if page, known := d.color("--bg"); known && isDark(page) {
		d.guess("--fg", "#f3f4f6")
		d.guess("--surface", blend(white, page, 0.06).Hex())
	}
	page, hasPage := d.color("--bg")
	ink, hasInk := d.color("--fg")
	if hasPage && hasInk && (d.found("--bg") || d.found("--fg")) {
		d.guess("--muted", quietest(ink, page).Hex())
		d.guess("--border", blend(ink, page, 0.16).Hex())
	}
	if accent, known := d.color(vocab.AccentToken); known && white.Contrast(accent) < vocab.MinContrast {
		d.guess("--accent-on", "#000000")
		if source := d.bound[vocab.AccentToken].Source; source != "" {
			d.imply("--accent-on", "#000000", source)
		}
	}
	if ring, source := d.first(vocab.Color, "ring", "focus-ring", "focus"); source != "" {
		d.imply("--focus-ring", "0 0 0 3px color-mix(in oklab, "+ring+", transparent 50%)", source)
	}
}

// quietest is the faintest blend of the ink that is still comfortable to read.
func quietest(ink, page css.Color) css.Color {
	const margin = 0.5
	for percent := 60; percent < 100; percent += 5 {
		if color := blend(ink, page, float64(percent)/100); color.Contrast(page) >= vocab.MinContrast+margin {
			return color
		}
	}
	return ink
}

// first finds a variable of a kind by any of some keys. Its name is empty if there is none.
func (d deriver) first(kind vocab.TokenKind, keys ...string) (value, name string) {
	for _, each := range keys {
		for _, name := range d.byKey[each] {
			if value, err := d.as(kind, name); err == nil {
				return value, name
			}
		}
	}
	return "", ""
}

func (d deriver) deriveSizes() {
	if body := d.bound["--font-body"]; body.Source != "" {
		d.imply("--font-display", body.Value, body.Source)
	}
	if radius := d.bound["--radius-md"]; radius.Source != "" {
		d.implyMultiple("--radius-sm", radius.Value, 0.5, radius.Source)
		d.implyMultiple("--radius-lg", radius.Value, 1.5, radius.Source)
	}
	// Tailwind's whole scale is multiples of one length.
	if unit, source := d.first(vocab.Dimension, "spacing"); source != "" {
		for _, token := range vocab.Tokens {
			if step, err := strconv.Atoi(strings.TrimPrefix(token.Name, "--space-")); err == nil {
				d.implyMultiple(token.Name, unit, float64(step), source)
			}
		}
	}
}

func (d deriver) implyMultiple(token, length string, factor float64, source string) {
	if multiple, calculates := css.Calculate(length + " * " + js.FormatNumber(factor)); calculates {
		d.imply(token, multiple, source)
	}
}
