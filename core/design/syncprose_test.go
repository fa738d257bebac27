package design_test

import (
	"slices"
	"strings"
	"testing"

	"od-lsp/core/text"
)

// synced is the package after a sync with prose.
func (f files) synced() files {
	p := f.load()
	return f.after(slices.Concat(p.Changes().Prose().Edits, p.Sync().Edits))
}

func changing(old, current string) files {
	return files{"tokens.css": current, "components.html": "<style>" + old + "</style>"}
}

func TestProseChangesOnlyWhereThePlaceIsCertain(t *testing.T) {
	brand := changing(
		`:root { --accent: rgb(15 100 102); --link: var(--accent); --bg: #fefefe; --surface: #fefefe; --muted: #666;
			--radius-sm: 8px; --space-2: 8px; --elev-flat: none; --font-body: Inter;
			--leading-body: 0; --warn: #aa7700; }
			.dark { --warn: #aa7700; --fg: #d0d1d2; }`,
		`:root { --accent: hsl(0 100% 50%); --link: var(--accent); --bg: #eee; --surface: #fefefe; --muted: #555;
			--radius-sm: 2px; --space-2: 8px; --elev-flat: 0 0 1px red; --font-body: Geist;
			--leading-body: 2; --warn: #bb8800; }
			.dark { --warn: #aa7700; --fg: #e0e1e2; }`)
	const lightAndDark = "| Token | Light | Dark |\n|-|-|-|\n"
	// «old→new» marks a place that changes. Each other old value must stay, and be listed.
	for _, marked := range []string{
		"Teal («#0F6466→#FF0000») leads, and at night text is «#d0d1d2→#e0e1e2».",
		"A wash of #0f646620, or rgba(15, 100, 102, 0.1).",
		"[A swatch](https://example.com/?c=#0f6466)",
		"Cards are #fefefe.",
		"The page, `--bg`, uses #fefefe.",
		"- Page: `«#fefefe→#eeeeee»` (`--bg`)",
		"Gaps are 8px.",
		"- --radius-sm: «8px→2px»",
		"- **`--radius-sm`**: «8px→2px» — chips and tags",
		"- `--radius-sm`: 8px apart from chips",
		"Write `--radius-sm: «8px→2px»;`, or `«8px→2px»` (`--radius-sm`).",
		"Cards use `--radius-sm`, with a gap of `8px`.",
		"- `--radius-sm`: `8px` on mobile",
		"## Dark mode\n\n### Corners\n\n- `--radius-sm`: `8px`",
		"## Dark mode\n\n## Corners\n\n- `--radius-sm`: `«8px→2px»`",
		"Use `--elev-flat` on cards; none of them may float.",
		"- `--elev-flat`: none of the shadows",
		"`--font-body` comes from https://fonts.example/css?family=Inter",
		"`--leading-body` is for levels 0 to 2.",
		"See issue #666 about `--muted`.",
		lightAndDark + "| `--radius-sm` | «8px→2px» | 8px |",
		lightAndDark + "| `--accent` | «#0f6466→#ff0000» | #0f6466 |",
		lightAndDark + "| `--warn` | «#aa7700→#bb8800» | #aa7700 |",
		"| Token | Dunkel | Hell |\n|-|-|-|\n| `--warn` | #aa7700 | #aa7700 |",
		"| Part | Corners | Gap |\n|-|-|-|\n| Card | `--radius-sm` | 8px |",
		"| Part | Token | Value |\n|-|-|-|\n| Card | `--radius-sm` | «8px→2px» |",
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			before, want := unmark(strings.ReplaceAll(marked+"\n", "\n", lineEnd))
			brand["DESIGN-de.md"] = before
			if got := brand.synced()["DESIGN-de.md"]; got != want {
				t.Errorf("%q became %q", before, got)
			}
			if before == want && len(brand.load().Changes().Remaining(&text.File{Text: before})) == 0 {
				t.Errorf("%q is not listed", before)
			}
		}
	}
}

func unmark(marked string) (before, after string) {
	for {
		lead, rest, found := strings.Cut(marked, "«")
		if !found {
			return before + lead, after + lead
		}
		change, rest, _ := strings.Cut(rest, "»")
		old, current, _ := strings.Cut(change, "→")
		before, after, marked = before+lead+old, after+lead+current, rest
	}
}

func TestAPageThatTurnsLightLeavesTheLightThemesProse(t *testing.T) {
	brand := changing(":root { --bg: #0f0f10; }", ":root { --bg: #fdfdf0; }")
	before, want := unmark("## Dark\n\nThe page is «#0f0f10→#fdfdf0».\n\n## Light\n\nText is #0f0f10.\n")
	brand["USAGE.md"] = before
	if got := brand.synced()["USAGE.md"]; got != want {
		t.Errorf("got %q", got)
	}
}

func TestAnotherTokensValueIsNotListed(t *testing.T) {
	const same = "--space-2: 8px; --font-display: Inter, serif; }"
	brand := changing(
		":root { --radius-sm: 8px; --font-body: Inter, serif; "+same,
		":root { --radius-sm: 2px; --font-body: Geist; "+same)
	file := &text.File{Text: "--space-2: 8px;\n| `--space-2` | 8px |\n18px, 0.8px\n--font-display: Inter, serif;"}
	if got := brand.load().Changes().Remaining(file); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestASyncLeavesTheSwatchesRight(t *testing.T) {
	const heading, accentBullet = "# A\n\n## Colour\n\n", "- Primary brand: `#c2184a` (`--accent`)\n"
	const header = "---\ncolors:\n  background: \"#ffffff\"\n  border: \"#cccccc\"\n  text: \"#111111\"\n  accent: "
	for _, each := range []struct{ success, before, want string }{
		// The colour may be there for --success.
		{"#1e9e50", heading + "- Brand green: `#1e9e50`\n", heading + accentBullet + "\n- Brand green: `#1e9e50`\n"},
		{"#1e9e50", heading + "- Primary brand: `#1e9e50`\n", heading + "- Primary brand: `#c2184a`\n"},
		{"#1e9e50", header + "\"#1e9e50\"\n---\n# A\n", header + "\"#c2184a\"\n---\n# A\n"},
		// The host took a button's fill for the page's.
		{"green", heading + "- Background: `#1e9e50`\n",
			heading + "- Page background: `#ffffff` (`--bg`)\n\n- Background: `#c2184a`\n"},
	} {
		others := "; --bg: #fff; --success: " + each.success + "; }"
		brand := changing(":root { --accent: #1e9e50"+others, ":root { --accent: #c2184a"+others)
		brand["DESIGN.md"] = each.before
		if got := brand.synced()["DESIGN.md"]; got != each.want {
			t.Errorf("%q became %q", each.before, got)
		}
	}
}
