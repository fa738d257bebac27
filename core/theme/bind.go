package theme

import (
	"maps"
	"slices"
	"strings"

	"od-lsp/core/design"
	"od-lsp/core/vocab"
)

const (
	// leastInk is the contrast below which a colour cannot have been meant as text, whatever it is called.
	leastInk = 1.8
	// leastOnFill is the contrast that the main text must have on a colour for that to be a surface.
	leastOnFill = vocab.MinContrast
)

// readOn gives the fill that each text colour is read on.
var readOn = map[string]string{
	"--fg": "--bg", "--fg-2": "--bg", "--muted": "--bg", "--meta": "--bg", "--accent-on": vocab.AccentToken,
}

func (s *source) bind() *Theme {
	if len(s.light) == 0 { // a theme that is only dark
		s.light, s.dark = s.dark, nil
	}
	light := slices.Concat(s.loadedFonts(), s.light)
	byDay := resolve(light, false)
	sources := choose(byDay)
	theme := &Theme{Tokens: bindings(sources, byDay), Description: s.description, Files: s.files, Notes: s.notes}
	byNight := resolve(slices.Concat(light, s.dark), true)
	for i, binding := range bindings(darkSources(sources, byDay, byNight), byNight) {
		if binding.Value != theme.Tokens[i].Value {
			theme.Dark = append(theme.Dark, binding)
		}
	}
	return theme
}

// neutrals are the colours that must turn with the page.
var neutrals = strings.Fields("--surface --surface-warm --fg --fg-2 --muted --meta --border --border-soft")

// darkSources gives the dark theme the same variables, so that each token keeps its part. If the page turns dark, a
// neutral that the theme leaves as it was is derived afresh.
func darkSources(sources map[string]string, byDay, byNight values) map[string]string {
	day, _ := byDay.color(sources["--bg"])
	night, _ := byNight.color(sources["--bg"])
	kept := maps.Clone(sources)
	for _, token := range neutrals {
		name := sources[token]
		if isDark(day) != isDark(night) && byDay.byName[name] == byNight.byName[name] {
			delete(kept, token)
		}
	}
	return kept
}

// chooser finds the variable that plays each token's part.
type chooser struct {
	values
	// sources maps a token to its variable.
	sources map[string]string
}

func choose(from values) map[string]string {
	c := chooser{from, map[string]string{}}
	// The page and its text go first, as the other colours are judged against them.
	order := []vocab.Token{*vocab.FindToken("--bg"), *vocab.FindToken("--fg")}
	for _, token := range append(order, vocab.Tokens...) {
		for _, name := range c.candidates(token) {
			if c.sources[token.Name] == "" && c.suits(token, name) {
				c.sources[token.Name] = name
			}
		}
	}
	return c.sources
}

// candidates lists the variables whose names fit a token, the best first.
func (c chooser) candidates(token vocab.Token) []string {
	keys := append([]string{key(token.Name)}, strings.Fields(roles[token.Name])...)
	var names []string
	if token.Name == vocab.AccentToken && c.accentIsSecondary() {
		keys = slices.Insert(keys, 0, "primary")
	} else if _, declared := c.byName[token.Name]; declared {
		names = append(names, token.Name)
	}
	for _, index := range []map[string][]string{c.byKey, c.byInnerKey} {
		for _, each := range keys {
			// Of --color-primary and the --primary behind it, the shorter is the one that the author edits.
			names = append(names, slices.SortedStableFunc(slices.Values(index[each]), func(a, b string) int {
				return len(a) - len(b)
			})...)
		}
	}
	return names
}

// accentIsSecondary tells the themes, such as shadcn's, whose brand colour is "primary" and whose "accent" is a wash.
func (c chooser) accentIsSecondary() bool {
	signs := []string{"primary-fg", "primary-content", "on-primary", "muted-fg"}
	return slices.ContainsFunc(signs, func(each string) bool {
		return len(c.byKey[each])+len(c.byInnerKey[each]) > 0
	})
}

// contrast is that of one variable's colour on another's. It is unknown on a translucent fill.
func (c chooser) contrast(ink, fill string) (float64, bool) {
	inkColor, hasInk := c.color(ink)
	fillColor, hasFill := c.color(fill)
	return inkColor.Contrast(fillColor), hasInk && hasFill && fillColor.A == 1
}

// suits reports whether a variable can do a token's work. A name can mislead: shadcn's --muted is a fill.
func (c chooser) suits(token vocab.Token, name string) bool {
	if _, fits := c.as(token.Kind, name); !fits {
		return false
	}
	switch token.Name {
	case "--surface", "--surface-warm":
		return name == token.Name || c.suitsAsSurface(name)
	case vocab.AccentToken:
		return !c.isWash(name)
	}
	return readOn[token.Name] == "" || c.suitsAsText(token, name)
}

func (c chooser) suitsAsSurface(name string) bool {
	if ratio, known := c.contrast(c.sources["--fg"], name); known {
		return ratio >= leastOnFill
	}
	if ratio, known := c.contrast(name, c.sources["--bg"]); known {
		return ratio < leastInk
	}
	return key(name) != "muted" && key(name) != "secondary" // which are as often text
}

// isWash reports whether an "accent" hardly shows on the page, in a theme that has another brand colour.
func (c chooser) isWash(name string) bool {
	const faint = 1.25
	ratio, known := c.contrast(name, c.sources["--bg"])
	hasOther := len(c.byKey["primary"])+len(c.byKey["brand"]) > 0
	return key(name) == "accent" && hasOther && known && ratio < faint
}

func (c chooser) suitsAsText(token vocab.Token, name string) bool {
	// Where a colour has its own foreground, it is the fill of the pair.
	if len(c.byKey[key(name)+"-fg"]) > 0 {
		return false
	}
	// shadcn's accent-foreground goes with its wash, and not with the primary colour that became the accent.
	if key(name) == "accent-fg" && key(c.sources[vocab.AccentToken]) == "primary" {
		return false
	}
	if ratio, known := c.contrast(name, c.sources[readOn[token.Name]]); known {
		return ratio >= leastInk
	}
	// With no page to judge it on, quiet text must at least not be the opposite of the main text.
	if ratio, known := c.contrast(name, c.sources["--fg"]); known && readOn[token.Name] == "--bg" {
		return ratio < 10
	}
	return true
}

// bindings gives every token a value: its variable's, one that follows from the others, or the schema's default.
func bindings(sources map[string]string, from values) []design.Binding {
	d := deriver{values: from, bound: map[string]*design.Binding{}}
	all := design.Defaults()
	for i, token := range vocab.Tokens {
		name := sources[token.Name]
		if value, fits := from.as(token.Kind, name); fits {
			all[i] = design.Binding{Name: token.Name, Value: value, Confidence: design.Medium, Source: name}
			if name == token.Name {
				all[i].Confidence = design.High
			}
		}
		d.bound[token.Name] = &all[i]
	}
	d.deriveColors()
	d.deriveSizes()
	return all
}
