package theme

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// resolver lists the token sources that a Design Tokens resolver file gives for one colour scheme.
type resolver struct {
	*tokenFiles
	// prefers is "dark" or "light", or empty for the defaults.
	prefers string
	sources []*tree.Node
	// choices says which context each modifier was given.
	choices []string
	steps   int
}

func (f *tokenFiles) readResolver(root *tree.Node) error {
	f.description = js.Squeeze(root.Get("description").String())
	main, dark := &resolver{tokenFiles: f}, &resolver{tokenFiles: f, prefers: "dark"}
	order := root.Get("resolutionOrder").Elements()
	if err := cmp.Or(main.addAll(order), dark.addAll(order)); err != nil {
		return fmt.Errorf("%s cannot be resolved: %w", path.Base(root.File.Path), err)
	}
	if len(main.choices) > 0 {
		f.note("The main theme is the resolver's result for %s.", english.List(main.choices, "and"))
	}
	if err := f.readSchemes(main.sources, dark.sources); err != nil {
		return err
	}
	// A resolver whose default is dark may have a light context too.
	light := &resolver{tokenFiles: f, prefers: "light"}
	// The light theme is an extra, so the import goes on without one that cannot be read.
	isReadable := light.addAll(order) == nil
	if !isReadable || slices.Equal(light.sources, main.sources) {
		return nil
	}
	var err error
	f.light, err = f.flatten(light.sources, false)
	return err
}

func (r *resolver) addAll(items []*tree.Node) error {
	for _, item := range items {
		if err := r.add(item, nil); err != nil {
			return err
		}
	}
	return nil
}

// add takes a set, a modifier, some tokens, or a reference to any of those. The keys beside a $ref replace those of
// what it refers to, so the reference is handed on as overrides.
func (r *resolver) add(item, overrides *tree.Node) error {
	const mostSteps = 10 * maxFiles
	if r.steps++; r.steps > mostSteps {
		return errors.New("its sets refer to each other without end")
	}
	get := func(key string) *tree.Node { return cmp.Or(overrides.Get(key), item.Get(key)) }
	switch {
	case item.Get("$ref") != nil:
		referent, err := r.referent(item)
		if err != nil {
			return err
		}
		return r.add(referent, item)
	case get("sources").Is(tree.List):
		return r.addAll(get("sources").Items)
	case get("contexts").Is(tree.Map) && len(get("contexts").Entries) > 0:
		context := r.chooseContext(get("contexts"), get("default").String())
		name := cmp.Or(get("name").String(), path.Base(overrides.Get("$ref").String()))
		r.choices = append(r.choices, fmt.Sprintf("%s %q", name, context))
		if get("contexts").Get(context) == nil {
			return fmt.Errorf("the default of %q is %q, which is none of its contexts", name, context)
		}
		return r.addAll(get("contexts").Get(context).Elements())
	}
	r.sources = append(r.sources, item)
	return nil
}

func (r *resolver) referent(reference *tree.Node) (*tree.Node, error) {
	written := reference.Get("$ref").String()
	address, segments := splitPointer(written)
	node, err := r.load(reference.File.Path, cmp.Or(address, path.Base(reference.File.Path)))
	if err != nil {
		return nil, err
	}
	for _, segment := range segments {
		node = step(node, segment)
	}
	if node == nil {
		return nil, fmt.Errorf("there is nothing at %s", written)
	}
	return node, nil
}

// chooseContext picks the context that is named after the scheme, or else the default, the light one or the first.
func (r *resolver) chooseContext(contexts *tree.Node, byDefault string) string {
	named := func(scheme string) string {
		for _, entry := range contexts.Live() {
			isScheme := func(word string) bool { return slices.Contains(schemeWords, word) }
			if strings.Join(slices.DeleteFunc(wordsOf(entry.Key.Str), isScheme), " ") == scheme && scheme != "" {
				return entry.Key.Str
			}
		}
		return ""
	}
	return cmp.Or(named(r.prefers), byDefault, named("light"), named("default"), contexts.Entries[0].Key.Str)
}
