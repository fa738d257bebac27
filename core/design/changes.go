package design

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// This file works out which values have changed since the last sync, and where a text still holds them.

// Changed is a token whose value in tokens.css is not the one that the package's other files repeat.
type Changed struct {
	Variable *css.Variable
	// Old is the value that they give.
	Old string
	// Stale lists those files.
	Stale []*text.File
}

// ChangedTokens compares tokens.css with the fixture's copies of its blocks, and with the report.
func (p *Package) ChangedTokens() []Changed {
	var copied map[string]*Declaration
	if p.Fixture != nil {
		copied = p.Fixture.Block.ByName
	}
	declared := p.Tokens.Block.ByName
	var cited map[string]Declaration
	if p.Report != nil && p.TokenJSON != nil {
		cited = p.Tokens.byLine()
	}
	var found []Changed
	for _, v := range p.Tokens.Variables {
		piece, inBlock := declared[v.Name]
		if !inBlock || piece.Span.Start != v.Span.Start {
			continue
		}
		changed := Changed{Variable: v}
		entry, listed := p.Report.entry(v.Name)
		if line, seen := cited[v.Name]; listed && seen && js.Squeeze(entry.value) != line.Value {
			changed.Old = js.Squeeze(entry.value)
			changed.Stale = []*text.File{p.TokenJSON, p.Report.File}
		}
		if old, inCopy := copied[v.Name]; inCopy && old.Value != piece.Value {
			changed.Old = old.Value
			changed.Stale = slices.Insert(changed.Stale, 0, p.Fixture.File)
		}
		if len(changed.Stale) > 0 {
			found = append(found, changed)
		}
	}
	for _, drift := range p.ThemeDrifts() {
		if drift.Source != nil && drift.Copy != nil {
			found = append(found, Changed{drift.Source, drift.Copy.Value, []*text.File{p.Fixture.File}})
		}
	}
	return found
}

// valueChange is a token's value before and after, with each var() resolved.
type valueChange struct {
	token, old, new string
	// inTheme says that the change is under a theme, and not in the main block.
	inTheme bool
	// isUnique says that the old value is a colour that can stand for nothing else.
	isUnique bool
}

// Changes is the values that have changed since the last sync, those of aliases included.
type Changes struct {
	pkg    *Package
	values []valueChange
	// wasDark says that the page was dark before the changes, and so when the prose was written.
	wasDark bool
}

// Changes compares tokens.css with what it was, as far as the other files remember.
func (p *Package) Changes() Changes {
	t, changes := p.Tokens, Changes{pkg: p}
	changed := slices.DeleteFunc(p.ChangedTokens(), func(c Changed) bool { return !css.SelfContained(c.Old) })
	var undo []text.Edit
	for _, each := range changed {
		undo = append(undo, t.File.Replace(each.Variable.ValueSpan, each.Old))
	}
	if len(undo) == 0 {
		return changes
	}
	before := ParseTokens(&text.File{Text: text.Apply(t.File.Text, undo)})
	if page, known := before.Color(Slots[backgroundSlot].Token); known {
		changes.wasDark = page.Contrast(css.Color{R: 1, G: 1, B: 1, A: 1}) > vocab.MinContrast
	}
	for i, v := range t.Variables[:min(len(t.Variables), len(before.Variables))] {
		old, _ := before.Scope.Substitute(before.Variables[i])
		value, _ := t.Scope.Substitute(v)
		changes.add(valueChange{token: v.Name, inTheme: !v.Global()}, old, value)
	}
	// A token that was edited comes before those that only follow it, so that it is the one named.
	isFollower := func(change valueChange) bool {
		return !slices.ContainsFunc(changed, func(c Changed) bool { return c.Variable.Name == change.token })
	}
	followers := slices.DeleteFunc(slices.Clone(changes.values), func(c valueChange) bool { return !isFollower(c) })
	changes.values = append(slices.DeleteFunc(changes.values, isFollower), followers...)
	for i, change := range changes.values {
		changes.values[i].isUnique = changes.isUniqueColor(change)
	}
	return changes
}

// Any reports whether a value has changed.
func (c Changes) Any() bool { return len(c.values) > 0 }

// add notes a change, or one for each half of a light-dark().
func (c *Changes) add(change valueChange, old, value string) {
	for _, dark := range []bool{false, true} {
		change.old, change.new = css.PickScheme(old, dark), css.PickScheme(value, dark)
		if change.old != "" && change.new != "" && canonical(change.old) != canonical(change.new) {
			c.values = append(c.values, change)
		}
		if !strings.Contains(old+value, "light-dark(") {
			return
		}
		change.inTheme = true
	}
}

// canonical spells a value in one way, so that two can be compared.
func canonical(value string) string {
	if color, isColor := css.ParseColor(value); isColor {
		return color.Hex()
	}
	return strings.ToLower(js.Squeeze(value))
}

