package theme

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"od-lsp/core/css"
)

// block is the place of some declarations, with all that encloses it taken into account.
type block struct {
	// selector has nesting resolved. It is empty outside any style rule.
	selector string
	// media lists the media queries that must all be met.
	media []string
	// layer is the full name of the cascade layer, and rank the position of each part of that name.
	layer string
	rank  []int
	// isDead marks a block that never styles the page, such as one inside @container or @keyframes.
	isDead bool
}

// declaration is a variable, or the color-scheme property, in its block.
type declaration struct {
	variable
	*block
	important bool
}

// colorScheme is the one ordinary property that matters, since it decides light-dark().
const colorScheme = "color-scheme"

// applies gives the element that a block styles and its specificity there, or noMatch.
func (b *block) applies(to page) (on element, specificity int) {
	isUnmet := func(queries string) bool { return !to.matchMedia(queries) }
	if b.isDead || slices.ContainsFunc(b.media, isUnmet) {
		return "", noMatch
	}
	if specificity := to.match(b.selector, "html"); specificity != noMatch {
		return "html", specificity
	}
	return "body", to.match(b.selector, "body")
}

// strength orders two declarations of one variable, as slices.Compare does.
func (d declaration) strength(on element, specificity int) []int {
	strength := []int{0, 0}
	if on == "body" { // its own value hides the one that it would inherit
		strength[0] = 1
	}
	// What is in no layer outranks every layer, and !important turns the order of layers round.
	direction := 1
	if d.important {
		strength[1], direction = 1, -1
	}
	for _, position := range d.rank {
		strength = append(strength, position*direction)
	}
	return append(strength, math.MaxInt*direction, specificity)
}

// cascade gives the variables in force on a page.
func cascade(declarations []declaration, on page) scheme {
	type match struct {
		element     element
		specificity int
	}
	matches := map[*block]match{}
	strongest := map[string][]int{}
	winners := map[string]variable{}
	var names []string
	for _, d := range declarations {
		found, known := matches[d.block]
		if !known {
			found.element, found.specificity = d.applies(on)
			matches[d.block] = found
		}
		if found.specificity == noMatch {
			continue
		}
		if strongest[d.name] == nil && d.name != colorScheme {
			names = append(names, d.name)
		}
		if strength := d.strength(found.element, found.specificity); slices.Compare(strength, strongest[d.name]) >= 0 {
			strongest[d.name], winners[d.name] = strength, d.variable
		}
	}
	result := scheme{isDark: on.prefersDark}
	allowed := strings.ToLower(winners[colorScheme].value)
	if allowsDark := strings.Contains(allowed, "dark"); allowsDark != strings.Contains(allowed, "light") {
		result.isDark = allowsDark
	}
	for _, name := range names {
		result.variables = append(result.variables, winners[name])
	}
	return result
}

// variant gives the variables in force when a reader chooses "dark" or "light", by whatever means the sheet offers.
func variant(declarations []declaration, name string, main scheme) scheme {
	const mostMarks = 8
	prefersDark := name == "dark"
	var marks [][]string
	seen := map[*block]bool{}
	for _, d := range declarations {
		if seen[d.block] {
			continue
		}
		seen[d.block] = true
		for _, selector := range css.Split(d.selector, ",") {
			found := schemeMarks(selector, name)
			isKnown := slices.ContainsFunc(marks, func(other []string) bool { return slices.Equal(found, other) })
			if found != nil && !isKnown && len(marks) < mostMarks {
				marks = append(marks, found)
			}
		}
	}
	// The right means is the one that changes most. Of equals the plainest wins: "theme-dark", not "theme-dark-dimmed".
	slices.SortStableFunc(marks, func(a, b []string) int { return cmp.Compare(len(a[0]), len(b[0])) })
	best := cascade(declarations, page{prefersDark: prefersDark})
	for _, each := range marks {
		for _, on := range []page{{prefersDark, each, nil}, {prefersDark, nil, each}} {
			if next := cascade(declarations, on); changes(main, next) > changes(main, best) {
				best = next
			}
		}
	}
	return best
}

// changes counts what one scheme sets differently from another.
func changes(from, to scheme) int {
	before := make(map[string]string, len(from.variables))
	for _, v := range from.variables {
		before[v.name] = v.value
	}
	count := 0
	if from.isDark != to.isDark {
		count++
	}
	for _, v := range to.variables {
		if before[v.name] != v.value {
			count++
		}
	}
	return count
}

// chooseSchemes takes for the main theme what a browser shows with no class or attribute set. A sheet that leaves
// the colours to a class or an attribute has that one set.
func (s *source) chooseSchemes(declarations []declaration) {
	s.main = cascade(declarations, page{})
	s.light = variant(declarations, "light", s.main)
	if coreColors(s.light) > coreColors(s.main) {
		s.main = s.light
	}
	s.dark = variant(declarations, "dark", s.main)
	if coreColors(s.main) > 0 {
		return
	}
	if coreColors(s.dark) > 0 {
		s.main = s.dark
		return
	}
	if largest := largestClassBlock(declarations); largest != nil {
		first := css.Split(largest.selector, ",")
		marks := simpleSelectors(first[len(first)-1])
		if marked := cascade(declarations, page{html: marks}); coreColors(marked) > 0 {
			s.main, s.light, s.dark = marked, scheme{}, scheme{}
			s.note("The sheet sets no colours for the whole page, so those under %s were taken.",
				strings.Join(marks, ""))
		}
	}
}

// largestClassBlock finds the block with the most variables among those that a plain page does not match.
func largestClassBlock(declarations []declaration) *block {
	var largest *block
	counts := map[*block]int{}
	for _, d := range declarations {
		counts[d.block]++
		if d.block == largest || counts[d.block] <= counts[largest] || len(css.Split(d.selector, ",")) == 0 {
			continue
		}
		if _, specificity := d.applies(page{}); specificity == noMatch {
			largest = d.block
		}
	}
	return largest
}
