// Package design models a design system package: its token contract as a
// browser and as the host's guards see it, its manifest, its catalogue entry and
// its derived files. It knows one package, so no token can leak between brands.
package design

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Package is one design system. Any part is nil when its file is absent.
type Package struct {
	ID       string
	Tokens   *Tokens
	Fixture  *Fixture
	Previews []*Fixture
	Prose    *Prose
	Manifest *Manifest
	Metadata *jsondoc.Document
	// The derived files. Report, TokenJSON and Tailwind are set only if the manifest declares them.
	Report    *Report
	Inventory *text.File
	TokenJSON *text.File
	Tailwind  *text.File
	Usage     *text.File
	// SourceTokens is the list of tokens that the manifest gives as evidence.
	SourceTokens *text.File
	// files is all that was read of the package, by relative path.
	files map[string]*text.File
	// isJSON holds the verdict on each file under sourceFiles and runtime.
	isJSON map[*text.File]bool
}

// Load builds a package from its files, keyed by relative path. It reuses each
// part of a previous build, which may be nil, whose file has not changed.
func Load(id string, files map[string]*text.File, previous *Package) *Package {
	old := cmp.Or(previous, &Package{})
	p := &Package{ID: id, files: files}
	p.Tokens = text.Reparse(files[vocab.TokensFile], old.Tokens, ParseTokens, (*Tokens).source)
	p.Fixture = text.Reparse(files[vocab.FixtureFile], old.Fixture, parseFixture, (*Fixture).source)
	p.Prose = text.Reparse(files[vocab.ProseFile], old.Prose, parseProse, (*Prose).source)
	p.Manifest = text.Reparse(files[vocab.ManifestFile], old.Manifest, parseManifest, (*Manifest).source)
	p.Previews = p.loadPreviews(old.Previews)
	p.Metadata = jsondoc.Parse(files[vocab.MetadataFile])

	declared := func(keys ...string) *text.File { return files[p.Manifest.Get(keys...).String()] }
	p.Report = text.Reparse(declared("sourceFiles", "report"), old.Report, parseReport, (*Report).source)
	p.Inventory = files[cmp.Or(p.Manifest.Get("componentsManifest").String(), vocab.InventoryFile)]
	p.TokenJSON = declared("files", "designTokens")
	p.Tailwind = declared("files", "tailwind")
	p.Usage = declared("usage")
	p.SourceTokens = declared("sourceFiles", "tokens")
	p.isJSON = p.checkJSONSources(old)
	return p
}

func (t *Tokens) source() *text.File   { return t.File }
func (f *Fixture) source() *text.File  { return f.File }
func (p *Prose) source() *text.File    { return p.File }
func (m *Manifest) source() *text.File { return m.File }
func (r *Report) source() *text.File   { return r.File }

// checkJSONSources parses no file again that is already known to be JSON.
func (p *Package) checkJSONSources(old *Package) map[*text.File]bool {
	isJSON := map[*text.File]bool{}
	for _, source := range p.Manifest.JSONSources() {
		file := p.files[source.Str]
		if file == nil {
			continue
		}
		isSoundReport := p.Report != nil && p.Report.File == file && p.Report.Fault == ""
		isJSON[file] = old.isJSON[file] || isSoundReport || json.Valid([]byte(file.Text))
	}
	return isJSON
}

// IsJSON reports whether a file named under sourceFiles or runtime parses.
func (p *Package) IsJSON(file *text.File) bool { return p.isJSON[file] }

// Resembles reports whether a style sheet declares enough of the schema to be meant as a design system's.
func Resembles(file *text.File) bool {
	const aQuarter = 4
	shared := slices.DeleteFunc(declaredNames(file.Text), isOutsideSchema)
	return len(shared) >= len(vocab.Tokens)/aQuarter
}

func isOutsideSchema(name string) bool { return vocab.FindToken(name) == nil }

// Layer is the layer of a name, or nil if the contract does not allow it.
// Extra is the config's list for this brand.
func (p *Package) Layer(name string, extra []string) *vocab.Layer {
	if token := vocab.FindToken(name); token != nil {
		return token.Layer
	}
	hostAllows := strings.HasPrefix(name, vocab.ExtensionPrefix) || slices.Contains(vocab.Extensions[p.ID], name)
	if hostAllows || slices.Contains(extra, name) {
		return vocab.Extension
	}
	return nil
}
