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
	// local holds the variables that the fixture declares for itself, and scripted those that a script or @property names.
	local    map[string]*css.Variable
	scripted map[string]bool
	// survey is the fixture's share of components.manifest.json.
	survey func() *survey
}

func parseFixture(file *text.File) *Fixture {
	f := &Fixture{Sheet: &css.Sheet{File: file}, Page: markup.Scan(file.Text), Block: readBlock(file.Text)}
	for _, span := range slices.Concat(f.Page.Styles, f.Page.Attributes) {
		f.Read(span)
	}
	f.local, f.scripted = map[string]*css.Variable{}, map[string]bool{}
	for _, v := range slices.Backward(f.Variables) {
		if isCopy := v.Global() && f.Block.Body.Covers(v.NameSpan); !isCopy {
			f.local[v.Name] = v
		}
	}
	for _, script := range f.Page.Scripts {
		source := file.Slice(script)
		for start := range text.Occurrences(source, "--") {
			if start == 0 || !js.IsNameByte(source[start-1]) {
				f.scripted[source[start:js.NameEnd(source, start)]] = true
			}
		}
	}
	for rule := range text.Occurrences(file.Text, "@property") {
		start := js.SkipSpace(file.Text, rule+len("@property"))
		f.scripted[file.Text[start:js.NameEnd(file.Text, start)]] = true
	}
	f.survey = sync.OnceValue(func() *survey { return surveyFixture(file.Text) })
	return f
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

// Drift is one difference between the fixture's token block and that of tokens.css.
type Drift struct {
	// Either is nil when that side lacks the piece. With both set and equal values, only the order differs.
	Fixture, Tokens *Declaration
}

// Drifts compares the two blocks as the fixture-sync guard does.
func (p *Package) Drifts() []Drift {
	ours, theirs := p.Fixture.Block.Pieces, p.Tokens.Block.Pieces
	same := func(a, b Declaration) bool { return a.Name == b.Name && a.Value == b.Value }
	if slices.EqualFunc(ours, theirs, same) {
		return nil
	}
	last := func(pieces []Declaration) map[string]*Declaration {
		byName := map[string]*Declaration{}
		for i := range pieces {
			byName[pieces[i].Name] = &pieces[i]
		}
		return byName
	}
	inFixture, inTokens := last(ours), last(theirs)
	var drifts []Drift
	for i, piece := range ours {
		if original := inTokens[piece.Name]; inFixture[piece.Name] == &ours[i] && (original == nil || original.Value != piece.Value) {
			drifts = append(drifts, Drift{&ours[i], original})
		}
	}
	for i, piece := range theirs {
		if inFixture[piece.Name] == nil {
			drifts = append(drifts, Drift{nil, &theirs[i]})
		}
	}
	for i := 0; len(drifts) == 0 && len(ours) > 0; i++ {
		if i >= len(theirs) || i == len(ours)-1 || !same(ours[i], theirs[i]) {
			drifts = append(drifts, Drift{&ours[i], inTokens[ours[i].Name]})
		}
	}
	return drifts
}
