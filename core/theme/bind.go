package theme

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/vocab"
)

// bind gives every token a value. It refuses a theme that would be nothing but the schema's defaults.
func (s *source) bind() (*Theme, error) {
	main := chooseCore(s.main)
	theme := &Theme{Description: s.description, Files: s.files}
	if len(main.sources) == 0 {
		s.listFaults(theme, main.faults, "")
		return nil, s.refusal(main.values, theme.Unread)
	}
	main.choose(vocab.Tokens)
	s.listFaults(theme, main.faults, "")
	theme.Tokens = main.bindings()
	theme.Dark = s.bindVariant(theme, main, s.dark, "dark")
	if page, known := main.color(main.sources["--bg"]); known && isDark(page) {
		theme.Light = s.bindVariant(theme, main, s.light, "light")
	}
	for _, font := range loadedFonts(s.main.variables) {
		if _, wasUsed := main.resolved[font.label]; wasUsed {
			s.note("%s is set at run time, so its family was guessed from its name: %s.", font.name, font.value)
		}
	}
	s.noteFontFallbacks(main)
	theme.Notes = s.notes
	return theme, nil
}

func (s *source) noteFontFallbacks(main *chooser) {
	var extended []string
	for _, token := range vocab.Tokens {
		value, err := main.as(token.Kind, main.sources[token.Name])
		if token.Kind == vocab.FontFamily && err == nil && lacksFallback(value) {
			extended = append(extended, token.Name)
		}
	}
	if len(extended) > 0 {
		s.note("A generic font family was added to %s, for readers who do not have the theme's fonts.",
			english.List(extended, "and"))
	}
}

// listFaults adds to a theme's unread values. Each variable is listed once, for the first token that wanted it.
func (s *source) listFaults(theme *Theme, faults []fault, scheme string) {
	listed := map[string]bool{}
	for _, each := range theme.Unread {
		listed[each.Name] = true
	}
	for _, each := range faults {
		if !listed[each.label] {
			listed[each.label] = true
			theme.Unread = append(theme.Unread, Unread{each.label, each.token, scheme, each.cause.Error()})
		}
		if errors.Is(each.cause, errUndeclared) && s.missingPackage != "" {
			s.note("%s", s.missingPackage)
		}
		if errors.Is(each.cause, errNoToken) && len(s.files) == 1 {
			s.note("If the tokens are split over several files, import their resolver file or their folder.")
		}
	}
}

// neutrals are the colours that must turn with the page.
var neutrals = strings.Fields("--surface --surface-warm --fg --fg-2 --muted --meta --border --border-soft")

// bindVariant lists the tokens that differ in a second scheme. Each token keeps its variable, and so its part. If the
// page turns from light to dark or back, a neutral that the theme leaves as it was is derived afresh.
func (s *source) bindVariant(theme *Theme, main *chooser, from scheme, name string) []design.Binding {
	if len(from.variables) == 0 {
		return nil
	}
	other := &chooser{values: index(from), sources: maps.Clone(main.sources)}
	for _, token := range vocab.Tokens {
		label := other.sources[token.Name]
		if _, err := other.as(token.Kind, label); label != "" && err != nil {
			other.faults = append(other.faults, fault{label, token.Name, err})
			// The main theme's value is nearer to the brand than the schema's default is.
			other.resolved[label] = main.resolve(label)
		}
	}
	other.chooseNew(main)
	s.listFaults(theme, other.faults, name)

	before, hadPage := main.color(main.sources["--bg"])
	after, hasPage := other.color(other.sources["--bg"])
	turns := (hadPage && isDark(before)) != (hasPage && isDark(after))
	for _, token := range neutrals {
		if label := other.sources[token]; turns && main.resolve(label) == other.resolve(label) {
			delete(other.sources, token)
		}
	}
	var changed []design.Binding
	for i, binding := range other.bindings() {
		if binding.Value != theme.Tokens[i].Value {
			changed = append(changed, binding)
		}
	}
	return changed
}

// chooseNew finds a variable for the tokens that the main scheme lacks, among those that this scheme sets differently.
func (c *chooser) chooseNew(main *chooser) {
	c.choose(slices.Concat(coreTokens, vocab.Tokens))
	for token, label := range c.sources {
		if main.sources[token] == "" && main.resolve(label) == c.resolve(label) {
			delete(c.sources, token)
		}
	}
}

// bindings gives every token a value: its variable's, one that follows from the others, or the schema's default.
func (c *chooser) bindings() []design.Binding {
	d := deriver{values: c.values, bound: map[string]*design.Binding{}}
	all := design.Defaults()
	for i, token := range vocab.Tokens {
		label := c.sources[token.Name]
		if value, err := c.as(token.Kind, label); label != "" && err == nil {
			if token.Kind == vocab.FontFamily && lacksFallback(value) {
				value += ", " + genericFamily(strings.ToLower(token.Name+label+value))
			}
			all[i] = design.Binding{Name: token.Name, Value: value, Confidence: design.Medium, Source: label}
			if c.byLabel[label].name == token.Name {
				all[i].Confidence = design.High
			}
		}
		d.bound[token.Name] = &all[i]
	}
	d.deriveColors()
	d.deriveSizes()
	return all
}

// noColorsError refuses a theme that gives none of the page, text and accent colours.
type noColorsError struct {
	message string
	// size counts the unusable core colours and then all variables, so that of a folder's refusals the most telling
	// can be shown.
	size []int
}

func (e *noColorsError) Error() string { return e.message }

func (s *source) refusal(from values, unread []Unread) error {
	name := path.Base(s.files[0])
	if len(s.main.variables) == 0 {
		first := name + " declares no custom properties or design tokens for the page."
		return errors.New(strings.Join(append([]string{first}, s.notes...), " "))
	}
	sentences := []string{name + " gives no colour for the page, the text or the accent, so nothing was written."}
	for _, each := range unread {
		sentences = append(sentences, each.String())
	}
	var colors []string
	for _, v := range s.main.variables {
		if _, isColor := from.color(v.label); isColor && !v.onlyForAliases {
			colors = append(colors, v.label)
		}
	}
	if len(unread) == 0 && len(colors) > 0 {
		sentences = append(sentences, fmt.Sprintf("It has %s (%s), but no name says what a colour is for.",
			english.Count(len(colors), "colour"), english.Some(colors, 3)))
	}
	if len(unread) == 0 {
		sentences = append(sentences, `Add three colours called "background", "text" and "primary", `+
			"which may be aliases of others, and import the theme again.")
	}
	return &noColorsError{strings.Join(append(sentences, s.notes...), " "), []int{len(unread), len(s.main.variables)}}
}

var genericFamilies = strings.Fields("serif sans-serif monospace cursive fantasy system-ui ui-serif ui-sans-serif " +
	"ui-monospace ui-rounded")

// lacksFallback reports whether a font stack names no generic family. A browser that has none of its typefaces then
// uses Times, even for code.
func lacksFallback(stack string) bool {
	return !slices.ContainsFunc(css.Split(strings.ToLower(stack), ","), func(family string) bool {
		return slices.Contains(genericFamilies, family)
	})
}
