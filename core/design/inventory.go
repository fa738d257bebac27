package design

import (
	"fmt"
	"slices"
	"strings"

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
	s, declared := p.Fixture.survey(), declaredNames(css.StripComments(p.Tokens.File.Text))
	var undeclared []string
	if len(declared) > 0 {
		undeclared = without(s.references, declared)
	}
	fixture := tree.NewMap()
	if s.title != "" {
		fixture.SetString("title", s.title)
	}
	if s.description != "" {
		fixture.SetString("description", s.description)
	}
	groups := tree.NewList()
	for i, found := range s.groups {
		groups.Items = append(groups.Items, tree.NewMap().SetString("id", componentGroups[i].id).SetString("label", componentGroups[i].label).
			Set("present", tree.NewBool(found.present())).Set("selectors", tree.NewStrings(found.selectors...)).Set("classes", tree.NewStrings(found.classes...)).
			Set("elements", tree.NewStrings(found.elements...)).Set("tokenReferences", tree.NewStrings(found.references...)))
	}
	return tree.NewMap().Set("schemaVersion", tree.NewNumber(1)).SetString("brandId", p.ID).
		Set("source", tree.NewMap().SetString("componentsHtml", vocab.FixtureFile).SetString("tokensCss", vocab.TokensFile)).
		Set("fixture", fixture.Set("styleBlockCount", tree.NewNumber(s.styleBlocks)).Set("selectorCount", tree.NewNumber(len(s.selectors))).
			Set("classCount", tree.NewNumber(len(s.classes))).Set("elementCount", tree.NewNumber(len(s.elements)))).
		Set("tokens", tree.NewMap().Set("declared", tree.NewStrings(declared...)).Set("referenced", tree.NewStrings(s.references...)).
			Set("unusedDeclared", tree.NewStrings(without(declared, s.references)...)).Set("undeclaredReferenced", tree.NewStrings(undeclared...))).
		Set("selectors", tree.NewStrings(s.selectors...)).Set("classes", tree.NewStrings(s.classes...)).Set("elements", tree.NewStrings(s.elements...)).
		Set("groups", groups).
		Set("literals", tree.NewMap().Set("colorExpressions", tree.NewNumber(s.colors)).Set("pixelValues", tree.NewNumber(s.pixels)).
			Set("hardcodedFontFamilies", tree.NewNumber(s.fonts)))
}

func (p *Package) checkInventory() Stale {
	if p.Inventory == nil || p.Fixture == nil {
		return Stale{}
	}
	fresh := p.inventory()
	rendered := fresh.JSON("  ") + "\n"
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
	reason := "the fixture and tokens now give other " + english.Some(differing, 3)
	switch {
	case !stored.Valid() || !stored.Root.Is(tree.Map):
		reason = "it is not a JSON object"
	case len(differing) == 0 && len(stored.Root.Live()) > len(fresh.Entries):
		reason = "it has keys that the host does not write"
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
	return slices.DeleteFunc(slices.Clone(p.Fixture.survey().references), func(name string) bool { return p.Tokens.Find(name) != nil })
}

// HasStyles reports whether the extraction guard finds a selector in the fixture.
func (f *Fixture) HasStyles() bool { return len(f.survey().selectors) > 0 }

// QualityTrigger is the first key that switches the package-quality guard on, or nil.
func (p *Package) QualityTrigger() *tree.Node {
	for _, key := range []string{"usage", "componentsManifest", "preview", "sourceFiles"} {
		if p.Manifest.Get(key) != nil && p.Manifest.Fits() {
			return p.Manifest.Root.Key(key)
		}
	}
	return nil
}

// QualityGaps lists what the package-quality guard wants and does not find.
func (p *Package) QualityGaps() []string {
	var gaps []string
	atLeast := func(want, have int, what string) {
		if have < want {
			gaps = append(gaps, fmt.Sprintf("%d %s (it has %d)", want, what, have))
		}
	}
	for _, key := range []string{"usage", "componentsManifest", "files.components", "sourceFiles.tokens"} {
		if p.Manifest.Get(strings.Split(key, ".")...) == nil && (key != "sourceFiles.tokens" || p.Manifest.Get("source", "type").String() != "bundled") {
			gaps = append(gaps, "the key "+key)
		}
	}
	if p.Prose != nil {
		atLeast(7, len(sections(p.Prose.File.Text)), "## sections in "+vocab.ProseFile)
	}
	if p.Tokens != nil && len(p.Tokens.first) < 26 {
		atLeast(26, len(declaredNames(p.Tokens.File.Text)), "tokens")
	}
	for _, title := range []string{"Read Order", "Design Highlights", "Do", "Avoid"} {
		if p.Usage != nil && !slices.Contains(sections(p.Usage.Text), title) {
			gaps = append(gaps, `"## `+title+`" in the usage file`)
		}
	}
	if p.Fixture != nil {
		s := p.Fixture.survey()
		atLeast(10, len(s.selectors), "selectors in the fixture")
		atLeast(8, len(s.references), "tokens used by the fixture")
		atLeast(4, len(slices.DeleteFunc(slices.Clone(s.groups), func(g groupMembers) bool { return !g.present() })), "kinds of component")
	}
	roles := tree.Texts(p.Manifest.Get("preview", "pages").Column("role"))
	if absent := slices.DeleteFunc(vocab.Names(vocab.PreviewRoles), func(role string) bool { return slices.Contains(roles, role) }); len(absent) > 0 {
		gaps = append(gaps, "preview pages with the roles "+strings.Join(absent, ", "))
	}
	return gaps
}
