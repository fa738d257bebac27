package preview

import (
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/vocab"
)

// themeView is the part of the page that changes with the theme.
type themeView struct {
	Number int
	Label  string
	// Declared is how many of the schema's Total tokens have a value that works. Gaps are the others.
	Declared, Total int
	Gaps            []specimen

	Bands   []specimen
	Palette []layerView
	Pairs   []pairView

	Fonts, Sizes, Setting []specimen
	Spaces, Layout        []specimen
	Radii, Shadows        []specimen
	Motion, Others        []specimen
	// Script adds specimens in the brand's own writing system.
	Script script
	// Root holds the attributes that make the theme's selector match the frame's <html>, as JSON.
	Root string
}

type layerView struct {
	Title, Name string
	// Large marks the colours that make the brand recognisable.
	Large  bool
	Colors []specimen
}

// specimen is one token as the page shows it.
type specimen struct {
	Name, Purpose string
	// Line is that of its declaration in tokens.css, from 1. It is 0 for a missing token.
	Line int
	// Value is resolved, and hex for a colour. Written is the declaration's own text, if that differs.
	Value, Written string
	// Gap says why there is nothing to draw.
	Gap string
	// Style hands the token to the sample, as --od-lsp-sample.
	Style template.CSS
	// Family is the first of a font stack.
	Family string
	// IsEasing tells a curve from a duration, and Curve is its SVG path if it is a Bézier curve.
	IsEasing bool
	Curve    string
}

type pairView struct {
	Text, Fill   specimen
	Ratio, Grade string
	Passes       bool
	Style        template.CSS
}

func (t theme) specimen(name string) specimen {
	// A name holds only letters, digits, hyphens and underscores, so it is safe in CSS.
	s := specimen{Name: name, Style: template.CSS("--od-lsp-sample: var(" + name + ");")}
	if token := vocab.FindToken(name); token != nil {
		s.Purpose = strings.TrimSuffix(token.Doc, ".")
	}
	written := t.written.Scope.Variable(name)
	if written == nil {
		s.Gap = "missing"
		return s
	}
	const longest = 160
	s.Line = t.written.File.LineNumber(written.NameSpan.Start) + 1
	s.Written = english.Shorten(written.Value, longest)
	value, resolves := t.usable.Scope.Value(name)
	actual, misfits := design.Misfit(vocab.KindOfToken(name), value)
	switch {
	case t.usable.Scope.Variable(name) == nil || written.Value == "":
		s.Gap = "unfinished"
		return s
	case !resolves:
		s.Gap = "has no value"
		return s
	case misfits:
		s.Gap = actual
		return s
	}
	s.Value = english.Shorten(value, longest)
	switch t.kindOf(name) {
	case vocab.Color:
		if color, known := css.ParseColor(value); known {
			s.Value = color.Hex()
			paper, _ := t.paperAndInk()
			s.Style += template.CSS(" --od-lsp-on-sample: " + readableOn(color.Over(paper)).Hex() + ";")
		}
	case vocab.FontFamily:
		first, _, _ := strings.Cut(s.Value, ",")
		s.Family = strings.Trim(first, `"' `)
	case vocab.Easing:
		s.IsEasing, s.Curve = true, curveOf(value)
	default:
	}
	if strings.EqualFold(s.Written, s.Value) {
		s.Written = ""
	}
	return s
}

// kindOf goes by the name, and for a brand's own token by the value.
func (t theme) kindOf(name string) vocab.TokenKind {
	value, _ := t.usable.Scope.Value(name)
	byValue := design.KindOfValue(value)
	byName := vocab.KindOfToken(name)
	if vocab.FindToken(name) == nil && isGradient(value) {
		return vocab.Color // it is drawn as a fill, like one
	}
	if vocab.FindToken(name) == nil && (byName == vocab.OtherKind || byValue == vocab.Color) {
		if strings.Contains(name, "shadow") && byValue == vocab.OtherKind {
			return vocab.Shadow
		}
		return byValue
	}
	return byName
}

func isGradient(value string) bool { return strings.Contains(strings.ToLower(value), "gradient(") }

var (
	bezier      = regexp.MustCompile(`^cubic-bezier\(([^()]*)\)$`)
	namedCurves = map[string]string{
		"linear": "0,0,1,1", "ease": ".25,.1,.25,1", "ease-in": ".42,0,1,1", "ease-out": "0,0,.58,1",
		"ease-in-out": ".42,0,.58,1",
	}
)

// curveOf draws an easing in a box of 100 by 100.
func curveOf(value string) string {
	arguments := namedCurves[value]
	if match := bezier.FindStringSubmatch(value); match != nil {
		arguments = match[1]
	}
	var points []float64
	for _, argument := range css.Split(arguments, ",") {
		if number, err := strconv.ParseFloat(argument, 64); err == nil {
			points = append(points, number*100)
		}
	}
	if len(points) != 4 {
		return ""
	}
	return fmt.Sprintf("M0 100 C%.0f %.0f %.0f %.0f 100 0", points[0], 100-points[1], points[2], 100-points[3])
}

