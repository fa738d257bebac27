package design_test

import (
	"testing"

	"od-lsp/core/design"
	"od-lsp/core/vocab"
)

func TestMisfitObjectsOnlyToWhatABrowserDrops(t *testing.T) {
	for kind, values := range map[vocab.TokenKind]map[string]string{
		vocab.Color: {
			"hsv(220, 15%, 20%)": "not a colour", "rgba(#1a2b3c, 0.6)": "not a colour",
			"hsl(220, 15, 20)": "not a whole colour", "--alpha(red / 50%)": "Tailwind's syntax and not CSS",

			"hsl(220 15 20)": "", "color(display-p3 1 0 0)": "", "linear-gradient(red, blue)": "", "inherit": "",
			"light-dark(red, blue)": "", "color-mix(in srgb, currentcolor, red)": "", "Canvas": "",
		},
		vocab.Dimension: {
			"4 * 2": "arithmetic outside calc()", "1rem - 2px": "arithmetic outside calc()",
			"calc(--spacing(4) + 1px)": "Tailwind's syntax and not CSS",

			"calc(4px * 2)": "", "4px 8px": "", "4px -8px": "", "16 / 9": "", "50% / 10%": "", "1e1px": "",
		},
	} {
		for value, want := range values {
			if got, _ := design.Misfit(kind, value); got != want {
				t.Errorf("%s is %q", value, got)
			}
		}
	}
}
