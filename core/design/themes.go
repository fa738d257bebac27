package design

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
)

// Theme is the tokens as they are under one condition, such as a dark scheme.
type Theme struct {
	*Tokens
	// Rule is the first that sets the condition.
	Rule *css.Rule
}

// pageSelector is one that is put on the page as a whole, and not on a component.
var pageSelector = regexp.MustCompile(`^(:root|html|body)([\[.:][^\s>]*)?$|` +
	`^(\[data-[^\]]*\]|\.[\w-]*(dark|light|theme)[\w-]*)+$`)

// PageThemes resolves the tokens under each condition that restyles the whole page.
func (t *Tokens) PageThemes() []Theme {
	rules := slices.DeleteFunc(t.Themes(), func(rule *css.Rule) bool {
		return !slices.ContainsFunc(selectorsOf(rule), pageSelector.MatchString)
	})
	var themes []Theme
	seen := map[string]bool{}
	for _, rule := range rules {
		themed := *t
		theme := Theme{&themed, rule}
		if seen[theme.Name()] {
			continue
		}
		seen[theme.Name()] = true
		inForce := slices.DeleteFunc(slices.Clone(rules), func(other *css.Rule) bool { return !implies(rule, other) })
		themed.Scope = t.Resolve(inForce...)
		themes = append(themes, theme)
	}
	return themes
}

// Name is the theme's selector, after the at-rules that hold it.
func (t Theme) Name() string {
	return strings.Join(append(conditionsOf(t.Rule), js.Squeeze(t.Rule.Selector)), " ")
}

func selectorsOf(rule *css.Rule) []string {
	selectors := strings.Split(rule.Selector, ",")
	for i, selector := range selectors {
		selectors[i] = js.Trim(selector)
	}
	return selectors
}

// conditionsOf lists the heads of the blocks around a rule, outermost first.
func conditionsOf(rule *css.Rule) []string {
	var conditions []string
	for outer := rule.Parent; outer != nil; outer = outer.Parent {
		conditions = append(conditions, js.Squeeze(outer.Selector))
	}
	slices.Reverse(conditions)
	return conditions
}

// implies reports whether another rule holds wherever a rule does, as [data-theme=dark] does under
// [data-theme=dark][data-contrast=more]. It compares only their text.
func implies(rule, other *css.Rule) bool {
	conditions := strings.Join(conditionsOf(rule), " ")
	for _, condition := range conditionsOf(other) {
		if !strings.Contains(conditions, condition) && !strings.HasPrefix(condition, "@layer") {
			return false
		}
	}
	return slices.ContainsFunc(selectorsOf(other), func(selector string) bool {
		return strings.Contains(rule.Selector, strings.TrimPrefix(strings.TrimPrefix(selector, "html"), ":root"))
	})
}
