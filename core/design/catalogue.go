package design

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const summaryLimit = 240

// Card is a package's entry in the host's catalogue. It mirrors listDesignSystems.
type Card struct {
	Title    string `json:"title"`
	Category string `json:"category"`
	Summary  string `json:"summary"`
	Surface  string `json:"surface"`
}

// Unlisted says why the catalogue passes the package over, or is empty.
func (p *Package) Unlisted() string {
	switch {
	case p.Prose == nil:
		return "it has no " + vocab.ProseFile
	case p.Prose.Header.Crash != nil:
		return "the frontmatter reader fails on " + vocab.ProseFile
	}
	return ""
}

// Published is the status in metadata.json with which a user's package can be used.
const Published = "published"

// IsPublished matters only for a package in the data folder. A bundled one needs no status.
func (p *Package) IsPublished() bool {
	return p.Metadata.Valid() && p.Metadata.Root.Get("status").String() == Published
}

// HasCategoryLine reports whether the prose has a "> Category:" line.
func (p *Prose) HasCategoryLine() bool { return categoryLine.MatchString(p.File.Text) }

// VoidsManifest reports whether a mismatch makes the catalogue act as if there were no manifest.
// It looks at far less than the validator does.
func VoidsManifest(m schema.Mismatch) bool {
	path := m.Path()
	if isAboutKey := m.Trouble >= schema.MissingKey; isAboutKey {
		if strings.HasPrefix(path, "runtime") {
			return true
		}
		if m.Wanted == nil || !m.Wanted.Required {
			return false
		}
		path = m.PathTo(m.Wanted.Key)
	}
	top, _, _ := strings.Cut(path, ".")
	if top == "description" || top == "id" {
		return m.Trouble != schema.BadValue
	}
	return slices.Contains([]string{"", "schemaVersion", "name", "category", "files", "runtime"}, top)
}

// UsesManifest reports whether the catalogue accepts the manifest.
func (p *Package) UsesManifest() bool {
	m := p.Manifest
	if m == nil || !m.Valid() || m.Get("id").String() != p.ID {
		return false
	}
	return !slices.ContainsFunc(m.Mismatches, VoidsManifest) && len(m.RepeatedRuntimeFiles()) == 0
}

// The host's \s, which may cross lines, and its dot, which may not.
const (
	jsSpace = `[\s\v\p{Z}\x{FEFF}]`
	jsRest  = `([^\r\n\x{2028}\x{2029}]+)`
)

var (
	headingOne   = regexp.MustCompile(`(?m)^#` + jsSpace + `+` + jsRest)
	anyHeading   = regexp.MustCompile(`^#{1,6}` + jsSpace)
	categoryLine = regexp.MustCompile(`(?im)^>` + jsSpace + `*Category:` + jsSpace + `*` + jsRest)
	surfaceLine  = regexp.MustCompile(`(?im)^>` + jsSpace + `*Surface:` + jsSpace + `*` + jsRest)
	labelLine    = regexp.MustCompile(`(?im)^>` + jsSpace + `*(Category|Surface):.*$`)
	quoteMark    = regexp.MustCompile(`(?m)^>` + jsSpace + `*`)
	stockTitle   = regexp.MustCompile(`(?i)^Design System (Inspired by|for)` + jsSpace + `+`)
)

// Card is the entry of a listed package.
func (p *Package) Card() Card {
	var manifest, metadata *tree.Node
	if p.UsesManifest() {
		manifest = p.Manifest.Root
	}
	if p.Metadata.Valid() {
		metadata = p.Metadata.Root
	}
	prose := p.Prose
	heading := withoutStockTitle(prose.line(headingOne))
	title := cmp.Or(manifest.Get("name").String(), heading, prose.key("name"), p.ID)
	category := cmp.Or(manifest.Get("category").String(), prose.line(categoryLine), prose.key("category"))
	description := js.Trim(manifest.Get("description").String())
	return Card{
		Title:    withoutStockTitle(stringOr(metadata.Get("title"), title)),
		Category: cmp.Or(stringOr(metadata.Get("category"), category), "Uncategorized"),
		Summary:  cmp.Or(description, js.CutUnits(prose.Opening(), summaryLimit), prose.key("description")),
		Surface: firstSurface(
			metadata.Get("surface").String(),
			strings.ToLower(prose.line(surfaceLine)),
			strings.ToLower(prose.key("surface")),
		),
	}
}

// key is a string of the frontmatter.
func (p *Prose) key(name string) string { return js.Trim(p.Header.Root.Get(name).String()) }

// line is what a pattern first captures in the body.
func (p *Prose) line(pattern *regexp.Regexp) string {
	if match := pattern.FindStringSubmatch(p.File.Text[p.Header.Body:]); match != nil {
		return js.Trim(match[1])
	}
	return ""
}

// stringOr lets any string override a value, even an empty one.
func stringOr(override *tree.Node, otherwise string) string {
	if override.Is(tree.String) {
		return override.Str
	}
	return otherwise
}

func withoutStockTitle(title string) string { return js.Trim(stockTitle.ReplaceAllString(title, "")) }

func firstSurface(candidates ...string) string {
	for _, candidate := range candidates {
		if slices.Contains(vocab.Surfaces(), candidate) {
			return candidate
		}
	}
	return "web"
}

func openingParagraph(body string) string {
	lines := strings.Split(strings.ReplaceAll(body, "\r\n", "\n"), "\n")
	title := slices.IndexFunc(lines, func(line string) bool { return anyHeading.MatchString(line) && line[1] != '#' })
	if title < 0 {
		return ""
	}
	lines = lines[title+1:]
	if next := slices.IndexFunc(lines, anyHeading.MatchString); next >= 0 {
		lines = lines[:next]
	}
	window := quoteMark.ReplaceAllString(labelLine.ReplaceAllString(strings.Join(lines, "\n"), ""), "")
	paragraph, _, _ := strings.Cut(js.Trim(window), "\n\n")
	return paragraph
}
