package theme

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// This file reads the Design Tokens Community Group's format. It also takes what came before it (a "value" without
// the $), and plain nested values, such as a Tailwind theme saved as JSON.

// tokenFile gathers the variables of one file. Each is named by its whole path, so that an alias can find it.
type tokenFile struct {
	named       []variable
	light, dark []variable // aliases of those, named by their paths less the mode
}

func (s *source) readDesignTokens(root *tree.Node) {
	var file tokenFile
	file.group(root, nil, -1)
	for i := range file.named {
		file.named[i].value = file.withAliases(file.named[i].value)
	}
	for i := range file.dark {
		file.dark[i].value = file.withAliases(file.dark[i].value)
	}
	s.light = slices.Concat(file.named, file.light)
	s.dark = file.dark
	s.description = js.Squeeze(root.Get("$description").String())
}

var notName = regexp.MustCompile(`[^\w-]+`)

func nameOf(path []string) string {
	return "--" + notName.ReplaceAllString(strings.Join(path, "-"), "-")
}

func valueOf(node *tree.Node) *tree.Node {
	if !node.Is(tree.Map) {
		return node
	}
	return cmp.Or(node.Get("$value"), node.Get("value"))
}

// group visits a node. Mode is the index in the path of a "light" or "dark" group, or -1.
func (f *tokenFile) group(node *tree.Node, path []string, mode int) {
	if value := valueOf(node); value != nil {
		f.token(node, value, path, mode)
		return
	}
	// A lone "dark" is a shade of a colour. Two groups, "light" and "dark", are modes.
	modes := 0
	for _, entry := range node.Live() {
		if isModeName(entry.Key.Str) && valueOf(entry.Value) == nil {
			modes++
		}
	}
	for _, entry := range node.Live() {
		key, inner := entry.Key.Str, append(slices.Clip(path), entry.Key.Str)
		switch {
		case key == "$root":
			f.group(entry.Value, path, mode)
		case strings.HasPrefix(key, "$"):
		case modes == 2 && isModeName(key):
			f.group(entry.Value, inner, len(path))
		default:
			f.group(entry.Value, inner, mode)
		}
	}
}

func isModeName(key string) bool {
	return strings.EqualFold(key, "light") || strings.EqualFold(key, "dark")
}

func (f *tokenFile) token(node, value *tree.Node, path []string, mode int) {
	if value.Get("fontFamily") != nil || value.Get("fontSize") != nil { // a typography token holds several
		for _, part := range value.Live() {
			f.token(nil, part.Value, append(slices.Clip(path), part.Key.Str), mode)
		}
		return
	}
	name := nameOf(path)
	f.named = append(f.named, variable{name, spell(value)})
	for _, key := range []string{"mode", "modes"} {
		if dark := node.Get("$extensions", key, "dark"); dark != nil {
			f.dark = append(f.dark, variable{name, spell(dark)})
		}
	}
	if mode < 0 {
		return
	}
	alias := variable{nameOf(slices.Delete(slices.Clone(path), mode, mode+1)), "var(" + name + ")"}
	if strings.EqualFold(path[mode], "dark") {
		// Its own value, so that an alias in it is looked up among the dark tokens.
		f.dark = append(f.dark, variable{alias.name, spell(value)})
	} else {
		f.light = append(f.light, alias)
	}
}

var aliasInValue = regexp.MustCompile(`\{[^{}]+\}`)

// withAliases turns each {group.token} into a var(). Tokens Studio leaves out the name of the set at the top.
func (f *tokenFile) withAliases(value string) string {
	return aliasInValue.ReplaceAllStringFunc(value, func(alias string) string {
		name := nameOf(strings.Split(strings.TrimSuffix(strings.Trim(alias, "{}"), ".$root"), "."))
		isNamed := func(v variable) bool { return v.name == name }
		if slices.ContainsFunc(f.named, isNamed) || slices.ContainsFunc(f.light, isNamed) {
			return "var(" + name + ")"
		}
		isInSet := func(v variable) bool { return strings.HasSuffix(v.name, name[1:]) }
		if i := slices.IndexFunc(f.named, isInSet); i >= 0 {
			name = f.named[i].name
		}
		return "var(" + name + ")"
	})
}

// spell writes a token's value as CSS. Its shape says what it is, so a $type need not be inherited.
func spell(value *tree.Node) string {
	switch {
	case value.Is(tree.Number):
		return js.FormatNumber(value.Num)
	case value.Is(tree.List):
		return spellList(value.Items)
	case value.Get("$ref") != nil:
		pointer := strings.TrimSuffix(strings.TrimPrefix(value.Get("$ref").String(), "#/"), "/$value")
		return "{" + strings.ReplaceAll(pointer, "/", ".") + "}"
	case value.Get("colorSpace") != nil:
		return spellColor(value)
	case value.Get("unit") != nil:
		return spell(value.Get("value")) + value.Get("unit").String()
	case value.Get("blur") != nil:
		return spellShadow(value)
	}
	return value.String()
}

var plainFamily = regexp.MustCompile(`^([a-zA-Z-]+|["'{].*)$`)

// spellList writes a curve, layers of shadow, or a font stack.
func spellList(items []*tree.Node) string {
	var parts []string
	for _, item := range items {
		part := spell(item)
		if item.Is(tree.String) && !plainFamily.MatchString(part) && !strings.Contains(part, "(") {
			part = `"` + part + `"`
		}
		parts = append(parts, part)
	}
	switch {
	case len(items) == 4 && items[0].Is(tree.Number):
		return "cubic-bezier(" + strings.Join(parts, ", ") + ")"
	case len(items) == 2 && items[0].Is(tree.String) && startsWithDigit(items[0].Str):
		return items[0].Str // Tailwind's size with its line height
	}
	return strings.Join(parts, ", ")
}

func startsWithDigit(s string) bool {
	return s != "" && strings.ContainsRune("0123456789.", rune(s[0]))
}

func spellColor(value *tree.Node) string {
	var parts []string
	for _, component := range value.Get("components").Elements() {
		parts = append(parts, spell(component))
	}
	alpha := ""
	if given := value.Get("alpha"); given.Is(tree.Number) && given.Num < 1 {
		alpha = " / " + spell(given)
	}
	space, hex := value.Get("colorSpace").String(), value.Get("hex").String()
	switch {
	case len(parts) != 3, hex != "" && alpha == "":
		return hex
	case space == "srgb":
		var channels []string
		for _, component := range value.Get("components").Items {
			channels = append(channels, js.FormatNumber(float64(int(component.Num*255+0.5))))
		}
		return "rgb(" + strings.Join(channels, " ") + alpha + ")"
	case space == "hsl", space == "hwb":
		return space + "(" + parts[0] + " " + parts[1] + "% " + parts[2] + "%" + alpha + ")"
	case slices.Contains([]string{"lab", "lch", "oklab", "oklch"}, space):
		return space + "(" + strings.Join(parts, " ") + alpha + ")"
	}
	return "color(" + space + " " + strings.Join(parts, " ") + alpha + ")"
}

func spellShadow(value *tree.Node) string {
	var parts []string
	if value.Get("inset").IsTrue() {
		parts = append(parts, "inset")
	}
	for _, keys := range [][2]string{{"offsetX", "x"}, {"offsetY", "y"}, {"blur", "blur"}, {"spread", "spread"}} {
		parts = append(parts, withUnit(cmp.Or(spell(cmp.Or(value.Get(keys[0]), value.Get(keys[1]))), "0"), "px"))
	}
	return strings.Join(append(parts, spell(value.Get("color"))), " ")
}
