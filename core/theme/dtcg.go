package theme

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// This file turns Design Tokens into variables, and finds their dark theme.

func (s *source) readDesignTokens(root *tree.Node, key string) error {
	files := s.tokenFiles()
	files.documents[key] = root
	s.description = js.Squeeze(root.Get("$description").String())
	if root.Get("resolutionOrder") != nil {
		return files.readResolver(root)
	}
	// Tokens Studio keeps several sets in one file.
	var sets []tokenSet
	for _, name := range root.Get("$metadata", "tokenSetOrder").Strings() {
		if tokens := root.Get(name.Str); tokens.Is(tree.Map) {
			sets = append(sets, tokenSet{name.Str, tokens})
		}
	}
	if len(sets) == 0 {
		return files.readSchemes([]*tree.Node{root}, nil)
	}
	if first, second, found := files.overlap(sets); found {
		s.note("The sets %q and %q define some of the same tokens, and those of %[2]q were taken.", first, second)
	}
	return files.readSets(sets)
}

// tokenSet is one of several files, or of several sets in a file, that make up a theme.
type tokenSet struct {
	name   string
	tokens *tree.Node
}

// scheme is "light" or "dark" if the set's name says so, and otherwise empty.
func (s tokenSet) scheme() string {
	for _, name := range []string{"dark", "light"} {
		if slices.Contains(wordsOf(s.name), name) {
			return name
		}
	}
	return ""
}

// overlap finds two sets of one scheme that define the same token.
func (f *tokenFiles) overlap(sets []tokenSet) (first, second string, found bool) {
	owners := map[string]string{}
	var visit func(set tokenSet, e *entry, at string)
	visit = func(set tokenSet, e *entry, at string) {
		for _, name := range e.names {
			visit(set, e.members[name], at+"."+name)
		}
		if e.isGroup() {
			return
		}
		if owner := owners[at]; owner != "" && !found {
			first, second, found = owner, set.name, true
		}
		owners[at] = set.name
	}
	for _, set := range sets {
		visit(set, f.entryOf(set.tokens), set.scheme())
	}
	return first, second, found
}

func (f *tokenFiles) readSets(sets []tokenSet) error {
	byScheme := map[string][]*tree.Node{}
	for _, set := range sets {
		byScheme[set.scheme()] = append(byScheme[set.scheme()], set.tokens)
	}
	main := slices.Concat(byScheme[""], byScheme["light"])
	return f.readSchemes(main, slices.Concat(main, byScheme["dark"]))
}

// readSchemes lays the sources of each scheme over each other, in order. Aliases are followed only after that.
// Without sources of its own, the dark scheme has those of the main one.
func (f *tokenFiles) readSchemes(main, dark []*tree.Node) error {
	if dark == nil {
		dark = main
	}
	var errMain, errDark error
	f.main, errMain = f.flatten(main, false)
	f.dark, errDark = f.flatten(dark, true)
	if coreColors(f.main) == 0 && coreColors(f.dark) > 0 {
		f.main = f.dark
	}
	return cmp.Or(errMain, errDark)
}

func (f *tokenFiles) flatten(sources []*tree.Node, isDark bool) (scheme, error) {
	root := &entry{}
	for _, source := range sources {
		if source.Is(tree.Map) {
			root = merge(root, f.entryOf(source), asItIs)
		}
	}
	t := &tokenTree{
		tokenFiles: f, root: inScheme(root, isDark),
		extended: map[*entry]*entry{}, targets: map[*tree.Node]target{}, spelt: map[*tree.Node]result{},
	}
	variables := t.appendVariables(nil, t.root, nil)
	if t.work > maxEntries {
		return scheme{}, errors.New("the groups of " + path.Base(f.files[0]) + " extend each other without end")
	}
	return scheme{variables, isDark}, nil
}

// inScheme gives a tree in which the values of one scheme are in force. A format with no resolver keeps those in two
// groups called "light" and "dark", or in a token's $extensions. A lone "dark" is only a shade of a colour.
func inScheme(e *entry, isDark bool) *entry {
	if !e.isGroup() {
		extensions := e.definition.Get("$extensions")
		if dark := cmp.Or(extensions.Get("mode", "dark"), extensions.Get("modes", "dark")); dark != nil && isDark {
			return &entry{value: dark}
		}
		return e
	}
	group := &entry{definition: e.definition, base: e.base, names: e.names, members: map[string]*entry{}}
	modes := map[string]*entry{}
	for _, name := range e.names {
		group.members[name] = inScheme(e.members[name], isDark)
		modes[strings.ToLower(name)] = group.members[name]
	}
	if !modes["light"].isGroup() || !modes["dark"].isGroup() {
		return group
	}
	group = merge(group, modes["light"], asItIs)
	if isDark {
		group = merge(group, modes["dark"], asItIs)
	}
	return group
}

func (t *tokenTree) appendVariables(variables []variable, e *entry, at []string) []variable {
	if len(at) > tree.MaxDepth { // a group that extends one around it
		t.work = maxEntries + 1
	}
	e = t.visit(e)
	for _, name := range e.names {
		inner := append(slices.Clip(at), name)
		if name == rootName {
			inner = at
		}
		if name != rootName || !t.extend(e.members[name]).isGroup() { // a group's own token is never a group
			variables = t.appendVariables(variables, e.members[name], inner)
		}
	}
	if e.isGroup() {
		return variables
	}
	value := t.follow(e.value).value
	if value.Get("fontFamily") == nil && value.Get("fontSize") == nil {
		return append(variables, variableAt(at, t.spellToken(e)))
	}
	for _, part := range value.Live() { // a typography token holds several values
		variables = append(variables, variableAt(append(slices.Clip(at), part.Key.Str), t.spell(part.Value)))
	}
	return variables
}

func variableAt(at []string, spelt result) variable {
	name := "--" + strings.TrimPrefix(strings.Join(at, "-"), "--")
	return variable{name: name, label: strings.Join(at, "."), value: spelt.value, fault: spelt.fault}
}
