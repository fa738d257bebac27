package design

import (
	"cmp"
	"slices"
	"sync"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/markup"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Fixture is a parsed components.html.
type Fixture struct {
	*css.Sheet
	Page markup.Page
	// Block is what the guards take for its copy of the tokens.
	Block Block
	// local holds the variables that the fixture declares for itself.
	local map[string]*css.Variable
	// scripted holds those that a script or an @property rule names.
	scripted map[string]bool
	// survey is the fixture's share of components.manifest.json.
	survey func() *survey
}

func parseFixture(file *text.File) *Fixture {
	f := &Fixture{
		Sheet:  &css.Sheet{File: file},
		Page:   markup.Scan(file.Text),
		Block:  readBlock(file.Text),
		local:  map[string]*css.Variable{},
		survey: sync.OnceValue(func() *survey { return surveyFixture(file.Text) }),
	}
	for _, span := range slices.Concat(f.Page.Styles, f.Page.Attributes) {
		f.Read(span)
	}
	for _, v := range slices.Backward(f.Variables) {
		if isCopy := v.Global() && f.Block.Body.Covers(v.NameSpan); !isCopy {
			f.local[v.Name] = v
		}
	}
	f.scripted = scriptedNames(file, f.Page)
	return f
}

func scriptedNames(file *text.File, page markup.Page) map[string]bool {
	names := map[string]bool{}
	for _, script := range page.Scripts {
		source := file.Slice(script)
		for start := range text.Occurrences(source, "--") {
			if start == 0 || !js.IsNameByte(source[start-1]) {
				names[source[start:js.NameEnd(source, start)]] = true
			}
		}
	}
	for rule := range text.Occurrences(file.Text, "@property") {
		start := js.SkipSpace(file.Text, rule+len("@property"))
		names[file.Text[start:js.NameEnd(file.Text, start)]] = true
	}
	return names
}

// Local finds a variable that the fixture declares for itself, outside its copy of the tokens.
func (f *Fixture) Local(name string) *css.Variable {
	if f == nil {
		return nil
	}
	return f.local[name]
}

// Scripted reports whether a script or an @property rule may give the variable a value.
func (f *Fixture) Scripted(name string) bool { return f.scripted[name] }

const accentCall = "var(" + vocab.AccentToken + ")"

// accentUses finds the exact text var(--accent) outside the given spans.
func (f *Fixture) accentUses(excluded []text.Span) []text.Span {
	slices.SortFunc(excluded, func(a, b text.Span) int { return cmp.Compare(a.Start, b.Start) })
	var uses []text.Span
	for start := range text.Occurrences(f.File.Text, accentCall) {
		for len(excluded) > 0 && excluded[0].End <= start {
			excluded = excluded[1:]
		}
		if len(excluded) == 0 || start < excluded[0].Start {
			uses = append(uses, text.Span{Start: start, End: start + len(accentCall)})
		}
	}
	return uses
}

func (f *Fixture) contractAccentUses() []text.Span {
	var blocks []text.Span
	for _, body := range rootBlocks(f.File.Text) {
		blocks = append(blocks, body)
	}
	return f.accentUses(blocks)
}

// AccentUses is the uses that the token contract counts, less those that only
// its reader sees: in comments, in prose, and in the tokens after a stray brace.
func (f *Fixture) AccentUses() []text.Span {
	real := map[text.Span]bool{}
	for _, use := range f.Uses {
		if use.Name == vocab.AccentToken && !f.Block.Body.Covers(use.Call) {
			real[use.Call] = true
		}
	}
	return slices.DeleteFunc(f.contractAccentUses(), func(use text.Span) bool { return !real[use] })
}

// ArtifactAccentUses is the uses that the artifact linter counts: all outside comments and <style>.
func (f *Fixture) ArtifactAccentUses() []text.Span {
	return f.accentUses(slices.Concat(f.Page.Comments, f.Page.Styles))
}
