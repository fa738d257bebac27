package design

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// This file decides which old values in prose a sync may change. It changes one only where the place is certain.

// UsageFile is the usual name of a package's guide for agents.
const UsageFile = "USAGE.md"

// IsGuide reports whether a path in a package is that of DESIGN.md, a translation of it or the usual usage file.
func IsGuide(name string) bool {
	isTranslation := strings.HasPrefix(name, "DESIGN-") && path.Ext(name) == ".md" && path.Dir(name) == "."
	return name == vocab.ProseFile || name == UsageFile || isTranslation
}

// Guides lists the files whose prose a sync changes. One that is not UTF-8 cannot be edited.
func (p *Package) Guides() []*text.File {
	var guides []*text.File
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if file := p.files[name]; (IsGuide(name) || file == p.Usage) && file.IsUTF8() {
			guides = append(guides, file)
		}
	}
	return guides
}

// ProseSync is what brings the guides into step with the tokens that have changed.
type ProseSync struct {
	// Edits changes the Certain places, and corrects the Swatches unless SwatchesStayWrong.
	Edits   []text.Edit
	Certain []Outdated
	// Swatches lists those that would be wrong with only the certain places changed.
	Swatches          []WrongSwatch
	SwatchesStayWrong bool
}

// Prose works out the changes to the guides.
func (c Changes) Prose() ProseSync {
	var sync ProseSync
	for _, guide := range c.pkg.Guides() {
		var edits []text.Edit
		for _, place := range c.find(guide) {
			isTaken := len(edits) > 0 && edits[len(edits)-1].Span.End > place.Span.Start
			if !isTaken && c.isCertain(place) {
				sync.Certain = append(sync.Certain, place)
				edits = append(edits, place.Edit)
			}
		}
		if prose := c.pkg.Prose; prose != nil && guide == prose.File && c.Any() {
			sync.Swatches = c.spoiltSwatches(edits)
			corrected, possible := c.withRightSwatches(edits)
			edits, sync.SwatchesStayWrong = corrected, !possible
		}
		sync.Edits = append(sync.Edits, edits...)
	}
	return sync
}

// isCertain reports whether a place can mean nothing but its token's old value.
func (c Changes) isCertain(place Outdated) bool {
	change, s := place.change, settingOf(place.Place)
	if canonical(place.Text()) != canonical(change.old) || strings.ContainsAny(place.New, "`|") {
		return false
	}
	ownScheme, otherScheme := c.schemeWords()
	labels := append(headingsAbove(place.Place), s.column)
	if change.isUnique && sixDigitHex.MatchString(place.Text()) {
		isOfOtherScheme := func(label string) bool {
			return otherScheme.MatchString(label) && !ownScheme.MatchString(label)
		}
		return !inAddress.MatchString(s.before) && (change.inTheme || !slices.ContainsFunc(labels, isOfOtherScheme))
	}
	labels = append(labels, s.before+s.after)
	isQualified := func(label string) bool {
		return otherScheme.MatchString(label) || aside.MatchString(label) && !ownScheme.MatchString(label)
	}
	if change.inTheme || s.token != change.token || !s.isAlone || slices.ContainsFunc(labels, isQualified) {
		return false
	}
	// Where a theme keeps the old value, only the text can tell which of the two it gives.
	return !c.hasNow(change.token, change.old) || slices.ContainsFunc(labels, ownScheme.MatchString)
}

var (
	darkWords  = regexp.MustCompile(`(?i)\b(dark|night)\b|深色|暗色`)
	lightWords = regexp.MustCompile(`(?i)\b(light|day)\b|浅色|亮色`)
	inAddress  = regexp.MustCompile(`(://|\]\()[^\s)]*$`)
)

// schemeWords gives the words for the colour scheme that the main block had, and those for the other.
func (c Changes) schemeWords() (own, other *regexp.Regexp) {
	if c.wasDark {
		return darkWords, lightWords
	}
	return lightWords, darkWords
}

