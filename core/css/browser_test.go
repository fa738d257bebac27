package css_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"od-lsp/core/css"
	"od-lsp/tools/fixture"
)

var checks = map[string]func(string) error{
	"color": css.CheckColor, "text-indent": css.CheckLength, "line-height": css.CheckLineHeight,
	"transition-delay": css.CheckDuration, "transition-timing-function": css.CheckEasing,
	"box-shadow": css.CheckShadow, "font-family": css.CheckFontFamily,
}

// The table is written by `make record-css`. Each row is a property, a value, and what Chromium made of it.
func TestValuesAgreeWithChromium(t *testing.T) {
	table, err := os.ReadFile(fixture.Testdata("recorded/css-values.tsv"))
	fixture.Must(t, err)
	for line := range strings.Lines(string(table)) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		if strings.HasPrefix(line, "#") {
			continue
		}
		property, value, verdict := row[0], row[1], row[2]
		err := checks[property](value)
		if verdict == "invalid" && !errors.Is(err, css.ErrInvalid) || verdict != "invalid" && err != nil {
			t.Errorf("%s: %s is %s in Chromium, and here gives %v", property, value, verdict, err)
		} else if property == "color" && err == nil {
			expectColor(t, value, verdict)
		}
	}
}

func expectColor(t *testing.T, value, verdict string) {
	var want css.Color
	_, err := fmt.Sscan(verdict, &want.R, &want.G, &want.B, &want.A)
	fixture.Must(t, err)
	got, _ := css.ParseColor(value)
	apart := math.Abs(got.A-want.A) * 255
	if want.A > 0 {
		apart = max(apart, math.Abs(got.R*255-want.R), math.Abs(got.G*255-want.G), math.Abs(got.B*255-want.B))
	}
	if apart > 1 {
		t.Errorf("%s is %s in Chromium, and here %s", value, verdict, got.Spellings()[1])
	}
}

func TestWhatOnlyABrowserKnowsIsNeverCalledInvalid(t *testing.T) {
	for property, values := range map[string][]string{
		"color": {
			"currentColor", "var(--x)", "light-dark(red, blue)", "color-mix(in srgb, currentcolor, red)", "--tint(red)",
			"rgb(var(--x) / 50%)", "oklch(from Canvas l c h)", "oklch(0.5 calc(sin(1) / 9) 0)", "contrast-color(red)",
		},
		"text-indent": {"round(1.3rem, 1px)", "env(safe-area-inset-top)", "calc(1vw / 1px * 1em)"},
		"box-shadow":  {"0 0 1px light-dark(red, blue)"},
	} {
		for _, value := range values {
			if err := checks[property](value); !errors.Is(err, css.ErrUnknown) {
				t.Errorf("%s gives %v", value, err)
			}
		}
	}
}

func TestCalculate(t *testing.T) {
	for expression, want := range map[string]string{
		"4 * 2": "8", "4px*2": "8px", "(1rem + 2rem) / 4": "0.75rem", "10px - 2px - 3px": "5px", "0.1s * 3": "300ms",
		"1rem - 2px": "calc(1rem - 2px)", "1px + 2": "", "4px 2px": "", "1 / 0": "",
	} {
		if got, _ := css.Calculate(expression); got != want {
			t.Errorf("%s is %q", expression, got)
		}
	}
}

func FuzzValues(f *testing.F) {
	f.Add("color-mix(in lch longer hue, oklch(from #0b6477 calc(l * 2) none h / 50%) 20%, color(xyz 1 0 0))")
	f.Add("inset 0 clamp(1px, 2vw - 1rem, 3px) rgb(1, 2, 3)")
	f.Fuzz(func(t *testing.T, value string) {
		for _, check := range checks {
			_ = check(value)
		}
		color, _ := css.ParseColor(value)
		least, most := min(color.R, color.G, color.B, color.A), max(color.R, color.G, color.B, color.A)
		if math.IsNaN(least) || least < 0 || most > 1 {
			t.Errorf("%s is %v", value, color)
		}
	})
}