// isUniqueColor reports whether no other token has or had the old colour, in any theme. Black and white never count,
// as prose uses them for more than tokens.
func (c Changes) isUniqueColor(change valueChange) bool {
	hex := canonical(change.old)
	if !sixDigitHex.MatchString(hex) || hex == "#000000" || hex == "#ffffff" {
		return false
	}
	for _, other := range c.values {
		if canonical(other.old) == hex && canonical(other.new) != canonical(change.new) {
			return false
		}
	}
	return !slices.ContainsFunc(c.pkg.Tokens.Variables, func(v *css.Variable) bool {
		value, _ := c.pkg.Tokens.Scope.Substitute(v)
		isOld := func(color string) bool { return canonical(color) == hex }
		return isOld(value) || slices.ContainsFunc(writtenColor.FindAllString(value, -1), isOld)
	})
}

var (
	sixDigitHex  = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	writtenColor = regexp.MustCompile(`(?i)#[0-9a-f]{3,8}\b|\b(?:rgba?|hsla?|(?:ok)?l(?:ab|ch))\([^()\n]*\)`)
)

// Outdated is a place that holds a token's old value, with the edit that would give it the new one.
type Outdated struct {
	Token string
	text.Edit
	change valueChange
}

// find gives each place where a text holds an old value in any spelling, in order. One place may be there for several
// tokens.
func (c Changes) find(file *text.File) []Outdated {
	if !c.Any() {
		return nil
	}
	colors := map[string][]text.Span{} // by their hex without alpha
	for _, match := range writtenColor.FindAllStringIndex(file.Text, -1) {
		span := text.Span{Start: match[0], End: match[1]}
		if color, isColor := css.ParseColor(file.Slice(span)); isColor && standsApart(file.Text, span) {
			color.A = 1
			colors[color.Hex()] = append(colors[color.Hex()], span)
		}
	}
	lowered := lowerASCII(file.Text)
	var found []Outdated
	for _, change := range c.values {
		spans := wholeOccurrences(lowered, change.old)
		spans = append(spans, wholeOccurrences(lowered, change.lostFamily())...)
		color, isColor := css.ParseColor(change.old)
		color.A = 1
		for _, span := range colors[color.Hex()] {
			// A tint of a colour is out of date too, if the colour is surely the token's.
			isOld := change.isUnique || canonical(file.Slice(span)) == canonical(change.old)
			if isColor && isOld {
				spans = append(spans, span)
			}
		}
		for _, span := range spans {
			edit := file.Replace(span, change.speltLike(file.Slice(span)))
			found = append(found, Outdated{change.token, edit, change})
		}
	}
	slices.SortStableFunc(found, func(a, b Outdated) int { return a.Span.Start - b.Span.Start })
	return found
}

// lostFamily is the first typeface of a font stack, if the new stack lacks it. Prose names only that one.
func (c valueChange) lostFamily() string {
	first := firstFamily(c.old)
	if vocab.KindOfToken(c.token) != vocab.FontFamily || strings.Contains(c.new, first) {
		return ""
	}
	return first
}

func firstFamily(stack string) string {
	first, _, _ := strings.Cut(stack, ",")
	return strings.Trim(first, `"' `)
}

// speltLike writes a colour as hex where the text had hex, in the same case. The host reads no other form there.
func (c valueChange) speltLike(written string) string {
	color, isColor := css.ParseColor(c.new)
	switch {
	case !isColor || !strings.HasPrefix(written, "#"):
		return c.new
	case written != strings.ToLower(written):
		return strings.ToUpper(color.Hex())
	}
	return color.Hex()
}

// wholeOccurrences finds a value in a text that is in lower case.
func wholeOccurrences(lowered, value string) []text.Span {
	if value == "" {
		return nil
	}
	var spans []text.Span
	for start := range text.Occurrences(lowered, lowerASCII(value)) {
		if span := (text.Span{Start: start, End: start + len(value)}); standsApart(lowered, span) {
			spans = append(spans, span)
		}
	}
	return spans
}

// standsApart reports whether a span is no part of a longer word or number, or of a character reference.
func standsApart(source string, span text.Span) bool {
	before := source[max(0, span.Start-1):span.Start]
	if before != "" && (js.IsNameByte(before[0]) || strings.ContainsAny(before, ".#&")) {
		return false
	}
	return !startsWithWordByte(strings.TrimPrefix(source[span.End:], "."))
}

// Remaining lists where a text holds an old value, but for the places that give it to a token which has it now.
func (c Changes) Remaining(file *text.File) []Outdated {
	var found []Outdated
	for _, place := range c.find(file) {
		isListed := len(found) > 0 && found[len(found)-1].Span.End > place.Span.Start
		if !isListed && !c.hasNow(settingOf(place.Place).token, place.Text()) {
			found = append(found, place)
		}
	}
	return found
}

// hasNow reports whether a token has a value, in any theme.
func (c Changes) hasNow(token, value string) bool {
	return slices.ContainsFunc(c.pkg.Tokens.Variables, func(v *css.Variable) bool {
		if v.Name != token {
			return false
		}
		own, _ := c.pkg.Tokens.Scope.Substitute(v)
		isFont := vocab.KindOfToken(token) == vocab.FontFamily
		return canonical(own) == canonical(value) || isFont && strings.EqualFold(firstFamily(own), value)
	})
}
