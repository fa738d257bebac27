package theme

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// values is the variables of one colour scheme, with every var() replaced.
type values struct {
	byName map[string]string
	// byKey and byInnerKey list names by their key, and by their key without its namespace.
	byKey, byInnerKey map[string][]string
}

// resolve puts variables from any format into one block, and reads that as a browser would.
func resolve(variables []variable, dark bool) values {
	var block strings.Builder
	block.WriteString(":root {\n")
	for _, v := range variables {
		if js.NameEnd(v.name, 0) == len(v.name) && css.SelfContained(v.value) {
			block.WriteString(v.name + ": " + v.value + ";\n")
		}
	}
	block.WriteString("}\n")
	tokens := design.ParseTokens(&text.File{Text: block.String()})

	found := values{byName: map[string]string{}, byKey: map[string][]string{}, byInnerKey: map[string][]string{}}
	var names, keys []string
	for _, v := range tokens.Variables {
		if value, resolves := tokens.Scope.Value(v.Name); resolves && tokens.Scope.Variable(v.Name) == v {
			found.byName[v.Name] = css.PickScheme(value, dark)
			names = append(names, v.Name)
			keys = append(keys, key(v.Name))
		}
	}
	isNamespace := namespaces(keys)
	for i, whole := range keys {
		found.byKey[whole] = append(found.byKey[whole], names[i])
		if first, inner, _ := strings.Cut(whole, "-"); isNamespace[first] {
			inner = cmp.Or(inner, "text") // as in CSS, a plain "color" is that of text
			found.byInnerKey[inner] = append(found.byInnerKey[inner], names[i])
		}
	}
	return found
}

var (
	rgbTriplet = regexp.MustCompile(`^\d{1,3}(,? +|,)\d{1,3}(,? +|,)\d{1,3}$`)
	cssWide    = []string{"initial", "inherit", "unset", "revert", "revert-layer", "currentcolor"}
)

// as gives a variable's value in the form that a token of a kind needs, if it can be one.
func (v values) as(kind vocab.TokenKind, name string) (string, bool) {
	value := v.byName[name]
	switch kind {
	case vocab.Color:
		value = css.WrapTriplet(value)
		if rgbTriplet.MatchString(value) {
			value = "rgb(" + value + ")"
		}
	case vocab.Dimension:
		value = withUnit(value, "px")
	case vocab.Duration:
		value = withUnit(value, "ms")
	default:
	}
	_, misfits := design.Misfit(kind, value)
	// A file that the value names would not be beside the new tokens.css, and $ or @ is a preprocessor's.
	isForeign := strings.Contains(strings.ToLower(value), "url(") || strings.ContainsAny(value, "$@")
	if misfits || isForeign || value == "" || slices.Contains(cssWide, strings.ToLower(value)) {
		return "", false
	}
	return value, kind != vocab.Dimension || strings.ContainsAny(value, "0123456789")
}

func (v values) color(name string) (css.Color, bool) {
	value, _ := v.as(vocab.Color, name)
	return css.ParseColor(value)
}

// withUnit gives a bare number, as design tools export it, a unit.
func withUnit(value, unit string) string {
	if design.KindOfValue(value) == vocab.Ratio && value != "0" {
		return value + unit
	}
	return value
}

var fontReference = regexp.MustCompile(`var\(\s*(--font-([a-z][a-z0-9-]*))\s*\)`)

// loadedFonts stands in for the variables that a font loader such as next/font sets at run time. By custom each is
// named after its family: --font-geist-mono.
func (s *source) loadedFonts() []variable {
	generic := []string{"sans", "serif", "mono", "heading", "display", "body", "family"}
	var fonts []variable
	for _, v := range s.light {
		for _, match := range fontReference.FindAllStringSubmatch(v.value, -1) {
			name, family := match[1], match[2]
			isName := func(other variable) bool { return other.name == name }
			isKnown := slices.ContainsFunc(s.light, isName) || slices.ContainsFunc(fonts, isName)
			if isKnown || slices.Contains(generic, family) {
				continue
			}
			stack := `"` + titleCase(family) + `"`
			if stem, isSans := strings.CutSuffix(family, "-sans"); isSans {
				stack += `, "` + titleCase(stem) + `"`
			}
			if v.value == match[0] { // the loader also supplies the fallbacks
				stack += ", " + genericFamily(v.name+family)
			}
			fonts = append(fonts, variable{name, stack})
			s.notes = append(s.notes, name+" is set at run time, so its family was guessed from its name: "+stack+".")
		}
	}
	return fonts
}

func titleCase(kebab string) string {
	var words []string
	for word := range strings.SplitSeq(kebab, "-") {
		words = append(words, english.Title(word))
	}
	return strings.Join(words, " ")
}

func genericFamily(name string) string {
	switch {
	case strings.Contains(name, "mono"):
		return "ui-monospace, monospace"
	case strings.Contains(name, "serif") && !strings.Contains(name, "sans"):
		return "Georgia, serif"
	}
	return "system-ui, sans-serif"
}
