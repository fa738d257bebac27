package vocab

import (
	"slices"
	"strings"
)

// Layer is a group of tokens that share who decides their values.
type Layer struct {
	Name string
	// Decides says who chooses the values, and Missing what breaks without one.
	Decides, Missing string
	// OwnValue says that no shared value exists, so a Default is only the importer's guess.
	OwnValue bool
}

// The layers of the token schema.
var (
	Identity = &Layer{"A1-identity", "Each design system chooses its own value, which makes the brand recognisable.",
		"If the token is missing, nothing replaces it, and a browser ignores every declaration that uses it.", true}
	Structure = &Layer{"A1-structure", "Each design system chooses its own scale and layout.",
		"There is no shared default, so if the token is missing, sizes that use it fall back to the browser's own.",
		true}
	Shared = &Layer{"A2", "Open Design suggests a value that suits most brands, and a design system may choose another.",
		"The default is not filled in at run time, so if the token is missing, a browser ignores every declaration " +
			"that uses it.", false}
	Slot = &Layer{"B-slot", "A design system that needs this extra shade gives it a value of its own. Others set it to the related token with `var()`.",
		"That alias is not filled in at run time, so if the token is missing, shared components lose that colour.",
		false}
	Extension = &Layer{"brand extension", "Only this design system declares the token, which Open Design's list of extra tokens or the od-lsp config allows.",
		"Shared components never use it, so only this design system's own rules break without it.", true}
)

// Layers lists the layers of the schema.
var Layers = []*Layer{Identity, Structure, Shared, Slot}

// TokenKind is the type of a token's value, as design-tokens.json names it.
type TokenKind string

// The kinds of token.
const (
	Color      TokenKind = "color"
	FontFamily TokenKind = "fontFamily"
	Dimension  TokenKind = "dimension"
	Ratio      TokenKind = "number"
	Shadow     TokenKind = "shadow"
	Duration   TokenKind = "duration"
	Easing     TokenKind = "cubicBezier"
	OtherKind  TokenKind = "other"
)

var kindNames = map[TokenKind]string{Color: "a colour", FontFamily: "a font stack", Dimension: "a length", Ratio: "a number",
	Shadow: "a shadow", Duration: "a duration", Easing: "an easing curve", OtherKind: "a value"}

// Describe names the kind for a message.
func (k TokenKind) Describe() string {
	return kindNames[k]
}

// Token is one name of the contract that every design system declares.
type Token struct {
	Name    string
	Layer   *Layer
	Kind    TokenKind
	Default string
	Doc     string
	// Hints are the words, space-separated, by which the importer finds the token under another name.
	Hints string
}

// AccentToken is the one brand colour, whose uses the host counts.
const AccentToken = "--accent"

const sans = `Inter, ui-sans-serif, system-ui, -apple-system, BlinkMacSystemFont, "Segoe UI", sans-serif`

