package css_test

import (
	"strings"
	"testing"

	"od-lsp/core/css"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/tools/fixture"
)

func TestFalseSpaces(t *testing.T) {
	// In these, ~ is a no-break space and ^ a full-width one.
	spell := strings.NewReplacer("~", "\u00a0", "^", "\u3000").Replace
	for written, want := range map[string]string{
		":root {\n~~--a: red;\n~~--b:~0~1px;\n}": ":root {\n  --a: red;\n  --b: 0 1px;\n}",
		":root {\r\n^--a: red;^\r\n--b: red }":   ":root {\r\n --a: red; \r\n--b: red }",
		":root { --a: '~'; /*~*/ --b: ＭＳ^明朝;~}~": "",
	} {
		sheet := &css.Sheet{File: &text.File{Text: spell(written)}}
		sheet.Read(text.Span{End: len(sheet.File.Text)})
		mended := ""
		for _, problem := range sheet.Problems {
			mended += text.Apply(sheet.File.Text, problem.Edits)
		}
		if mended != want || len(sheet.Variables) != 2 {
			t.Errorf("%q has %d variables, and is mended to %q", written, len(sheet.Variables), mended)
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
