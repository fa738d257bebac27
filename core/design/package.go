// Package design models a design system package: its token contract as a
// browser and as the host's guards see it, its manifest, its catalogue entry and
// its derived files. It knows one package, so no token can leak between brands.
package design

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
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

// Tokens is a parsed tokens.css.
type Tokens struct {
	*css.Sheet
	Scope *css.Scope
	// Block is what the guards take for the token block.
	Block Block
	// first holds each name's first declaration, under any selector.
	first map[string]*css.Variable
}

// ParseTokens reads a style sheet.
func ParseTokens(file *text.File) *Tokens {
	sheet := &css.Sheet{File: file}
	sheet.Read(text.Span{Start: file.Start(), End: len(file.Text)})
	return &Tokens{Sheet: sheet, Scope: sheet.Resolve(nil), Block: readBlock(file.Text), first: firstDeclarations(sheet)}
}

func firstDeclarations(sheet *css.Sheet) map[string]*css.Variable {
	first := make(map[string]*css.Variable, len(sheet.Variables))
	for _, v := range slices.Backward(sheet.Variables) {
		first[v.Name] = v
	}
	return first
}

// Find is the declaration that a name stands for: the one in force, else the first under any selector.
func (t *Tokens) Find(name string) *css.Variable {
	if t == nil {
		return nil
	}
	return cmp.Or(t.Scope.Variable(name), t.first[name])
}

// Main is the rule that an author would call the token block, or nil.
func (t *Tokens) Main() *css.Rule {
	var main *css.Rule
	for _, rule := range t.Roots {
		if rule.Global && (main == nil || rule.Body.Start == t.Block.Body.Start) {
			main = rule
		}
	}
	return main
}

// Themes lists the first few other rules that declare variables.
func (t *Tokens) Themes() []*css.Rule {
	const most = 16
	var themes []*css.Rule
	for _, v := range t.Variables {
		if v.Rule != nil && !v.Global() && len(themes) < most && !slices.Contains(themes, v.Rule) {
			themes = append(themes, v.Rule)
		}
	}
	return themes
}

// HasValue reports whether any declaration of a token, under any theme, agrees with a value.
func (t *Tokens) HasValue(name, value string) bool {
	return slices.ContainsFunc(t.Variables, func(v *css.Variable) bool {
		if v.Name != name {
			return false
		}
		own, resolves := t.Scope.Substitute(v)
		return resolves && !contradicts(value, own)
	})
}

// Missing lists the schema tokens that are not in force on the page.
func (t *Tokens) Missing() []vocab.Token {
	var missing []vocab.Token
	for _, token := range vocab.Tokens {
		if t.Scope.Variable(token.Name) == nil {
			missing = append(missing, token)
		}
	}
	return missing
}

// Coverage counts a layer's tokens, or with nil the whole schema's.
func (t *Tokens) Coverage(layer *vocab.Layer) (declared, total int) {
	for _, token := range vocab.Tokens {
		if layer == nil || token.Layer == layer {
			if total++; t.Scope.Variable(token.Name) != nil {
				declared++
			}
		}
	}
	return declared, total
}

// Color evaluates a token.
func (t *Tokens) Color(name string) (css.Color, bool) {
	value, _ := t.Scope.Value(name)
	return css.ParseColor(value)
}

// Contrast is the ratio of a text colour on its fill. It is unknown if the fill lets the page show through.
func (t *Tokens) Contrast(pair vocab.TextPair) (float64, bool) {
	ink, hasInk := t.Color(pair.Text)
	fill, hasFill := t.Color(pair.Fill)
	// Rounded down, so that a ratio shown as 4.50 is one that passes.
	return math.Floor(ink.Contrast(fill)*100) / 100, hasInk && hasFill && fill.A == 1
}

// ContrastNote gives a text colour's contrast in words, or is empty for any other token.
func (t *Tokens) ContrastNote(name string) string {
	for _, pair := range vocab.TextPairs {
		if pair.Text != name {
			continue
		}
		if ratio, known := t.Contrast(pair); known && ratio < vocab.MinContrast {
			return fmt.Sprintf("%.2f:1 on %s, below %g:1", ratio, pair.Fill, vocab.MinContrast)
		} else if known {
			return fmt.Sprintf("%.2f:1 on %s", ratio, pair.Fill)
		}
	}
	return ""
}

// Manifest is a parsed manifest.json.
type Manifest struct {
	*jsondoc.Document
	Mismatches []schema.Mismatch
}

func parseManifest(file *text.File) *Manifest {
	document := jsondoc.Parse(file)
	return &Manifest{document, schema.Check(document.Root, vocab.Manifest, vocab.OpenDesign)}
}

// Get is a value of a manifest that may not exist.
func (m *Manifest) Get(keys ...string) *tree.Node {
	if m == nil {
		return nil
	}
	return m.Root.Get(keys...)
}

// RepeatedRuntimeFiles lists the runtime paths that an earlier key already names.
func (m *Manifest) RepeatedRuntimeFiles() []*tree.Node {
	var repeated []*tree.Node
	seen := map[string]bool{}
	for _, entry := range m.Get("runtime").Live() {
		if path := js.Trim(entry.Value.String()); seen[path] && path != "" {
			repeated = append(repeated, entry.Value)
		} else {
			seen[path] = true
		}
	}
	return repeated
}

// Fits reports whether the host's validator accepts the manifest's shape.
func (m *Manifest) Fits() bool {
	return m != nil && m.Valid() && schema.Valid(m.Mismatches) && len(m.RepeatedRuntimeFiles()) == 0
}

