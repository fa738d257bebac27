package theme

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
)

// This file matches selectors and media queries against an empty page: <html> with <body> inside it.

// page is the state of a browser that decides which rules apply.
type page struct {
	prefersDark bool
	// html and body list the classes and attributes of each element, as simpleSelectors spells them.
	html, body []string
}

// element is html or body.
type element string

// The weights of specificity.
const (
	tagWeight   = 1
	classWeight = 1 << 10
)

// noMatch is the specificity of a selector that does not match.
const noMatch = -1

// match gives the specificity of the strongest selector in a list that matches an element.
func (p page) match(list string, on element) int {
	best := noMatch
	for _, selector := range css.Split(list, ",") {
		if weight, matches := p.matchComplex(selector, on); matches {
			best = max(best, weight)
		}
	}
	return best
}

func (p page) matchComplex(selector string, on element) (weight int, matches bool) {
	compounds := css.Split(selector, " >")
	if len(compounds) == 0 {
		return 0, false
	}
	matches = len(compounds) == 1 || len(compounds) == 2 && on == "body"
	for _, compound := range slices.Backward(compounds) {
		for _, simple := range simpleSelectors(compound) {
			more, holds := p.matchSimple(simple, on)
			weight, matches = weight+more, matches && holds
		}
		on = "html"
	}
	return weight, matches
}

func (p page) matchSimple(simple string, on element) (weight int, matches bool) {
	marks := p.html
	if on == "body" {
		marks = p.body
	}
	function, arguments, _ := strings.Cut(strings.TrimSuffix(simple, ")"), "(")
	switch {
	case simple == "*":
		return 0, true
	case simple == ":root" || simple == ":host":
		return classWeight, on == "html"
	case function == ":is" || function == ":not" || function == ":where":
		for _, selector := range css.Split(arguments, ",") {
			own, holds := p.matchComplex(selector, on)
			weight, matches = max(weight, own), matches || holds
		}
		if function == ":where" {
			weight = 0
		}
		return weight, matches != (function == ":not")
	case simple[0] == '[' && !strings.Contains(simple, "="):
		prefix := strings.TrimSuffix(simple, "]") + "="
		hasValue := func(mark string) bool { return strings.HasPrefix(mark, prefix) }
		return classWeight, slices.Contains(marks, simple) || slices.ContainsFunc(marks, hasValue)
	case !js.IsNameByte(simple[0]):
		return classWeight, slices.Contains(marks, simple)
	}
	return tagWeight, simple == string(on)
}

// attributeNoise is all that can differ between two selectors for one attribute and value.
var attributeNoise = regexp.MustCompile(`["' ]|[~|^$*]|\s[is]\b`)

// simpleSelectors takes apart a compound selector, such as html.dark:not([data-theme="light"]).
func simpleSelectors(compound string) []string {
	var simples []string
	for compound != "" {
		end := js.NameEnd(compound, 1)
		if compound[0] == '[' {
			end = strings.IndexByte(compound, ']') + 1
		} else if strings.HasPrefix(compound[end:], "(") {
			end += css.ClosingParenthesis(compound[end+1:]) + 2
		}
		if end == 0 {
			end = len(compound)
		}
		simple := compound[:end]
		if simple[0] == '[' {
			simple = attributeNoise.ReplaceAllString(simple, "")
		}
		simples, compound = append(simples, simple), compound[end:]
	}
	return simples
}

var mediaFeature = regexp.MustCompile(`^\(\s*prefers-color-scheme\s*:\s*(dark|light)\s*\)$`)

// matchMedia evaluates a list of media queries for a screen. A query about size, contrast or the like is not met, so
// that the theme's base values are taken.
func (p page) matchMedia(list string) bool {
	return slices.ContainsFunc(css.Split(list, ","), func(query string) bool {
		holds, isNegated := true, false
		for _, word := range css.Split(query, " ") {
			switch scheme := mediaFeature.FindStringSubmatch(word); {
			case scheme != nil:
				holds = holds && p.prefersDark == (scheme[1] == "dark")
			case word == "not":
				isNegated = true
			case word == "print" || word == "speech":
				holds = false
			case !slices.Contains([]string{"only", "and", "all", "screen"}, word):
				return false
			}
		}
		return holds != isNegated
	})
}

// schemeWords may stand beside "dark" or "light" in a class or a value that chooses the page's colour scheme.
var schemeWords = []string{"theme", "mode", "scheme"}

// namesScheme holds for "dark" and "sl-theme-dark", but not for "btn-dark" or "highlighted".
func namesScheme(name, scheme string) bool {
	words := wordsOf(name)
	isSchemeWord := func(word string) bool { return slices.Contains(schemeWords, word) }
	isQualified := len(words) == 1 || slices.ContainsFunc(words, isSchemeWord)
	return slices.Contains(words, scheme) && isQualified || slices.Equal(words, []string{"is", scheme})
}

// schemeMarks gives the classes and attributes that a selector needs, if each of them chooses a scheme.
func schemeMarks(selector, scheme string) []string {
	var marks []string
	for _, compound := range css.Split(selector, " >") {
		for _, simple := range simpleSelectors(compound) {
			function, arguments, _ := strings.Cut(strings.TrimSuffix(simple, ")"), "(")
			name, value, _ := strings.Cut(simple, "=")
			switch {
			case function == ":is" || function == ":where":
				for _, inner := range css.Split(arguments, ",") {
					marks = append(marks, schemeMarks(inner, scheme)...)
				}
			case simple[0] != '.' && simple[0] != '[':
			case value == "" || value == "true]":
				if !namesScheme(strings.TrimPrefix(name, "[data-"), scheme) {
					return nil
				}
				marks = append(marks, simple)
			case namesScheme(value, scheme):
				marks = append(marks, simple)
			default:
				return nil
			}
		}
	}
	return marks
}
