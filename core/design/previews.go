package design

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// PreviewFolder holds a package's preview pages.
const PreviewFolder = "preview"

// IsPreviewPage reports whether a path in a package is that of a preview page.
func IsPreviewPage(name string) bool {
	return path.Dir(name) == PreviewFolder && path.Ext(name) == ".html"
}

// previewPages lists the paths of the HTML pages under preview.
func (m *Manifest) previewPages() []*tree.Node {
	pages := m.Get("preview", "pages").Column("path")
	return slices.DeleteFunc(pages, func(page *tree.Node) bool { return path.Ext(page.Str) != ".html" })
}

// loadPreviews parses the preview pages, or reuses the parses of those that have not changed.
func (p *Package) loadPreviews(old []*Fixture) []*Fixture {
	listed := tree.Texts(p.Manifest.previewPages())
	var pages []*Fixture
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if name == vocab.FixtureFile || !IsPreviewPage(name) && !slices.Contains(listed, name) {
			continue
		}
		file := p.files[name]
		i := slices.IndexFunc(old, func(page *Fixture) bool { return page.File == file })
		if i >= 0 {
			pages = append(pages, old[i])
		} else {
			pages = append(pages, parseFixture(file))
		}
	}
	return pages
}

// Pages lists the fixture and the preview pages.
func (p *Package) Pages() []*Fixture {
	if p.Fixture == nil {
		return p.Previews
	}
	return append([]*Fixture{p.Fixture}, p.Previews...)
}

var loadedFile = regexp.MustCompile(`(?i)<link\b[^>]*stylesheet[^>]*>|<script\b[^>]*\bsrc\b[^>]*>|@import\b[^;]*`)

// LoadsOtherStyles reports whether a page loads a style sheet or a script, besides tokens.css and fonts,
// that may declare variables of its own.
func (f *Fixture) LoadsOtherStyles() bool {
	return slices.ContainsFunc(loadedFile.FindAllString(f.File.Text, -1), func(tag string) bool {
		return !strings.Contains(tag, "/"+vocab.TokensFile) && !strings.Contains(tag, "//fonts.")
	})
}

// Declares reports whether the page gives a variable a value anywhere.
func (f *Fixture) Declares(name string) bool {
	for _, variable := range f.Variables {
		if variable.Name == name {
			return true
		}
	}
	return f.Scripted(name)
}
