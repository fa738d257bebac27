package design

import (
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// This file mirrors the package-quality guard.

// QualityTrigger is the first key that switches the guard on, or nil.
func (p *Package) QualityTrigger() *tree.Node {
	for _, key := range []string{"usage", "componentsManifest", "preview", "sourceFiles"} {
		if p.Manifest.Get(key) != nil && p.Manifest.Fits() {
			return p.Manifest.Root.Key(key)
		}
	}
	return nil
}

// QualityGaps lists what the guard wants and does not find.
func (p *Package) QualityGaps() []string {
	return slices.Concat(p.lackingKeys(), p.lackingText(), p.Fixture.lacking(), p.lackingPages())
}

// atLeast gives a gap, or none if there are enough.
func atLeast(want, have int, what string) []string {
	if have >= want {
		return nil
	}
	return []string{fmt.Sprintf("%d %s (it has %d)", want, what, have)}
}

func (p *Package) lackingKeys() []string {
	wanted := []string{"usage", "componentsManifest", "files.components"}
	if p.Manifest.Get("source", "type").String() != "bundled" {
		wanted = append(wanted, "sourceFiles.tokens")
	}
	var gaps []string
	for _, key := range wanted {
		if p.Manifest.Get(strings.Split(key, ".")...) == nil {
			gaps = append(gaps, "the key "+key)
		}
	}
	return gaps
}

func (p *Package) lackingText() []string {
	const leastSections, leastTokens = 7, 26
	var gaps []string
	if p.Prose != nil {
		gaps = atLeast(leastSections, len(sections(p.Prose.File.Text)), "## sections in "+vocab.ProseFile)
	}
	// The guard also counts names in comments, which matters only if there are few real ones.
	if p.Tokens != nil && len(p.Tokens.first) < leastTokens {
		gaps = append(gaps, atLeast(leastTokens, len(declaredNames(p.Tokens.File.Text)), "tokens")...)
	}
	if p.Usage != nil {
		titles := sections(p.Usage.Text)
		for _, title := range []string{"Read Order", "Design Highlights", "Do", "Avoid"} {
			if !slices.Contains(titles, title) {
				gaps = append(gaps, `"## `+title+`" in the usage file`)
			}
		}
	}
	return gaps
}

// sections lists the titles of a Markdown file's H2 lines.
func sections(source string) []string {
	var titles []string
	for line := range strings.Lines(source) {
		rest, isHeading := strings.CutPrefix(line, "##")
		if title := js.Trim(rest); isHeading && js.TrimStart(rest) != rest && title != "" {
			titles = append(titles, title)
		}
	}
	return titles
}

func (f *Fixture) lacking() []string {
	if f == nil {
		return nil
	}
	s := f.survey()
	kinds := 0
	for _, members := range s.groups {
		if members.present() {
			kinds++
		}
	}
	return slices.Concat(
		atLeast(10, len(s.selectors), "selectors in components.html"),
		atLeast(8, len(s.references), "tokens used by components.html"),
		atLeast(4, kinds, "kinds of component"),
	)
}

func (p *Package) lackingPages() []string {
	roles := tree.Texts(p.Manifest.Get("preview", "pages").Column("role"))
	hasPage := func(role string) bool { return slices.Contains(roles, role) }
	absent := slices.DeleteFunc(vocab.Names(vocab.PreviewRoles), hasPage)
	if len(absent) == 0 {
		return nil
	}
	return []string{"preview pages with the roles " + strings.Join(absent, ", ")}
}
