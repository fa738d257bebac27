package theme

import (
	"errors"
	"slices"
	"strings"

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

// chooser finds the variable that plays each token's part.
type chooser struct {
	values
	// sources maps a token to the label of its variable.
	sources map[string]string
	// faults lists the variables that were passed over only because their values are unusable.
	faults []fault
}

// fault is why a variable could not serve a token.
type fault struct {
	label, token string
	cause        error
}

// choose finds a variable for each of some tokens that has none yet.
func (c *chooser) choose(tokens []vocab.Token) {
	for _, token := range tokens {
		for _, label := range c.candidates(token) {
			if c.sources[token.Name] != "" {
				break
			}
			_, err := c.as(token.Kind, label)
			if err == nil && c.suits(token, label) {
				c.sources[token.Name] = label
			} else if err != nil && !errors.Is(err, errOtherKind) && !namesOtherKind(label, token.Kind) {
				c.faults = append(c.faults, fault{label, token.Name, err})
			}
		}
	}
}

// namesOtherKind holds for --heading-color as a font: its key is "heading", but it was never meant as one.
func namesOtherKind(label string, kind vocab.TokenKind) bool {
	return kind != vocab.Color && slices.Contains(wordsOf(label), "color")
}

// coreTokens are the page, its text and the accent. They are chosen first, as other colours are judged against them.
var coreTokens = []vocab.Token{*vocab.FindToken("--bg"), *vocab.FindToken("--fg"), *vocab.FindToken(vocab.AccentToken)}

func chooseCore(from scheme) *chooser {
	c := &chooser{values: index(from), sources: map[string]string{}}
	c.choose(coreTokens)
	return c
}

// coreColors counts the core tokens for which a scheme has a variable, even one whose value is unusable.
func coreColors(in scheme) int {
	c := chooseCore(in)
	for _, each := range c.faults {
		c.sources[each.token] = each.label
	}
	return len(c.sources)
}

// candidates lists the variables whose names fit a token, the best first.
func (c *chooser) candidates(token vocab.Token) []string {
	keys := append([]string{key(token.Name)}, strings.Fields(roles[token.Name])...)
	var names []string
	if token.Name == vocab.AccentToken && c.accentIsSecondary() {
		keys = slices.Insert(keys, 0, "primary")
	} else if slices.Contains(c.byKey[key(token.Name)], token.Name) {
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
func (c *chooser) accentIsSecondary() bool {
	signs := []string{"primary-fg", "primary-content", "on-primary", "muted-fg"}
	return slices.ContainsFunc(signs, func(each string) bool {
		return len(c.byKey[each])+len(c.byInnerKey[each]) > 0
	})
}

// contrast is that of one variable's colour on another's. It is unknown on a translucent fill.
func (c *chooser) contrast(ink, fill string) (float64, bool) {
	inkColor, hasInk := c.color(ink)
	fillColor, hasFill := c.color(fill)
	return inkColor.Contrast(fillColor), hasInk && hasFill && fillColor.A == 1
}

// suits reports whether a variable can do a token's work. A name can mislead: shadcn's --muted is a fill.
func (c *chooser) suits(token vocab.Token, name string) bool {
	switch token.Name {
	case "--surface", "--surface-warm":
		return name == token.Name || c.suitsAsSurface(name)
	case vocab.AccentToken, "--success", "--warn", "--danger":
		return !c.isWash(name)
	}
	return readOn[token.Name] == "" || c.suitsAsText(token, name)
}

func (c *chooser) suitsAsSurface(name string) bool {
	if ratio, known := c.contrast(c.sources["--fg"], name); known {
		return ratio >= leastOnFill
	}
	if ratio, known := c.contrast(name, c.sources["--bg"]); known {
		return ratio < leastInk
	}
	return key(name) != "muted" && key(name) != "secondary" // which are as often text
}

// isWash reports whether a colour hardly shows on the page, and is a fill or an "accent" beside another brand colour.
func (c *chooser) isWash(name string) bool {
	const faint = 1.25
	ratio, known := c.contrast(name, c.sources["--bg"])
	hasOther := len(c.byKey["primary"])+len(c.byKey["brand"]) > 0
	isFill := slices.Contains(strings.Split(key(name), "-"), "bg")
	return (key(name) == "accent" && hasOther || isFill) && known && ratio < faint
}

func (c *chooser) suitsAsText(token vocab.Token, name string) bool {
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
