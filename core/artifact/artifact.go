// Package artifact models Open Design's artifact linter, which searches a page
// with patterns and parses neither HTML nor CSS. It knows one page, and nothing
// of the asset that holds it.
package artifact

import (
	"slices"

	"od-lsp/core/text"
)

// Priority is how much the linter makes of a finding.
type Priority string

// The priorities. By default `od lint` fails only on the first.
const (
	MustMend   Priority = "P0"
	ShouldMend Priority = "P1"
	Advice     Priority = "P2"
)

// Rule is one of the linter's checks.
type Rule struct {
	ID       string
	Priority Priority
	// unless names an earlier rule that silences this one when it fires.
	unless *Rule
	// find gives the offending text, as spans of the file.
	find func(*document) []text.Span
}

// The linter's rules.
var (
	PurpleGradient    = &Rule{"purple-gradient", MustMend, nil, purpleGradients}
	TrustGradient     = &Rule{"trust-gradient", MustMend, PurpleGradient, trustGradients}
	DefaultIndigo     = &Rule{"ai-default-indigo", MustMend, PurpleGradient, strayIndigo}
	EmojiIcon         = &Rule{"emoji-icon", MustMend, nil, emojiIcons}
	LeftAccentCard    = &Rule{"left-accent-card", MustMend, nil, leftAccents}
	SansDisplay       = &Rule{"sans-display", MustMend, nil, sansHeadings}
	InventedMetric    = &Rule{"invented-metric", MustMend, nil, inventedMetrics}
	FillerCopy        = &Rule{"filler-copy", MustMend, nil, fillerCopy}
	ScrollIntoView    = &Rule{"scroll-into-view", MustMend, nil, scrollCalls}
	CapsNoTracking    = &Rule{"all-caps-no-tracking", ShouldMend, nil, crampedCapitals}
	ExternalImage     = &Rule{"external-image", ShouldMend, nil, placeholderImages}
	RawHex            = &Rule{"raw-hex", ShouldMend, nil, rawHexes}
	AccentOveruse     = &Rule{"accent-overuse", ShouldMend, nil, inlineAccents}
	SectionAnchor     = &Rule{"missing-section-anchor", Advice, nil, unanchoredSections}
	SlideThemeMissing = &Rule{"slide-theme-missing", MustMend, nil, unthemedSlides}
	SlideRhythm       = &Rule{"slide-rhythm", ShouldMend, nil, monotonousSlides}
)

// Rules is in the order in which the linter reports.
var Rules = []*Rule{
	PurpleGradient, TrustGradient, DefaultIndigo, EmojiIcon, LeftAccentCard, SansDisplay, InventedMetric, FillerCopy,
	ScrollIntoView, CapsNoTracking, ExternalImage, RawHex, AccentOveruse, SectionAnchor, SlideThemeMissing, SlideRhythm,
}

// Page is an HTML file as the linter reads it.
type Page struct {
	File     *text.File
	document *document
}

// NewPage reads a file.
func NewPage(file *text.File) *Page { return &Page{file, readDocument(file.Text)} }

// Offenders lists the text for which a rule fires, in order. It is empty if the rule does not.
func (p *Page) Offenders(rule *Rule) []text.Span {
	if rule.unless != nil && len(p.Offenders(rule.unless)) > 0 {
		return nil
	}
	spans := rule.find(p.document)
	slices.SortFunc(spans, func(a, b text.Span) int { return a.Start - b.Start })
	return spans
}

// IDs mirrors lintArtifact: it lists the rules that fire, each once, in their order.
func (p *Page) IDs() []string {
	ids := []string{}
	for _, rule := range Rules {
		if len(p.Offenders(rule)) > 0 {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}
