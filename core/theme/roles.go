package theme

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"od-lsp/core/text"
)

// roles gives, for each token, the names that themes use for the same part, the best first. The token's own name is
// tried before them. They are spelt as key spells them, and cover the habits of shadcn, Tailwind, Bootstrap,
// Material, Primer, Radix, daisyUI, Spectrum, Fluent and hand-written themes.
var roles = map[string]string{
	"--bg": "bg body-bg bg-body page-bg bg-page bg-base bg-primary bg-canvas canvas canvas-bg page paper " +
		"base-100 bg-1 surface-0 surface surface-1",
	"--surface": "card card-bg bg-card bg-surface bg-elevated surface-raised surface-container-low surface-container " +
		"panel panel-bg panel-solid popover bg-paper bg-secondary surface-2 bg-2 bg-soft base-200",
	"--surface-warm": "bg-muted muted-bg bg-subtle surface-muted surface-subtle surface-variant tertiary-bg " +
		"bg-tertiary bg-alt accent-bg surface-3 base-300 muted secondary",
	"--fg": "text text-primary fg-primary text-base text-body body-text body font font-base ink on-bg on-surface " +
		"base-content content-primary text-1 fg-1",
	"--fg-2": "text-secondary fg-secondary secondary-text content-secondary text-2 ink-2",
	"--muted": "muted-fg text-muted fg-muted muted-text ink-muted text-subtle fg-subtle text-dim dimmed subtext " +
		"text-light on-surface-variant text-secondary fg-secondary secondary-text text-2 body-subtext " +
		"neutral-subdued-content ink-lighter placeholder",
	"--meta":        "text-tertiary fg-tertiary text-faint text-3 caption",
	"--border":      "border-base border-primary outline divider line rule stroke separator hairline body-divider",
	"--border-soft": "border-subtle border-muted border-light border-secondary outline-variant separator divider",
	"--accent": "primary brand brand-primary accent-primary action-primary bg-accent-emphasis brand-1 accent-9 " +
		"bg-brand brand-bg bg-accent accent-bg primary-600 primary-500 brand-600 brand-500 accent-600 accent-500 link",
	"--accent-on": "primary-fg on-primary primary-content primary-contrast primary-contrast-text text-on-primary " +
		"accent-fg on-accent accent-contrast accent-text text-on-accent brand-fg on-brand fg-on-emphasis " +
		"text-on-brand text-brand-on-brand primary-button-text",
	"--accent-hover":  "primary-hover brand-hover bg-brand-hover accent-bg-hover",
	"--accent-active": "primary-active primary-pressed brand-active accent-pressed",
	"--success": "positive ok fg-success status-success bg-positive positive-bg success-text success-600 " +
		"success-500 green green-600 green-500",
	"--warn": "warning caution fg-attention status-warning bg-warning notice-bg warning-highlight " +
		"warning-500 yellow amber orange amber-500 yellow-500",
	"--danger": "destructive error negative critical fg-danger status-error status-danger bg-danger " +
		"negative-bg error-text error-600 error-500 danger-600 red red-600 red-500",
	"--font-display": "display display-font font-heading font-headings heading-font heading headings-font " +
		"font-title title-font h1-font",
	"--font-body": "body-font font-sans sans sans-font font-sans-serif sans-serif font-base base-font font-text " +
		"font-primary font-ui font body font-medium-font font-serif serif",
	"--font-mono": "mono mono-font font-monospace monospace monospace-font font-code code-font",
	"--text-xs":   "font-size-xs text-size-xs fs-xs",
	"--text-sm":   "font-size-sm font-size-small text-size-sm fs-sm",
	"--text-base": "font-size-base font-size-md font-size-body body-font-size text-md font-size fs-base " +
		"body-medium-font-size text-body-size-medium body-size-m font-medium-font-size",
	"--text-lg":  "font-size-lg font-size-large text-size-lg fs-lg",
	"--text-xl":  "font-size-xl text-size-xl fs-xl",
	"--text-2xl": "font-size-2xl text-size-2xl fs-2xl",
	"--text-3xl": "font-size-3xl text-size-3xl fs-3xl h1-font-size",
	"--text-4xl": "font-size-4xl text-size-4xl fs-4xl display-font-size",
	"--leading-body": "leading-normal line-height-body body-line-height line-height-base line-height-normal " +
		"line-height text-body-line-height-medium",
	"--leading-tight":    "line-height-tight line-height-heading heading-line-height",
	"--tracking-display": "tracking-tight letter-spacing-tight heading-letter-spacing",
	"--space-1":          "spacing-1",
	"--space-2":          "spacing-2",
	"--space-3":          "spacing-3",
	"--space-4":          "spacing-4",
	"--space-5":          "spacing-5",
	"--space-6":          "spacing-6",
	"--space-8":          "spacing-8",
	"--space-12":         "spacing-12",
	"--radius-sm":        "radius-small radius-field radius-control",
	"--radius-md":        "radius-medium radius-card radius-box radius radius-base",
	"--radius-lg":        "radius-large radius-xl radius-panel",
	"--radius-pill":      "radius-full radius-round",
	"--elev-flat":        "shadow-none",
	"--elev-ring":        "shadow-ring",
	"--elev-raised": "shadow-raised shadow-md shadow-medium shadow-card shadow elevation-2 elevation shadow-sm " +
		"card-shadow",
	"--focus-ring":    "shadow-focus focus-shadow shadow-focus-ring focus",
	"--motion-fast":   "duration-fast duration-short transition-fast",
	"--motion-base":   "duration-base duration-normal duration-medium duration transition-duration",
	"--ease-standard": "ease easing easing-standard ease-out transition-timing-function",
	"--container-max": "container container-width max-width content-width page-width",

	"--container-gutter-desktop": "gutter-desktop",
	"--container-gutter-tablet":  "gutter-tablet",
	"--container-gutter-phone":   "gutter-phone gutter-mobile",
}

