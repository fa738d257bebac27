package design

import (
	"slices"

	"od-lsp/core/css"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

func declaredNames(source string) []string {
	var found []string
	for name := range names(source) {
		found = append(found, name)
	}
	return distinct(found, js.Collate)
}

// without keeps the words that a collated list lacks.
func without(words, collated []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		_, found := slices.BinarySearchFunc(collated, word, js.Collate)
		return found
	})
}

// inventory mirrors extractComponentsManifest.
func (p *Package) inventory() *tree.Node {
	s := p.Fixture.survey()
	declared := declaredNames(css.StripComments(p.Tokens.File.Text))
	var undeclared []string
	if len(declared) > 0 {
		undeclared = without(s.references, declared)
	}
	source := tree.NewMap().
		SetString("componentsHtml", vocab.FixtureFile).
		SetString("tokensCss", vocab.TokensFile)
	tokens := tree.NewMap().
		Set("declared", tree.NewStrings(declared...)).
		Set("referenced", tree.NewStrings(s.references...)).
		Set("unusedDeclared", tree.NewStrings(without(declared, s.references)...)).
		Set("undeclaredReferenced", tree.NewStrings(undeclared...))
	literals := tree.NewMap().
		Set("colorExpressions", tree.NewNumber(s.colors)).
		Set("pixelValues", tree.NewNumber(s.pixels)).
		Set("hardcodedFontFamilies", tree.NewNumber(s.fonts))
	return tree.NewMap().
		Set("schemaVersion", tree.NewNumber(1)).
		SetString("brandId", p.ID).
		Set("source", source).
		Set("fixture", s.fixtureNode()).
		Set("tokens", tokens).
		Set("selectors", tree.NewStrings(s.selectors...)).
		Set("classes", tree.NewStrings(s.classes...)).
		Set("elements", tree.NewStrings(s.elements...)).
		Set("groups", s.groupsNode()).
		Set("literals", literals)
}

func (s *survey) fixtureNode() *tree.Node {
	fixture := tree.NewMap()
	if s.title != "" {
		fixture.SetString("title", s.title)
	}
	if s.description != "" {
		fixture.SetString("description", s.description)
	}
	return fixture.
		Set("styleBlockCount", tree.NewNumber(s.styleBlocks)).
		Set("selectorCount", tree.NewNumber(len(s.selectors))).
		Set("classCount", tree.NewNumber(len(s.classes))).
		Set("elementCount", tree.NewNumber(len(s.elements)))
}

func (s *survey) groupsNode() *tree.Node {
	groups := tree.NewList()
	for i, members := range s.groups {
		groups.Items = append(groups.Items, tree.NewMap().
			SetString("id", componentGroups[i].id).
			SetString("label", componentGroups[i].label).
			Set("present", tree.NewBool(members.present())).
			Set("selectors", tree.NewStrings(members.selectors...)).
			Set("classes", tree.NewStrings(members.classes...)).
			Set("elements", tree.NewStrings(members.elements...)).
			Set("tokenReferences", tree.NewStrings(members.references...)))
	}
	return groups
}

func (p *Package) checkInventory() Stale {
	if p.Inventory == nil || p.Fixture == nil {
		return Stale{}
	}
	fresh := p.inventory()
	rendered := render(fresh)
	if withLF(p.Inventory) == rendered {
		return Stale{}
	}
	// The guard compares values, so another layout or order of keys is no difference.
	stored := jsondoc.Parse(p.Inventory)
	var differing []string
	for _, entry := range fresh.Entries {
		if !tree.Equal(stored.Root.Get(entry.Key.Str), entry.Value) {
			differing = append(differing, entry.Key.Str)
		}
	}
	reason := "it no longer matches components.html and tokens.css in its " + english.Some(differing, 3)
	switch {
	case !stored.Valid() || !stored.Root.Is(tree.Map):
		reason = "it is not a JSON object"
	case len(differing) == 0 && len(stored.Root.Live()) > len(fresh.Entries):
		reason = "it has keys that Open Design does not write"
	case len(differing) == 0:
		return Stale{}
	}
	origin := originOfJSON(p.Inventory, `"componentsHtml"`, fresh)
	return staleWhole(p.Inventory, reason, origin, rendered)
}

// UnlistedReferences is the names that the manifest guard refuses in the fixture: any
// that tokens.css does not declare, even one in a comment or with a fallback.
func (p *Package) UnlistedReferences() []string {
	if p.Inventory == nil || p.Fixture == nil || p.Tokens == nil || !p.Manifest.Fits() {
		return nil
	}
	isDeclared := func(name string) bool { return p.Tokens.Find(name) != nil }
	return slices.DeleteFunc(slices.Clone(p.Fixture.survey().references), isDeclared)
}

// HasStyles reports whether the extraction guard finds a selector in the fixture.
func (f *Fixture) HasStyles() bool { return len(f.survey().selectors) > 0 }
