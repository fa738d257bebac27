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
	if m.Trouble >= schema.MissingKey {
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
	return m != nil && m.Valid() && m.Get("id").String() == p.ID && !slices.ContainsFunc(m.Mismatches, VoidsManifest) && len(m.RepeatedRuntimeFiles()) == 0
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
	body := p.Prose.File.Text[p.Prose.Header.Body:]
	header := func(key string) string { return js.Trim(p.Prose.Header.Root.Get(key).String()) }
	line := func(pattern *regexp.Regexp) string {
		if match := pattern.FindStringSubmatch(body); match != nil {
			return js.Trim(match[1])
		}
		return ""
	}
	overridden := func(key, otherwise string) string {
		if node := metadata.Get(key); node.Is(tree.String) {
			return node.Str
		}
		return otherwise
	}
	clean := func(title string) string { return js.Trim(stockTitle.ReplaceAllString(title, "")) }
	surfaces := []string{metadata.Get("surface").String(), strings.ToLower(line(surfaceLine)), strings.ToLower(header("surface")), "web"}
	return Card{
		Title:    clean(overridden("title", cmp.Or(manifest.Get("name").String(), clean(line(headingOne)), header("name"), p.ID))),
		Category: cmp.Or(overridden("category", cmp.Or(manifest.Get("category").String(), line(categoryLine), header("category"))), "Uncategorized"),
		Summary:  cmp.Or(js.Trim(manifest.Get("description").String()), openingParagraph(body), header("description")),
		Surface:  surfaces[slices.IndexFunc(surfaces, func(s string) bool { return slices.Contains(vocab.Surfaces(), s) })],
	}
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
	return js.CutUnits(paragraph, summaryLimit)
}