// headingsAbove lists the headings of the sections that hold a place. In those, "theme" means the brand's whole look.
func headingsAbove(place text.Place) []string {
	var headings []string
	for line := range strings.Lines(place.File.Text[:place.Span.Start]) {
		if level := len(line) - len(strings.TrimLeft(line, "#")); level > 1 {
			heading := strings.ReplaceAll(strings.ToLower(line), "theme", "")
			headings = append(headings[:min(len(headings), level-2)], heading)
		}
	}
	return headings
}

// setting is what stands around a value on its line.
type setting struct {
	before, after string
	// token is the one that the value is given to, if any.
	token string
	// isAlone says that the value is all of its code span, table cell or bullet, but for the token's name.
	isAlone bool
	// column is the head of the value's column in a table.
	column string
}

var (
	tokenName   = regexp.MustCompile(`--[a-zA-Z][\w-]*`)
	nameLeads   = regexp.MustCompile("(--[\\w-]+)[`*\"]*(?: *[:：=(] *| +[—–-] +| is | +)[`*\"]*$")
	nameFollows = regexp.MustCompile("^[`* ]*\\([`*]*(--[\\w-]+)[`*]*\\)")
	bulletStart = regexp.MustCompile("^\\s*[-*+] (?:.*[:：(`—–-])?[`* ]*$")
	bulletEnd   = regexp.MustCompile("^[`*);. ]*(?:$| [—–-] \\D)")
	valueHead   = regexp.MustCompile(`(?i)value`)
)

func settingOf(place text.Place) setting {
	const reach = 400
	source, line := place.File.Text, place.File.LineAt(place.Span.Start)
	s := setting{
		before: source[max(line.Start, place.Span.Start-reach):place.Span.Start],
		after:  source[place.Span.End:max(place.Span.End, min(line.End, place.Span.End+reach))],
	}
	rest := s.after
	if match := nameFollows.FindStringSubmatch(s.after); match != nil {
		s.token, rest = match[1], s.after[len(match[0]):]
	} else if match := nameLeads.FindStringSubmatch(s.before); match != nil {
		s.token = match[1]
	}
	inCodeSpan := strings.Count(s.before, "`")%2 == 1
	code := strings.TrimPrefix(s.before[strings.LastIndexByte(s.before, '`')+1:], s.token+":")
	fillsCodeSpan := inCodeSpan && js.Trim(code) == "" && strings.HasPrefix(strings.TrimPrefix(s.after, ";"), "`")
	s.isAlone = fillsCodeSpan || bulletStart.MatchString(s.before) && bulletEnd.MatchString(rest)
	if isTableRow(place.File.Slice(line)) {
		s.readTableRow(place)
	}
	return s
}

func isTableRow(line string) bool { return strings.HasPrefix(js.TrimStart(line), "|") }

// readTableRow gives a cell to the one token that its row names, if the row is about that token: it starts with the
// name, or the column is one of values. Of two cells with the same value, the second is another theme's.
func (s *setting) readTableRow(place text.Place) {
	file, top := place.File, place.File.LineNumber(place.Span.Start)
	for top > 0 && isTableRow(file.Slice(file.Line(top-1))) {
		top--
	}
	left, right := strings.Split(s.before, "|"), strings.Split(s.after, "|")
	if head := strings.Split(file.Slice(file.Line(top)), "|"); len(left) <= len(head) {
		s.column = head[len(left)-1]
	}
	names := tokenName.FindAllString(s.before+s.after, -1)
	fillsCell := strings.Trim(left[len(left)-1]+right[0], "`* \t") == ""
	if len(left) < 2 || len(names) != 1 || !fillsCell || strings.Contains(s.before, place.Text()) {
		return
	}
	_, isColor := css.ParseColor(place.Text())
	if strings.Trim(left[1], "`* \t") == names[0] || valueHead.MatchString(s.column) || isColor {
		s.token, s.isAlone = names[0], true
	}
}
