package theme

import (
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/text"
)

var fontReference = regexp.MustCompile(`var\(\s*(--font-([a-z][a-z0-9-]*))\s*\)`)

// notFamilies are first words after --font- that name no typeface.
var notFamilies = strings.Fields("weight size style feature variation family")

// loadedFonts stands in for the variables that a font loader such as next/font sets at run time. By custom each is
// named after its family: --font-geist-mono.
func loadedFonts(variables []variable) []variable {
	known := map[string]bool{}
	for generic := range strings.FieldsSeq("sans serif mono heading display body") {
		known["--font-"+generic] = true
	}
	for _, v := range variables {
		known[v.name] = true
	}
	var fonts []variable
	for _, v := range variables {
		for _, match := range fontReference.FindAllStringSubmatch(v.value, -1) {
			name, family := match[1], match[2]
			if first, _, _ := strings.Cut(family, "-"); known[name] || slices.Contains(notFamilies, first) {
				continue
			}
			known[name] = true
			stack := `"` + titleCase(family) + `"`
			if stem, isSans := strings.CutSuffix(family, "-sans"); isSans {
				stack += `, "` + titleCase(stem) + `"`
			}
			if v.value == match[0] { // the loader also supplies the fallbacks
				stack += ", " + genericFamily(v.name+family)
			}
			fonts = append(fonts, variable{name: name, label: name, value: stack})
		}
	}
	return fonts
}

// plainFamily is a name that needs only quotes to be valid, such as Source Sans 3.
var plainFamily = text.LazyPattern(`^\pL[\pL\pN .+-]*$`)

// quoteFamilies puts quotes round the families of a stack that CSS would not take without them.
func quoteFamilies(stack string) string {
	if css.CheckFontFamily(stack) == nil || css.IsWideKeyword(stack) {
		return stack
	}
	families := css.Split(stack, ",")
	for i, family := range families {
		isLength := func(word string) bool { return css.CheckLength(word) == nil }
		isShorthand := slices.ContainsFunc(strings.Fields(family), isLength)
		if plainFamily().MatchString(family) && !isShorthand && css.CheckFontFamily(family) != nil {
			families[i] = `"` + family + `"`
		}
	}
	return strings.Join(families, ", ")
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