// Tokens is the schema, in its order.
var Tokens = []Token{
	{"--bg", Identity, Color, "#f8fafc", "The page's background.", "background bg"},
	{"--surface", Identity, Color, "#ffffff", "Cards and raised panels.", "surface card popover panel"},
	{"--surface-warm", Slot, Color, "var(--surface)", "A third, warmer surface.", "surface-warm secondary subtle"},
	{"--fg", Identity, Color, "#111827", "Main text.", "foreground text fg"},
	{"--fg-2", Slot, Color, "var(--fg)", "The second tier of text.", "text-secondary secondary-foreground secondary-fg fg-2"},
	{"--muted", Identity, Color, "#6b7280", "Captions and quiet text.", "muted placeholder subtext"},
	{"--meta", Slot, Color, "var(--muted)", "The faintest text, such as dates.", "meta caption tertiary"},
	{"--border", Identity, Color, "#d1d5db", "Ordinary edges.", "border"},
	{"--border-soft", Slot, Color, "var(--border)", "Faint dividers.", "border-soft border-subtle separator"},
	{AccentToken, Identity, Color, "#2563eb", "The one brand colour.", "accent primary brand"},
	{"--accent-on", Shared, Color, "#ffffff", "Text on an accent fill.", "accent-on primary-foreground accent-foreground on-primary"},
	{"--accent-hover", Shared, Color, "color-mix(in oklab, var(--accent), black 8%)", "An accent fill under the pointer.", ""},
	{"--accent-active", Shared, Color, "color-mix(in oklab, var(--accent), black 14%)", "An accent fill while pressed.", ""},
	{"--success", Shared, Color, "#16a34a", "A good outcome.", "success positive"},
	{"--warn", Shared, Color, "#eab308", "Caution.", "warning warn"},
	{"--danger", Shared, Color, "#dc2626", "Failure or destruction.", "danger error destructive"},
	{"--font-display", Identity, FontFamily, sans, "The typefaces of headings.", "font-display font-heading font-title font-sans font-family"},
	{"--font-body", Identity, FontFamily, sans, "The typefaces for reading.", "font-body font-sans font-family font"},
	{"--font-mono", Shared, FontFamily, `ui-monospace, "SF Mono", "JetBrains Mono", Menlo, Monaco, Consolas, monospace`, "The typefaces of code.", "font-mono font-code font-monospace"},
	{"--text-xs", Structure, Dimension, "0.75rem", "The smallest text size.", ""},
	{"--text-sm", Structure, Dimension, "0.875rem", "The small text size.", ""},
	{"--text-base", Structure, Dimension, "1rem", "The body text size.", ""},
	{"--text-lg", Structure, Dimension, "1.125rem", "The size of large body text and H3.", ""},
	{"--text-xl", Structure, Dimension, "1.375rem", "The size of H2.", ""},
	{"--text-2xl", Structure, Dimension, "1.75rem", "The size of a section title.", ""},
	{"--text-3xl", Structure, Dimension, "2.25rem", "The size of H1.", ""},
	{"--text-4xl", Structure, Dimension, "3rem", "The size of hero text.", ""},
	{"--leading-body", Structure, Ratio, "1.55", "The line height of prose.", ""},
	{"--leading-tight", Structure, Ratio, "1.15", "The line height of headings.", ""},
	{"--tracking-display", Structure, Dimension, "0", "The letter spacing of big type.", ""},
	{"--space-1", Shared, Dimension, "4px", "Spacing step 1.", ""},
	{"--space-2", Shared, Dimension, "8px", "Spacing step 2.", ""},
	{"--space-3", Shared, Dimension, "12px", "Spacing step 3.", ""},
	{"--space-4", Shared, Dimension, "16px", "Spacing step 4.", ""},
	{"--space-5", Shared, Dimension, "20px", "Spacing step 5.", ""},
	{"--space-6", Shared, Dimension, "24px", "Spacing step 6.", ""},
	{"--space-8", Shared, Dimension, "32px", "Spacing step 8.", ""},
	{"--space-12", Shared, Dimension, "48px", "Spacing step 12.", ""},
	{"--section-y-desktop", Structure, Dimension, "96px", "Section padding on a wide screen.", ""},
	{"--section-y-tablet", Structure, Dimension, "68px", "Section padding on a medium screen.", ""},
	{"--section-y-phone", Structure, Dimension, "48px", "Section padding on a narrow screen.", ""},
	{"--radius-sm", Shared, Dimension, "8px", "The corners of controls.", "radius-sm radius-small"},
	{"--radius-md", Shared, Dimension, "12px", "The corners of cards.", "radius-md radius-card radius"},
	{"--radius-lg", Shared, Dimension, "16px", "The corners of big panels.", "radius-lg radius-xl radius-panel"},
	{"--radius-pill", Shared, Dimension, "9999px", "Fully round ends.", "radius-pill radius-full"},
	{"--elev-flat", Shared, Shadow, "none", "No shadow.", "elev-flat shadow-none"},
	{"--elev-ring", Shared, Shadow, "0 0 0 1px var(--border)", "An outline drawn as a shadow.", "elev-ring ring"},
	{"--elev-raised", Shared, Shadow, "0 2px 8px color-mix(in oklab, var(--fg), transparent 92%)", "A lifted shadow.", "elev-raised shadow elevation"},
	{"--focus-ring", Shared, Shadow, "0 0 0 3px color-mix(in oklab, var(--accent), transparent 70%)", "The mark of keyboard focus.", "focus-ring focus"},
	{"--motion-fast", Shared, Duration, "150ms", "The time for small changes.", "motion-fast duration-fast"},
	{"--motion-base", Shared, Duration, "200ms", "The time for ordinary changes.", "motion-base duration-base duration"},
	{"--ease-standard", Shared, Easing, "cubic-bezier(0.2, 0, 0, 1)", "The timing curve.", "ease-standard ease easing"},
	{"--container-max", Structure, Dimension, "1120px", "The widest that content gets.", "container-max container"},
	{"--container-gutter-desktop", Structure, Dimension, "32px", "The side margin on a wide screen.", "container-gutter-desktop gutter-desktop"},
	{"--container-gutter-tablet", Structure, Dimension, "24px", "The side margin on a medium screen.", "container-gutter-tablet gutter-tablet"},
	{"--container-gutter-phone", Structure, Dimension, "16px", "The side margin on a narrow screen.", "container-gutter-phone gutter-phone"},
}

