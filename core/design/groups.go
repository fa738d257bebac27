package design

import (
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/text"
)

// componentGroup is a kind of component that the host's summary of a fixture looks for.
//
// In selectors a bare word stands at word boundaries, ".x" ends at one or before
// an underscore, and "[x" is literal. In classes "x-" is x alone or with a
// suffix, and "*x" is anywhere. N stands for digits.
type componentGroup struct {
	id, label                    string
	selectors, classes, elements []string
}

func group(id, label, selectors, classes, elements string) componentGroup {
	return componentGroup{id, label, strings.Fields(selectors), strings.Fields(classes), strings.Fields(elements)}
}

const headings = "h1 h2 h3 h4 h5 h6"

var componentGroups = []componentGroup{
	group("buttons", "Buttons and calls to action", `button .btn [type=submit [type="submit [type='submit [type=reset [type="reset [type='reset`, "btn- *button *cta", "button"),
	group("inputs", "Form fields and controls", "input textarea select label .field", "field- *input *control *form", "input textarea select label form"),
	group("cards", "Cards and panels", ".card .panel .tile", "card- panel- tile-", ""),
	group("badges", "Badges, chips, and status labels", ".badge .chip .tag .pill", "badge- chip- tag- pill- *status", ""),
	group("links", "Links and inline actions", "a .link", "link-", "a"),
	group("keyboard", "Keyboard hints", "kbd .kbd", "kbd- *keyboard *shortcut", "kbd"),
	group("icons", "Icon slots", `.icon [aria-hidden="true"] [aria-hidden='true']`, "icon-", "svg"),
	group("typography", "Typography scale and text utilities", headings+" .lead .eyebrow .body-muted .body-sm .body-small",
		"lead eyebrow body-muted body-sm body-small *caption", headings+" p"),
	group("layout", "Layout primitives", ".container .stack-N .row-between .row-center .row-start .row-end section main nav",
		"container stack-N row-between row-center row-start row-end *grid *layout", "main section nav header footer"),
}

type groupMembers struct{ selectors, classes, elements, references []string }

func (g groupMembers) present() bool { return len(g.selectors)+len(g.classes)+len(g.elements) > 0 }

func groupComponents(s *survey, referencesOf map[string][]string) []groupMembers {
	members := make([]groupMembers, len(componentGroups))
	sort := func(words []string, matches func(word, pattern string) bool, side func(*componentGroup, *groupMembers) ([]string, *[]string)) {
		for _, word := range words {
			lower := strings.ToLower(word)
			for i := range componentGroups {
				patterns, found := side(&componentGroups[i], &members[i])
				if slices.ContainsFunc(patterns, func(pattern string) bool { return matches(lower, pattern) }) {
					*found = append(*found, word)
				}
			}
		}
	}
	sort(s.selectors, selectorMatches, func(g *componentGroup, m *groupMembers) ([]string, *[]string) { return g.selectors, &m.selectors })
	sort(s.classes, classMatches, func(g *componentGroup, m *groupMembers) ([]string, *[]string) { return g.classes, &m.classes })
	sort(s.elements, classMatches, func(g *componentGroup, m *groupMembers) ([]string, *[]string) { return g.elements, &m.elements })
	for i := range members {
		var used []string
		for _, selector := range members[i].selectors {
			used = append(used, referencesOf[selector]...)
		}
		members[i].references = detached(distinct(used, js.Collate))
	}
	return members
}

const digits = "0123456789"

func selectorMatches(selector, pattern string) bool {
	stem, numbered := strings.CutSuffix(pattern, "N")
	for start := range text.Occurrences(selector, stem) {
		after := selector[start+len(stem):]
		if numbered {
			if trimmed := strings.TrimLeft(after, digits); trimmed != after {
				after = trimmed
			} else {
				continue
			}
		}
		ends := after == "" || !js.IsWordByte(after[0])
		if stem[0] == '[' || stem[0] == '.' && (ends || after[0] == '_') || ends && (start == 0 || !js.IsWordByte(selector[start-1])) {
			return true
		}
	}
	return false
}

func classMatches(class, pattern string) bool {
	stem := pattern[:len(pattern)-1]
	switch {
	case pattern[0] == '*':
		return strings.Contains(class, pattern[1:])
	case strings.HasSuffix(pattern, "-"):
		return class == stem || strings.HasPrefix(class, pattern)
	case strings.HasSuffix(pattern, "N"):
		return len(class) > len(stem) && strings.TrimRight(class, digits) == stem
	}
	return class == pattern
}
