package preview

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const (
	maxThemes = 8
	// maxOwnTokens bounds the names outside the schema that are shown.
	maxOwnTokens = 200
)

// theme is the tokens under one condition.
type theme struct {
	label string
	// written is tokens.css with this theme in force, and usable is the declarations of it that can be put in a page.
	written, usable *design.Tokens
	// names lists the schema's tokens, and then the brand's own.
	names         []string
	usesLightDark bool
	// rootAttributes make the theme's selector match <html>, for the fixture's own rules.
	rootAttributes map[string]string
}

func newTheme(written *design.Tokens, label string) theme {
	t := theme{label: label, written: written}
	for _, token := range vocab.Tokens {
		t.names = append(t.names, token.Name)
	}
	for _, v := range written.Variables {
		isOwn := vocab.FindToken(v.Name) == nil && written.Scope.Variable(v.Name) == v
		if isOwn && js.NameEnd(v.Name, 0) == len(v.Name) && len(t.names) < len(vocab.Tokens)+maxOwnTokens {
			t.names = append(t.names, v.Name)
		}
	}
	block := ":root {"
	for _, name := range t.names {
		if v := written.Scope.Variable(name); v != nil && css.SelfContained(v.Value) {
			value := css.PickScheme(v.Value, label == darkLabel)
			t.usesLightDark = t.usesLightDark || value != v.Value
			block += name + ":" + value + ";"
		}
	}
	t.usable = design.ParseTokens(&text.File{Text: block + "}"})
	return t
}

const (
	lightLabel = "Light"
	darkLabel  = "Dark"
)

// themesOf lists the main block and each theme that looks different from those before it.
func themesOf(tokens *design.Tokens) []theme {
	themes := []theme{newTheme(tokens, "Default")}
	add := func(next theme) {
		same := func(other theme) bool { return other.usable.File.Text == next.usable.File.Text }
		if len(themes) < maxThemes && !slices.ContainsFunc(themes, same) {
			themes = append(themes, next)
		}
	}
	hasLabel := func(label string) bool {
		return slices.ContainsFunc(themes, func(t theme) bool { return t.label == label })
	}
	for _, each := range tokens.PageThemes() {
		label := labelOf(each.Name())
		if hasLabel(label) {
			label = english.Shorten(each.Name(), 32)
		}
		next := newTheme(each.Tokens, label)
		next.rootAttributes = attributesOf(each.Rule.Selector)
		add(next)
	}
	if themes[0].usesLightDark && !hasLabel(darkLabel) {
		add(newTheme(tokens, darkLabel))
	}
	hasOtherScheme := hasLabel(lightLabel) || hasLabel(darkLabel)
	if scheme := english.Title(themes[0].colorScheme()); hasOtherScheme && !hasLabel(scheme) {
		themes[0].label = scheme
	}
	return themes
}

var (
	negation     = regexp.MustCompile(`:not\([^)]*\)`)
	attributeIs  = regexp.MustCompile(`\[\s*(data-[\w-]+|lang|dir)\s*(?:[~|^]?=\s*["']?([\w-]*)["']?)?\s*\]`)
	className    = regexp.MustCompile(`\.([a-zA-Z][\w-]*)`)
	mediaFeature = regexp.MustCompile(`\(\s*(?:prefers-)?([\w-]+)\s*:\s*([^)]*)\)`)
)

