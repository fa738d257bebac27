package css_test

import (
	"testing"

	"od-lsp/core/css"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/fixture"
)

func TestColors(t *testing.T) {
	for value, want := range map[string]string{
		"#0B6":                      "#00bb66",
		"rgb(11 100 119 / 50%)":     "#0b647780",
		"hsl(0, 100%, 50%)":         "#ff0000",
		"oklch(0.628 0.2577 29.23)": "#ff0000",
		"White":                     "#ffffff",

		"color-mix(in srgb, red, blue)":                              "#800080",
		"color-mix(in srgb, 25% red, blue)":                          "#4000bf",
		"color-mix(in srgb, red 20%, blue 20%)":                      "#80008066",
		"color-mix(in oklab, black, white)":                          "#636363",
		"color-mix(in oklab, red, transparent 70%)":                  "#ff00004d",
		"color-mix(in hsl, red, lime)":                               "#ffff00",
		"color-mix(in srgb, color-mix(in srgb, black, white), #000)": "#404040",

		"700":                                "",
		"bad":                                "",
		"var(--x)":                           "",
		"color-mix(in nowhere, red, blue)":   "",
		"color-mix(in srgb, red 200%, blue)": "",
	} {
		if color, ok := css.ParseColor(value); ok != (want != "") || ok && color.Hex() != want {
			t.Errorf("%s is %s, %v", value, color.Hex(), ok)
		}
	}
}

func FuzzSheetAndPage(f *testing.F) {
	f.Add(":root { --a: var(--b, var(--a)); --b: color-mix(in oklch, red 10%, #00f) !important;" +
		" // x\n --c: { a: b } }")
	fixture.Seed(f, "components.html")
	f.Fuzz(func(_ *testing.T, source string) {
		sheet, page := &css.Sheet{File: &text.File{Text: source}}, markup.Scan(source)
		for _, span := range append(append(page.Styles, page.Attributes...), text.Span{End: len(source)}) {
			sheet.Read(span)
		}
		// Slicing panics on any span that is out of order or out of range.
		scope := sheet.Resolve(nil)
		for _, v := range sheet.Variables {
			value, _ := scope.Substitute(v)
			css.ParseColor(value + sheet.File.Slice(v.Span)[:0] + sheet.File.Slice(v.ValueSpan)[:0])
		}
		for _, problem := range sheet.Problems {
			_ = sheet.File.Slice(problem.Span) + text.Apply(source, problem.Edits)
		}
	})
}
