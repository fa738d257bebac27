package design_test

import (
	"strings"
	"testing"
)

func TestSwatches(t *testing.T) {
	for _, c := range []struct{ prose, want string }{
		{
			"- Background: #FBF9F4\n- Text: `#1d2421`\n- **Harbour Teal** (`#0b6477`): primary CTA.\n- Border: #ccc\n",
			"#fbf9f4 #cccccc #1d2421 #0b6477",
		},
		{"- **Background:** #101820\n- **Accent:** #f2aa4c\n", "#101820 #cccccc #111111 #f2aa4c"},
		{"| Canvas | `#101820` |\n| Link | `#f2aa4c` |\n", "#101820 #cccccc #f2aa4c #101820"},
		{
			"---\ncolors:\n  background: \"#101820\"\n  text: \"#ffffff\"\n  accent: \"#f2aa4c\"\n" +
				"  border: \"#333\"\n---\nAccent: #f00\n",
			"#101820 #333333 #ffffff #f2aa4c",
		},
		{"---\ncolors:\n  accent: \"#f2aa4c\"\n---\nAccent：#f00\n", "#ffffff #cccccc #111111 #ff0000"},
		{"Use **Accent** (#00f), not:\n\nAccent #f00\n", "#ffffff #cccccc #111111 #ff0000"},
		{
			"let accent = Color(red: 255/255, green: 0.5, blue: 0)\nlet paper = Color(white: 0.8)\n" +
				"var ink = Color(hue: 0.5, saturation: 1, brightness: 0.2)\n",
			"#cccccc #cccccc #003333 #ff8000",
		},
		{"- Accent: oklch(0.5 0.1 200)\n", ""},
	} {
		for _, prose := range []string{c.prose, strings.ReplaceAll(c.prose, "\n", "\r\n")} {
			if got := strings.Join(files{"DESIGN.md": prose}.load().SwatchValues(), " "); got != c.want {
				t.Errorf("%q gives %s", prose, got)
			}
		}
	}
}

func TestCorrectSwatches(t *testing.T) {
	const bullets = "- Page background: `#ffffee` (`--bg`)\n- Heading and body text: `#222222` (`--fg`)\n" +
		"- Primary brand: `#ff0000` (`--accent`)\n"
	for before, want := range map[string]string{
		"# A\n\n## Colours\n\n- Link: #00f\n": "# A\n\n## Colours\n\n" + bullets + "\n- Link: #00f\n",
		"# A\n\n## Mood\n\nHeading: #00f\n\n## Colours\n": "# A\n\n## Swatches\n\n" + bullets +
			"\n## Mood\n\nHeading: #00f\n\n## Colours\n",
		"# A\n\n" + strings.Replace(bullets, "#ff0000", "#00f", 1): "# A\n\n" + bullets,
		// No line can come before this one, so there is no fix.
		"Heading: #00f\n": "Heading: #00f\n",
	} {
		brand := files{"DESIGN.md": before, "tokens.css": ":root { --bg: #ffe; --fg: #222; --accent: red; }"}
		if got := brand.after(brand.load().CorrectSwatches())["DESIGN.md"]; got != want {
			t.Errorf("%q became %q", before, got)
		}
	}
}
