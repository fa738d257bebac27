package artifact

import (
	"regexp"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

var (
	sectionTag    = js.Regexp(`<section\b[^>]*>`)
	sectionAnchor = js.Regexp(`data-(?:od-id|screen-label)\s*=`)
)

func unanchoredSections(d *document) []text.Span {
	var tags []text.Span
	for _, tag := range find(sectionTag, d.lower) {
		if !sectionAnchor.MatchString(d.text[tag.Start:tag.End]) {
			tags = append(tags, tag)
		}
	}
	return d.inFile(tags...)
}

var (
	deckSign   = js.Regexp(`class\s*=\s*["'][^"']*\bslide\b`)
	slideClass = js.Regexp(`<section\s+class\s*=\s*["']([^"']*\bslide\b[^"']*)["']`)
	themeWord  = js.Regexp(`\b(?:light|dark)\b`)
	// slideThemes is in order of precedence.
	slideThemes = []slideTheme{
		{js.Regexp(`hero\s+dark`), true}, {js.Regexp(`hero\s+light`), false},
		{js.Regexp(`\bdark\b`), true}, {js.Regexp(`\blight\b`), false},
	}
)

type slideTheme struct {
	class *regexp.Regexp
	dark  bool
}

// slides gives the class of each section that has it as its first attribute, with the word "slide" in it.
func (d *document) slides() []text.Span {
	if !deckSign.MatchString(d.text) {
		return nil
	}
	return find(slideClass, d.lower)
}

func unthemedSlides(d *document) []text.Span {
	var classes []text.Span
	for _, class := range d.slides() {
		if !themeWord.MatchString(d.text[class.Start:class.End]) {
			classes = append(classes, class)
		}
	}
	return d.inFile(classes...)
}

func themeOf(class string) (dark, found bool) {
	for _, theme := range slideThemes {
		if theme.class.MatchString(class) {
			return theme.dark, true
		}
	}
	return false, false
}

// monotonousSlides gives the third slide of each run in one theme. A slide with no theme does not end a run.
func monotonousSlides(d *document) []text.Span {
	const tooMany = 3
	var classes []text.Span
	length, runIsDark := 0, false
	for _, class := range d.slides() {
		dark, themed := themeOf(d.text[class.Start:class.End])
		if !themed {
			continue
		}
		if dark != runIsDark {
			length, runIsDark = 0, dark
		}
		length++
		if length == tooMany {
			classes = append(classes, class)
		}
	}
	return d.inFile(classes...)
}