var (
	// fillers say nothing about a variable's part.
	fillers = text.Set(strings.Fields("color colors colour colours c theme extend sys semantic global token tokens " +
		"default main palette family families stack typography"))
	synonyms = strings.NewReplacer(
		"-background-", "-bg-", "-foreground-", "-fg-", "-fonts-", "-font-", "-font-sizes-", "-font-size-",
		"-border-radius-", "-radius-", "-radii-", "-radius-", "-rounded-", "-radius-", "-shadows-", "-shadow-",
		"-corner-radius-", "-radius-", "-size-radius-", "-radius-",
		"-box-shadow-", "-shadow-", "-motion-duration-", "-duration-", "-motion-easing-", "-easing-")
	// notNamespaces are first words that make a variable one of a component, a state or a hue, and not the page's.
	notNamespaces = text.Set(strings.Fields("sidebar chart button btn input field form nav navbar header footer " +
		"menu modal dialog tooltip toast alert badge tag table tab code pre selection scrollbar overlay icon logo " +
		"hero hover active disabled inverse inverted dark light blue purple pink teal cyan indigo gray grey info"))
	wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)
)

// key spells a variable's name in one way for all habits: --fgColor-default and --color-foreground are both "fg".
func key(name string) string {
	words := slices.DeleteFunc(wordsOf(name), func(word string) bool { return fillers[word] })
	return strings.Trim(synonyms.Replace("-"+strings.Join(words, "-")+"-"), "-")
}

// wordsOf takes a name apart, in any script, at its punctuation and at its inner capitals.
func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(wordBreak.ReplaceAllString(name, "$1-$2")), func(r rune) bool {
		return r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// roleWords holds the first word of every name in roles.
var roleWords = func() map[string]bool {
	words := map[string]bool{}
	for token, names := range roles {
		for name := range strings.FieldsSeq(token[2:] + " " + names) {
			first, _, _ := strings.Cut(name, "-")
			words[first] = true
		}
	}
	return words
}()

// namespaces finds the first words that are only a library's or a brand's, as in bs-body-bg. A good share of a theme's
// keys have such a word, where a component's name starts only a few.
func namespaces(keys []string) map[string]bool {
	const leastKeys, leastShare = 3, 8
	counts := map[string]int{}
	for _, each := range keys {
		first, _, _ := strings.Cut(each, "-")
		counts[first]++
	}
	found := map[string]bool{}
	for word, count := range counts {
		isCommon := count >= leastKeys && count >= len(keys)/leastShare
		found[word] = isCommon && !roleWords[word] && !notNamespaces[word]
	}
	return found
}
