// Package pages is the kind for the example pages of an Open Design skill or plugin. A page belongs to no design
// system, so its variables are those that it declares itself.
package pages

import (
	"path"
	"slices"
	"sync"

	"od-lsp/core/design"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

// Kind adds the example pages to the skill or plugin that the kinds before it have loaded.
var Kind = &kind.Kind{
	Kind:  index.Kind{ID: "example-page", IsAuxiliary: true, Patterns: []string{"*.html"}, Load: load},
	Title: "Variables in example pages",
	Rules: []*diagnostics.Rule{undefinedInExample},
}

// page is parsed when it is first wanted, and again only after it has changed.
type page struct {
	file   *text.File
	parsed func() *design.Fixture
}

type model struct {
	index.Unlisted
	asset *index.Asset
	pages []page
}

func load(a, earlier *index.Asset) index.Model {
	if a.Skill == nil && a.Plugin == nil || !a.Hosts().Has(host.OpenDesign) {
		return nil
	}
	known, _ := index.ModelOf[model](earlier)
	m := model{asset: a}
	for _, name := range a.PageNames() {
		// No host refuses an asset for a page that is too large or is not text, so such a page is passed over.
		if file, err := a.Disk.Read(path.Join(a.Folder, name)); err != nil || !file.IsUTF8() {
			continue
		}
		if file := a.Read(name); file != nil {
			m.pages = append(m.pages, known.pageOf(file))
		}
	}
	if len(m.pages) == 0 {
		return nil
	}
	return m
}

// pageOf reuses the model's parse of a file, if it has one.
func (m model) pageOf(file *text.File) page {
	if i := slices.IndexFunc(m.pages, func(each page) bool { return each.file == file }); i >= 0 {
		return m.pages[i]
	}
	return page{file, sync.OnceValue(func() *design.Fixture { return design.ParsePage(file) })}
}

func (m model) has(file *text.File) bool {
	return slices.ContainsFunc(m.pages, func(each page) bool { return each.file == file })
}

func (model) Documents() []index.Document { return nil }

func (model) Names() []index.Entry { return nil }

func (model) Refs() []index.Ref { return nil }
