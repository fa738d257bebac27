package design

import (
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// This file keeps the fixture's copy of each theme in step with tokens.css. A copy is a rule with the same selector.

// ThemeDrift is one difference between a theme of tokens.css and the fixture's copy of it.
type ThemeDrift struct {
	Theme *css.Rule
	// Source is the declaration in tokens.css, and Copy the one in the fixture. Either is nil if that side lacks it.
	Source, Copy *css.Variable
	// copyRule is the fixture's rule.
	copyRule *css.Rule
}

// selectorPath spells a rule with those around it, so that two files' rules can be compared.
func selectorPath(rule *css.Rule) string {
	var path strings.Builder
	for ; rule != nil; rule = rule.Parent {
		path.WriteString(selectorNoise.Replace(js.Squeeze(rule.Selector)) + "{")
	}
	return path.String()
}

var selectorNoise = strings.NewReplacer(`"`, "", "'", "", ": ", ":", ", ", ",")

// byTheme groups the declarations that hold only under some condition, by their selectors.
func byTheme(variables []*css.Variable, mainBlock Block) (selectors []string, themes map[string][]*css.Variable) {
	themes = map[string][]*css.Variable{}
	for _, v := range variables {
		if v.Rule == nil || v.Global() || mainBlock.Body.Covers(v.NameSpan) {
			continue
		}
		selector := selectorPath(v.Rule)
		if themes[selector] == nil {
			selectors = append(selectors, selector)
		}
		themes[selector] = append(themes[selector], v)
	}
	return selectors, themes
}

func variablesByName(variables []*css.Variable) map[string]*css.Variable {
	byName := map[string]*css.Variable{}
	for _, v := range variables {
		byName[v.Name] = v
	}
	return byName
}

// ThemeDrifts compares each theme that the fixture has a copy of. A variable of the page's own is no drift.
func (p *Package) ThemeDrifts() []ThemeDrift {
	selectors, sources := byTheme(p.Tokens.Variables, p.Tokens.Block)
	if p.Fixture == nil || len(selectors) == 0 {
		return nil
	}
	_, copies := byTheme(p.Fixture.Variables, p.Fixture.Block)
	var drifts []ThemeDrift
	for _, selector := range selectors {
		if copies[selector] != nil {
			drifts = append(drifts, p.compareTheme(sources[selector], copies[selector])...)
		}
	}
	return drifts
}

func (p *Package) compareTheme(source, copied []*css.Variable) []ThemeDrift {
	inSource, inCopy := variablesByName(source), variablesByName(copied)
	copyRule := copied[len(copied)-1].Rule
	var drifts []ThemeDrift
	for _, v := range source {
		value, ours := statementOf(p.Tokens.File, v).value, inCopy[v.Name]
		differs := ours == nil || statementOf(p.Fixture.File, ours).value != value
		if differs && inSource[v.Name] == v && css.SelfContained(value) {
			drifts = append(drifts, ThemeDrift{v.Rule, v, ours, copyRule})
		}
	}
	for _, ours := range copied {
		isToken := p.Tokens.Find(ours.Name) != nil || vocab.FindToken(ours.Name) != nil
		if inSource[ours.Name] == nil && isToken {
			drifts = append(drifts, ThemeDrift{source[0].Rule, nil, ours, copyRule})
		}
	}
	return drifts
}

// syncThemes changes, adds and removes the declarations that differ. A new one goes to the end of its rule.
func (p *Package) syncThemes() []text.Edit {
	f, drifts := p.Fixture, p.ThemeDrifts()
	var edits []text.Edit
	var rules []*css.Rule
	additions := map[*css.Rule][]addition{}
	dropped := map[*css.Variable]bool{}
	for _, drift := range drifts {
		switch {
		case drift.Source == nil:
			dropped[drift.Copy] = true
			edits = append(edits, statementOf(f.File, drift.Copy).drop())
		case drift.Copy != nil:
			value := statementOf(p.Tokens.File, drift.Source).value
			edits = append(edits, statementOf(f.File, drift.Copy).withValue(value))
		default:
			line := statementOf(p.Tokens.File, drift.Source).String()
			additions[drift.copyRule] = append(additions[drift.copyRule], addition{name: drift.Source.Name, line: line})
			rules = append(rules, drift.copyRule)
		}
	}
	for _, rule := range slices.Compact(rules) {
		room := gap{file: f.File, head: rule.Head, body: rule.Body}
		for _, v := range f.Variables {
			if v.Rule == rule && !dropped[v] {
				room.previous = new(statementOf(f.File, v))
			}
		}
		edits = append(edits, room.fill(additions[rule])...)
	}
	return edits
}