func (t theme) view(number int, prose string) themeView {
	view := themeView{Number: number, Label: t.label, Total: len(vocab.Tokens), Declared: len(vocab.Tokens)}
	view.Script, view.Root = t.scriptOf(prose), t.rootJSON()
	layers := map[*vocab.Layer][]specimen{}
	for _, name := range t.names {
		s, layer := t.specimen(name), vocab.Extension
		if token := vocab.FindToken(name); token != nil {
			layer = token.Layer
		}
		if s.Gap != "" && layer != vocab.Extension {
			view.Gaps = append(view.Gaps, s)
			view.Declared--
		}
		if kind := t.kindOf(name); kind == vocab.Color {
			layers[layer] = append(layers[layer], s)
		} else {
			shelf := view.shelfFor(name, kind)
			*shelf = append(*shelf, s)
		}
	}
	for _, each := range []struct {
		layer *vocab.Layer
		title string
	}{
		{vocab.Identity, "Identity"}, {vocab.Shared, "States"}, {vocab.Slot, "Finer tiers"},
		{vocab.Extension, "The brand's own"},
	} {
		if colors := layers[each.layer]; len(colors) > 0 {
			view.Palette = append(view.Palette, layerView{
				Title: each.title, Name: each.layer.Name, Large: each.layer == vocab.Identity, Colors: colors,
			})
		}
	}
	for _, name := range []string{vocab.AccentToken, "--fg", "--muted", "--border", "--surface"} {
		view.Bands = append(view.Bands, t.specimen(name))
	}
	for _, scale := range [][]specimen{view.Sizes, view.Spaces, view.Radii} {
		placeOwnSteps(scale)
	}
	slices.Reverse(view.Sizes)
	view.Pairs = t.pairs()
	return view
}

// placeOwnSteps moves each step that the brand has added to its place in a scale. The schema's steps keep their
// order, so that no row jumps while its value is typed.
func placeOwnSteps(scale []specimen) {
	for i, step := range scale {
		if vocab.FindToken(step.Name) != nil {
			continue
		}
		isLarger := func(other specimen) bool { return pixels(other.Value) > pixels(step.Value) }
		if place := slices.IndexFunc(scale[:i], isLarger); place >= 0 && pixels(step.Value) > 0 {
			copy(scale[place+1:], scale[place:i])
			scale[place] = step
		}
	}
}

// pixels is the size of a length in px or rem, and 0 for anything else.
func pixels(length string) float64 {
	const rem = 16
	if number, isRem := strings.CutSuffix(length, "rem"); isRem {
		return pixels(number) * rem
	}
	size, _ := strconv.ParseFloat(strings.TrimSuffix(length, "px"), 64)
	return size
}

// shelfFor is the part of the page for a token that is no colour.
func (v *themeView) shelfFor(name string, kind vocab.TokenKind) *[]specimen {
	family, _, _ := strings.Cut(strings.TrimPrefix(name, "--"), "-")
	switch kind {
	case vocab.FontFamily:
		return &v.Fonts
	case vocab.Shadow:
		return &v.Shadows
	case vocab.Duration, vocab.Easing:
		return &v.Motion
	}
	switch family {
	case "text":
		return &v.Sizes
	case "leading", "tracking":
		return &v.Setting
	case "space":
		return &v.Spaces
	case "section", "container":
		return &v.Layout
	case "radius":
		return &v.Radii
	}
	return &v.Others
}

// IsTracking tells letter spacing from line height.
func (s specimen) IsTracking() bool { return strings.HasPrefix(s.Name, "--tracking-") }

// pairs gives each text colour on the fill that it is read on, and the main text on a card.
func (t theme) pairs() []pairView {
	const enhanced, large = 7, 3 // WCAG's other two levels
	var views []pairView
	for _, pair := range append(slices.Clone(vocab.TextPairs), vocab.TextPair{Text: "--fg", Fill: "--surface"}) {
		view := pairView{
			Text:  t.specimen(pair.Text),
			Fill:  t.specimen(pair.Fill),
			Style: template.CSS("color: var(" + pair.Text + "); background: var(" + pair.Fill + ");"),
		}
		ratio, known := t.usable.Contrast(pair)
		if known {
			view.Ratio, view.Passes = fmt.Sprintf("%.2f", ratio), ratio >= vocab.MinContrast
		}
		switch {
		case !known:
			view.Grade = "Not measured"
		case ratio >= enhanced:
			view.Grade = "AAA"
		case view.Passes:
			view.Grade = "AA"
		case ratio >= large:
			view.Grade = "Large text only"
		default:
			view.Grade = "Too low"
		}
		views = append(views, view)
	}
	return views
}