var tokenOrder = func() map[string]int {
	order := map[string]int{}
	for i, token := range Tokens {
		order[token.Name] = i
	}
	return order
}()

// FindToken looks a schema token up.
func FindToken(name string) *Token {
	if i, found := tokenOrder[name]; found {
		return &Tokens[i]
	}
	return nil
}

// KindOfToken is the kind of any token: the schema's, or else the one that its prefix implies.
func KindOfToken(name string) TokenKind {
	if token := FindToken(name); token != nil {
		return token.Kind
	}
	for kind, prefixes := range kindPrefixes {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return kind
		}
	}
	return OtherKind
}

var kindPrefixes = map[TokenKind][]string{
	FontFamily: {"--font-"}, Ratio: {"--leading-"}, Duration: {"--motion-"}, Shadow: {"--elev-"},
	Dimension: {"--text-", "--space-", "--section-y-", "--radius-", "--container-", "--tracking-"},
}

var tailwindPrefixes = strings.NewReplacer("--space-", "--spacing-", "--section-y-", "--spacing-section-", "--elev-", "--shadow-",
	"--focus-ring", "--shadow-focus-ring", "--motion-", "--duration-", "--container-gutter-", "--spacing-container-")

// TailwindNames are the token's names in a Tailwind @theme block.
func (t *Token) TailwindNames() []string {
	switch {
	case t.Kind == Color:
		return []string{"--color" + t.Name[1:]}
	case t.Name == "--font-body":
		return []string{t.Name, "--font-sans"}
	}
	return []string{tailwindPrefixes.Replace(t.Name)}
}

// ExtensionPrefix starts the names that any brand may add.
const ExtensionPrefix = "--tag-bg-"

// Extensions holds the extra tokens that the host's guards allow, by folder name.
var Extensions = map[string][]string{
	"default": {"--space-20"},
	"openai":  {"--space-16"},
	"kami": {"--accent-light", "--text-md", "--leading-display", "--leading-dense", "--tracking-eyebrow", "--tracking-label",
		"--space-7", "--space-18", "--space-22", "--radius-xs", "--radius-xl", "--elev-ring-accent"},
	"tom-modern": {"--tm-accent-soft", "--tm-shadow-hard", "--tm-shadow-soft", "--tm-shadow-code", "--tm-header-height",
		"--tm-code-bg", "--tm-code-panel", "--tm-code-text"},
}

// TextPair is a text colour and the fill that it is read on.
type TextPair struct {
	Text, Fill string
	// Severity is what low contrast is reported as. The faint tiers are only shown on hover.
	Severity Severity
}

// TextPairs lists the pairs whose contrast matters.
var TextPairs = []TextPair{{"--fg", "--bg", Warning}, {"--muted", "--bg", Info}, {"--accent-on", AccentToken, Info},
	{"--fg-2", "--bg", Off}, {"--meta", "--bg", Off}}

// The limits on colour.
const (
	MinContrast = 4.5
	// AccentLimit is the token contract's count of accent uses outside :root.
	AccentLimit = 2
	// ArtifactAccentLimit is the artifact linter's count, outside <style>.
	ArtifactAccentLimit = 6
)