// labelOf names a theme after its condition: "Dark", "Ocean", "Reduced motion".
func labelOf(condition string) string {
	condition = negation.ReplaceAllString(condition, "")
	var words []string
	for _, match := range mediaFeature.FindAllStringSubmatch(condition, -1) {
		switch feature, value := match[1], js.Trim(match[2]); {
		case feature == "color-scheme":
			words = append(words, value)
		case value == "reduce":
			words = append(words, feature)
		default:
			words = append(words, feature+" "+value)
		}
	}
	selector, _, _ := strings.Cut(mediaFeature.ReplaceAllString(condition, ""), ",")
	for _, match := range attributeIs.FindAllStringSubmatch(selector, -1) {
		if match[2] == "" || match[2] == "true" {
			words = append(words, strings.TrimPrefix(match[1], "data-"))
		} else {
			words = append(words, match[2])
		}
	}
	for _, match := range className.FindAllStringSubmatch(selector, -1) {
		words = append(words, strings.TrimSuffix(strings.TrimPrefix(match[1], "theme-"), "-theme"))
	}
	label := strings.ReplaceAll(strings.Join(slices.Compact(words), " "), "reduced-", "reduced ")
	if label == "" {
		return english.Shorten(condition, 32)
	}
	return english.Shorten(strings.ToUpper(label[:1])+label[1:], 32)
}

func attributesOf(selector string) map[string]string {
	selector, _, _ = strings.Cut(negation.ReplaceAllString(selector, ""), ",")
	attributes := map[string]string{}
	for _, match := range attributeIs.FindAllStringSubmatch(selector, -1) {
		attributes[strings.ToLower(match[1])] = match[2]
	}
	for _, match := range className.FindAllStringSubmatch(selector, -1) {
		attributes["class"] += " " + match[1]
	}
	return attributes
}

func (t theme) rootJSON() string {
	attributes := tree.NewMap()
	for _, name := range slices.Sorted(maps.Keys(t.rootAttributes)) {
		attributes.SetString(name, js.Trim(t.rootAttributes[name]))
	}
	return attributes.JSON("")
}

var (
	white = css.Color{R: 1, G: 1, B: 1, A: 1}
	soot  = css.Color{R: 0.07, G: 0.07, B: 0.08, A: 1}
)

// readableOn is white or near black, whichever shows better on a fill.
func readableOn(fill css.Color) css.Color {
	if white.Contrast(fill) > soot.Contrast(fill) {
		return white
	}
	return soot
}

// paperAndInk dresses the page in the brand's own colours, as far as it can then still be read.
func (t theme) paperAndInk() (paper, ink css.Color) {
	paper, known := t.usable.Color("--bg")
	if !known {
		paper = white
	}
	paper = paper.Over(white)
	ink, known = t.usable.Color("--fg")
	if !known || ink.Contrast(paper) < vocab.MinContrast {
		return paper, readableOn(paper)
	}
	return paper, ink.Over(paper)
}

func (t theme) colorScheme() string {
	if paper, _ := t.paperAndInk(); readableOn(paper) == white {
		return "dark"
	}
	return "light"
}

// declarations writes the tokens as CSS. One that is missing is made void, so that it shows as a gap.
func (t theme) declarations(suffix string, embedded *embedder) string {
	var out strings.Builder
	for _, name := range t.names {
		value := "initial"
		if v := t.usable.Scope.Variable(name); v != nil {
			value = v.Value
		}
		if strings.Contains(value, "(") {
			value = embedded.css(".", value)
		}
		out.WriteString(name + ": " + value + suffix + ";\n")
	}
	return out.String()
}

// pageRules puts the theme in force while its switch is on. The switch is a radio button, so it needs no script.
func (t theme) pageRules(number int, embedded *embedder) string {
	paper, ink := t.paperAndInk()
	mark, known := t.usable.Color(vocab.AccentToken)
	const leastVisible = 1.3
	if !known || mark.Contrast(paper) < leastVisible {
		mark = ink
	}
	return fmt.Sprintf(`:root:has(#theme-%[1]d:checked) {
%[2]s--od-lsp-paper: %[3]s; --od-lsp-ink: %[4]s; --od-lsp-mark: %[5]s; color-scheme: %[6]s;
}
:root:has(#theme-%[1]d:checked) .theme-%[1]d { display: block; }
`, number, t.declarations("", embedded), paper.Hex(), ink.Hex(), mark.Hex(), t.colorScheme())
}
