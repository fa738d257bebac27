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

const headings = "h1 h2 h3 h4 h5 h6"

var componentGroups = []componentGroup{
	{
		id:    "buttons",
		label: "Buttons and calls to action",
		selectors: strings.Fields(`button .btn [type=submit [type="submit [type='submit
			[type=reset [type="reset [type='reset`),
		classes:  strings.Fields("btn- *button *cta"),
		elements: strings.Fields("button"),
	},
	{
		id:        "inputs",
		label:     "Form fields and controls",
		selectors: strings.Fields("input textarea select label .field"),
		classes:   strings.Fields("field- *input *control *form"),
		elements:  strings.Fields("input textarea select label form"),
	},
	{
		id:        "cards",
		label:     "Cards and panels",
		selectors: strings.Fields(".card .panel .tile"),
		classes:   strings.Fields("card- panel- tile-"),
	},
	{
		id:        "badges",
		label:     "Badges, chips, and status labels",
		selectors: strings.Fields(".badge .chip .tag .pill"),
		classes:   strings.Fields("badge- chip- tag- pill- *status"),
	},
	{
		id:        "links",
		label:     "Links and inline actions",
		selectors: strings.Fields("a .link"),
		classes:   strings.Fields("link-"),
		elements:  strings.Fields("a"),
	},
	{
		id:        "keyboard",
		label:     "Keyboard hints",
		selectors: strings.Fields("kbd .kbd"),
		classes:   strings.Fields("kbd- *keyboard *shortcut"),
		elements:  strings.Fields("kbd"),
	},
	{
		id:        "icons",
		label:     "Icon slots",
		selectors: strings.Fields(`.icon [aria-hidden="true"] [aria-hidden='true']`),
		classes:   strings.Fields("icon-"),
		elements:  strings.Fields("svg"),
	},
	{
		id:        "typography",
		label:     "Typography scale and text utilities",
		selectors: strings.Fields(headings + " .lead .eyebrow .body-muted .body-sm .body-small"),
		classes:   strings.Fields("lead eyebrow body-muted body-sm body-small *caption"),
		elements:  strings.Fields(headings + " p"),
	},
	{
		id:        "layout",
		label:     "Layout primitives",
		selectors: strings.Fields(".container .stack-N .row-between .row-center .row-start .row-end section main nav"),
		classes:   strings.Fields("container stack-N row-between row-center row-start row-end *grid *layout"),
		elements:  strings.Fields("main section nav header footer"),
	},
}

// groupMembers is what a fixture has of one group.
type groupMembers struct {
	selectors, classes, elements, references []string
}

func (g groupMembers) present() bool { return len(g.selectors)+len(g.classes)+len(g.elements) > 0 }

func groupComponents(s *survey, referencesOf map[string][]string) []groupMembers {
	var all []groupMembers
	for _, group := range componentGroups {
		members := groupMembers{
			selectors: matching(s.selectors, group.selectors, selectorMatches),
			classes:   matching(s.classes, group.classes, classMatches),
			elements:  matching(s.elements, group.elements, classMatches),
		}
		var used []string
		for _, selector := range members.selectors {
			used = append(used, referencesOf[selector]...)
		}
		members.references = detached(distinct(used, js.Collate))
		all = append(all, members)
	}
	return all
}

// matching keeps the words that match any pattern, whatever their case.
func matching(words, patterns []string, matches func(word, pattern string) bool) []string {
	var found []string
	for _, word := range words {
		lower := strings.ToLower(word)
		if slices.ContainsFunc(patterns, func(pattern string) bool { return matches(lower, pattern) }) {
			found = append(found, word)
		}
	}
	return found
}

const digits = "0123456789"

func selectorMatches(selector, pattern string) bool {
	if pattern[0] == '[' {
		return strings.Contains(selector, pattern)
	}
	stem, numbered := strings.CutSuffix(pattern, "N")
	for start := range text.Occurrences(selector, stem) {
		after := selector[start+len(stem):]
		if numbered {
			afterDigits := strings.TrimLeft(after, digits)
			if afterDigits == after {
				continue
			}
			after = afterDigits
		}
		startsWord := start == 0 || !js.IsWordByte(selector[start-1])
		endsWord := !startsWithWordByte(after)
		isClass := stem[0] == '.'
		if isClass && (endsWord || after[0] == '_') {
			return true
		}
		if startsWord && endsWord {
			return true
		}
	}
	return false
}

func startsWithWordByte(s string) bool { return s != "" && js.IsWordByte(s[0]) }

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
