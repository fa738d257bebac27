package design

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// UsageFile is the usual name of a package's guide for agents.
const UsageFile = "USAGE.md"

// Outdated is a value in prose that a token no longer has, and the edit that gives it the new one.
type Outdated struct {
	Token string
	text.Edit
}

// guides lists DESIGN.md, its translations and the usage file.
func (p *Package) guides() []*text.File {
	var guides []*text.File
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		isTranslation := strings.HasPrefix(name, "DESIGN-") && strings.HasSuffix(name, ".md")
		if name == vocab.ProseFile || name == UsageFile || isTranslation || p.files[name] == p.Usage {
			guides = append(guides, p.files[name])
		}
	}
	return guides
}

// Contradictions lists the values that DESIGN.md gives a named token, and that it has under no theme.
func (p *Package) Contradictions() []Mention {
	if p.Prose == nil {
		return nil
	}
	// Prose that gives the right value somewhere is describing another theme with any other.
	confirmed := map[string]bool{}
	var claims []Mention
	for _, mention := range p.Prose.Mentions {
		if _, declared := p.Tokens.Scope.Value(mention.Name); !declared || mention.Claim.Len() == 0 {
			continue
		}
		claims = append(claims, mention)
		if !confirmed[mention.Name] {
			confirmed[mention.Name] = p.Tokens.HasValue(mention.Name, p.Prose.File.Slice(mention.Claim))
		}
	}
	return slices.DeleteFunc(claims, func(claim Mention) bool { return confirmed[claim.Name] })
}

// OutdatedProse finds the old values of the tokens that have changed, and any other that contradicts a token.
func (p *Package) OutdatedProse() []Outdated {
	var found []Outdated
	add := func(token string, at text.Place) {
		value, resolves := p.Tokens.Scope.Value(token)
		overlaps := func(other Outdated) bool { return other.File == at.File && other.Span.Meets(at.Span) }
		if resolves && !slices.ContainsFunc(found, overlaps) {
			found = append(found, Outdated{token, at.Replace(speltLike(at.Text(), value))})
		}
	}
	changes := p.ChangedTokens()
	for _, changed := range changes {
		name := changed.Variable.Name
		value, _ := p.Tokens.Scope.Value(name)
		if changed.Old == "" || strings.Contains(changed.Old, "var(") || sameValue(changed.Old, value) {
			continue
		}
		anywhere := p.identifies(changed, changes)
		for _, guide := range p.guides() {
			for _, span := range spellingsIn(guide.Text, changed.Old) {
				if anywhere || tokenBeside(guide, span) == name {
					add(name, guide.Place(span))
				}
			}
		}
	}
	for _, claim := range p.Contradictions() {
		add(claim.Name, p.Prose.File.Place(claim.Claim))
	}
	slices.SortFunc(found, func(a, b Outdated) int {
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.Span.Start-b.Span.Start)
	})
	return found
}

// sameValue reports whether two resolved values are surely one, however they are spelt.
func sameValue(a, b string) bool {
	_, isColorA := css.ParseColor(a)
	_, isColorB := css.ParseColor(b)
	return strings.EqualFold(a, b) || isColorA && isColorB && !contradicts(a, b)
}

// identifies reports whether an old value can mean nothing but its token: it is a written-out colour that no other
// token has or had. A length such as 8px is too common for that, and so are black and white.
func (p *Package) identifies(changed Changed, changes []Changed) bool {
	_, isColor := css.ParseColor(changed.Old)
	if !isColor || !strings.ContainsAny(changed.Old, "#(") {
		return false
	}
	others := []string{"black", "white"}
	for _, other := range changes {
		if other.Variable != changed.Variable {
			others = append(others, other.Old)
		}
	}
	for _, v := range p.Tokens.Variables {
		others = append(others, v.Value)
	}
	return !slices.ContainsFunc(others, func(other string) bool { return sameValue(other, changed.Old) })
}

// spellingsIn finds a value as it was written, and a colour as hex too, which is how prose usually gives it.
func spellingsIn(source, value string) []text.Span {
	spans := wholeOccurrences(source, value)
	if color, isColor := css.ParseColor(value); isColor && !strings.EqualFold(color.Hex(), value) {
		spans = append(spans, wholeOccurrences(source, color.Hex())...)
	}
	return spans
}

// wholeOccurrences finds a value in any case, where it is not part of a longer word or number.
func wholeOccurrences(source, value string) []text.Span {
	var spans []text.Span
	for start := range text.Occurrences(lowerASCII(source), lowerASCII(value)) {
		end := start + len(value)
		joinsLeft := start > 0 && (js.IsNameByte(source[start-1]) || strings.IndexByte(".#&", source[start-1]) >= 0)
		next := strings.TrimPrefix(source[end:], ".")
		joinsRight := next != "" && js.IsWordByte(next[0])
		if !joinsLeft && !joinsRight {
			spans = append(spans, text.Span{Start: start, End: end})
		}
	}
	return spans
}

var (
	tokenName    = regexp.MustCompile(`--[a-zA-Z][\w-]*`)
	nameFollows  = regexp.MustCompile("^[`* ]*\\([`*]*(--[\\w-]+)[`*]*\\)")
	anotherValue = regexp.MustCompile(claimedValue)
)

// tokenBeside is the token that a value's line gives it to: the one in brackets after it, or else the last before it.
func tokenBeside(file *text.File, value text.Span) string {
	const reach = 120
	line := file.LineAt(value.Start)
	after := file.Text[value.End:max(value.End, min(line.End, value.End+reach))]
	if match := nameFollows.FindStringSubmatch(after); match != nil {
		return match[1]
	}
	before := file.Text[max(line.Start, value.Start-reach):value.Start]
	names := tokenName.FindAllStringIndex(before, -1)
	if len(names) == 0 {
		return ""
	}
	last := names[len(names)-1]
	if anotherValue.MatchString(before[last[1]:]) {
		return "" // that one is the token's
	}
	return before[last[0]:last[1]]
}

// speltLike writes a colour as hex where prose had hex, in the same case. The host reads no other form there.
func speltLike(old, value string) string {
	color, isColor := css.ParseColor(value)
	switch {
	case !isColor || !strings.HasPrefix(old, "#"):
		return value
	case old != strings.ToLower(old):
		return strings.ToUpper(color.Hex())
	}
	return color.Hex()
}