// SidePaths lists the files that a manifest names and whose content is checked.
func SidePaths(manifest *text.File) []string {
	m := &Manifest{Document: jsondoc.Parse(manifest)}
	var paths []string
	derived := []*tree.Node{m.Get("componentsManifest"), m.Get("files", "designTokens"), m.Get("files", "tailwind")}
	for _, node := range slices.Concat(m.JSONSources(), []*tree.Node{m.Get("usage")}, derived, m.previewPages()) {
		if node.String() != "" {
			paths = append(paths, node.Str)
		}
	}
	return paths
}

// JSONSources lists the paths under sourceFiles and runtime that must parse as JSON.
func (m *Manifest) JSONSources() []*tree.Node {
	var paths []*tree.Node
	for _, entry := range slices.Concat(m.Get("sourceFiles").Live(), m.Get("runtime").Live()) {
		if entry.Key.Str != "evidence" && entry.Value.Is(tree.String) {
			paths = append(paths, entry.Value)
		}
	}
	return paths
}

// Load builds a package from its files, keyed by relative path. It reuses each
// part of a previous build, which may be nil, whose file has not changed.
func Load(id string, files map[string]*text.File, previous *Package) *Package {
	old := cmp.Or(previous, &Package{})
	p := &Package{ID: id, files: files}
	p.Tokens = text.Reparse(files[vocab.TokensFile], old.Tokens, ParseTokens, func(t *Tokens) *text.File { return t.File })
	p.Fixture = text.Reparse(files[vocab.FixtureFile], old.Fixture, parseFixture, func(f *Fixture) *text.File { return f.File })
	p.Prose = text.Reparse(files[vocab.ProseFile], old.Prose, parseProse, func(p *Prose) *text.File { return p.File })
	p.Manifest = text.Reparse(files[vocab.ManifestFile], old.Manifest, parseManifest, func(m *Manifest) *text.File { return m.File })
	p.Previews = p.loadPreviews(old.Previews)
	p.Metadata = jsondoc.Parse(files[vocab.MetadataFile])
	declared := func(keys ...string) *text.File { return files[p.Manifest.Get(keys...).String()] }
	p.Report = text.Reparse(declared("sourceFiles", "report"), old.Report, parseReport, func(r *Report) *text.File { return r.File })
	p.Inventory = files[cmp.Or(p.Manifest.Get("componentsManifest").String(), vocab.InventoryFile)]
	p.TokenJSON, p.Tailwind, p.Usage = declared("files", "designTokens"), declared("files", "tailwind"), declared("usage")
	p.SourceTokens = declared("sourceFiles", "tokens")
	p.isJSON = map[*text.File]bool{}
	for _, source := range p.Manifest.JSONSources() {
		if file := files[source.Str]; file != nil {
			p.isJSON[file] = old.isJSON[file] || p.Report != nil && p.Report.File == file && p.Report.Fault == "" || json.Valid([]byte(file.Text))
		}
	}
	return p
}

// IsJSON reports whether a file named under sourceFiles or runtime parses.
func (p *Package) IsJSON(file *text.File) bool { return p.isJSON[file] }

// Resembles reports whether a style sheet declares enough of the schema to be meant as a design system's.
func Resembles(file *text.File) bool {
	const aQuarter = 4
	shared := slices.DeleteFunc(declaredNames(file.Text), func(name string) bool { return vocab.FindToken(name) == nil })
	return len(shared) >= len(vocab.Tokens)/aQuarter
}

// Layer is the layer of a name, or nil if the contract does not allow it. Extra is the config's list for this brand.
func (p *Package) Layer(name string, extra []string) *vocab.Layer {
	if token := vocab.FindToken(name); token != nil {
		return token.Layer
	}
	if strings.HasPrefix(name, vocab.ExtensionPrefix) || slices.Contains(vocab.Extensions[p.ID], name) || slices.Contains(extra, name) {
		return vocab.Extension
	}
	return nil
}

// SelfCheck is the importer's check of its own output, applied to this package.
type SelfCheck struct {
	Missing         []string `json:"missing"`
	Extra           []string `json:"extra"`
	Dangling        []string `json:"dangling"`
	FixtureDangling []string `json:"fixtureDangling"`
	AccentUses      int      `json:"accentUses"`
}

// SelfCheck mirrors validateDesignTokenOutputs.
func (p *Package) SelfCheck() SelfCheck {
	var check SelfCheck
	var declared map[string]Declaration
	if p.Tokens != nil {
		declared = p.Tokens.Block.Tokens()
	}
	undeclared := func(names []string) []string {
		return distinct(slices.DeleteFunc(names, func(name string) bool { return declared[name].Name != "" }), js.CompareUnits)
	}
	for _, token := range vocab.Tokens {
		check.Missing = append(check.Missing, token.Name)
	}
	for name, declaration := range declared {
		if vocab.FindToken(name) == nil {
			check.Extra = append(check.Extra, name)
		}
		check.Dangling = append(check.Dangling, references(declaration.Value)...)
	}
	if p.Fixture != nil {
		check.FixtureDangling, check.AccentUses = references(p.Fixture.File.Text), len(p.Fixture.contractAccentUses())
	}
	return SelfCheck{undeclared(check.Missing), distinct(check.Extra, js.CompareUnits), undeclared(check.Dangling), undeclared(check.FixtureDangling), check.AccentUses}
}
