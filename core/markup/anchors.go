package markup

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

var (
	// A heading starts with #, or has a line of = or - below it.
	anyHeading = regexp.MustCompile(`(?m)^[ \t>\x{FEFF}]*#{1,6}[ \t]+(.+)$|^(.+)\n {0,3}(?:=+|-+)[ \t\r]*$`)
	explicitID = regexp.MustCompile(`\b(?:id|name)=["']?([^"'\s>]+)|\{:? ?#([^\s}]+)`)
	// unrendered is the part of a heading that a reader does not see.
	unrendered   = regexp.MustCompile(`\]\([^)]*\)|<[^>]*>|\{:? ?#[^}]*\}`)
	repeatNumber = regexp.MustCompile(`[-_]\d+$`)
)

// Anchors are the places in a Markdown text to which a link's #fragment can lead. Renderers differ on punctuation, so
// only letters and digits are compared.
type Anchors map[string]bool

// AnchorsIn finds the headings and the explicit ids of a text.
func AnchorsIn(source string) Anchors {
	anchors := Anchors{"": true, "top": true}
	for _, match := range anyHeading.FindAllStringSubmatch(source, -1) {
		heading := html.UnescapeString(match[1] + match[2])
		anchors[lettersOf(heading)] = true
		anchors[lettersOf(unrendered.ReplaceAllString(heading, ""))] = true
	}
	for _, match := range explicitID.FindAllStringSubmatch(source, -1) {
		anchors[lettersOf(match[1]+match[2])] = true
	}
	return anchors
}

// Has also takes the number that renderers add to a heading that is repeated.
func (a Anchors) Has(fragment string) bool {
	return a[lettersOf(fragment)] || a[lettersOf(repeatNumber.ReplaceAllString(fragment, ""))]
}

func lettersOf(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
