package design

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/css"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Sync is what brings the fixture and the derived files into step with tokens.css. Changes has the prose.
type Sync struct {
	// Edits update the fixture and the derived files.
	Edits []text.Edit
	// Left lists the files that stay stale, as no edit is known that loses nothing.
	Left []Stale
}

// CanSync says why tokens.css cannot be taken as the source, if it cannot.
func (p *Package) CanSync() error {
	t := p.Tokens
	faultIn := func(sheet *css.Sheet, name string, problem text.Problem) error {
		return fmt.Errorf("%s:%d: %s", name, sheet.File.LineNumber(problem.Span.Start)+1, problem.Message)
	}
	switch {
	case t == nil:
		return errors.New("there is no " + vocab.TokensFile)
	case len(t.Problems) > 0:
		return faultIn(t.Sheet, vocab.TokensFile, t.Problems[0])
	case !t.Block.Found || t.Main() == nil || t.Main().Body != t.Block.Body:
		return errors.New(vocab.TokensFile + " must start with a plain :root block that holds all the tokens, " +
			"because Open Design reads only that block")
	case p.Fixture != nil && p.Fixture.BlockHasProblems():
		return faultIn(p.Fixture.Sheet, vocab.FixtureFile, p.Fixture.Problems[0])
	case p.Manifest != nil && !p.Manifest.Fits():
		return errors.New(vocab.ManifestFile + " is not valid, and sync needs it to find the generated files")
	}
	for _, piece := range t.Block.Pieces {
		// The other files may hold the only copy of what it was.
		if piece.Value == "" && vocab.FindToken(piece.Name) != nil {
			empty := text.Problem{Span: piece.Span, Message: piece.Name + " has no value"}
			return faultIn(t.Sheet, vocab.TokensFile, empty)
		}
	}
	if problem, found := p.misfitChange(); found {
		return faultIn(t.Sheet, vocab.TokensFile, problem)
	}
	if missed := p.MissedByGuard(); len(missed) > 0 && p.Tailwind != nil {
		return fmt.Errorf("%s follows a comment on its line of %s, where Open Design's pull request checks do not "+
			"see it; give it a line of its own", missed[0], vocab.TokensFile)
	}
	return nil
}

// misfitChange finds a token whose new value cannot serve, such as a colour that is half typed.
func (p *Package) misfitChange() (text.Problem, bool) {
	for _, changed := range p.ChangedTokens() {
		v := changed.Variable
		value, resolves := p.Tokens.Scope.Substitute(v)
		if !resolves || vocab.FindToken(v.Name) == nil {
			continue
		}
		if actual, wrong := Misfit(vocab.KindOfToken(v.Name), value); wrong {
			return text.Problem{Span: v.Span, Message: "the new value of " + v.Name + " is " + actual}, true
		}
	}
	return text.Problem{}, false
}

// Sync works out the changes. The package must be one that CanSync.
func (p *Package) Sync() Sync {
	var sync Sync
	synced := *p
	if p.Fixture != nil {
		sync.Edits = slices.Concat(p.SyncRoot(), p.syncThemes())
		for _, name := range p.uncopied() {
			reason := "the value of " + name + " contains HTML or SVG, so copy it from tokens.css by hand"
			sync.Left = append(sync.Left, Stale{File: p.Fixture.File, Reason: reason, Origin: Generated})
		}
		// The fixture's summary is built from the fixture as it will be.
		synced.Fixture = parseFixture(&text.File{Text: text.Apply(p.Fixture.File.Text, sync.Edits)})
	}
	refreshed := map[*text.File]bool{}
	for _, stale := range synced.StaleFiles() {
		switch {
		case refreshed[stale.File]: // design-tokens.json follows the report
		case stale.Refresh == nil:
			sync.Left = append(sync.Left, stale)
		default:
			for _, edit := range stale.Refresh() {
				sync.Edits = append(sync.Edits, edit)
				refreshed[edit.File] = true
			}
		}
	}
	sync.Edits = append(sync.Edits, p.syncSourceTokens()...)
	return sync
}

// syncSourceTokens updates the entries of the evidence that cite tokens.css. Those that cite an import are history.
func (p *Package) syncSourceTokens() []text.Edit {
	file := p.SourceTokens
	if file == nil || file == p.TokenJSON || p.Report != nil && file == p.Report.File {
		return nil
	}
	document := jsondoc.Parse(file)
	if !document.Valid() {
		return nil
	}
	declared := p.Tokens.byLine()
	var edits []text.Edit
	update := func(node *tree.Node, value string) {
		if node.Is(tree.String) && js.Squeeze(node.Str) != value {
			edits = append(edits, node.Replace(tree.NewString(value).JSON("")))
		}
	}
	for _, item := range document.Root.Get("tokens").Elements() {
		declaration, found := declared[item.Get("name").String()]
		if found && strings.HasPrefix(item.Get("source").String(), citationPrefix) {
			update(item.Get("value"), declaration.Value)
			update(item.Get("source"), p.Tokens.cite(declaration))
		}
	}
	return edits
}

// RemembersValues reports whether a file is one from which a sync learns the old values. Those are written last, so
// that a second run can finish what a failed one began.
func (p *Package) RemembersValues(key string) bool {
	return p.Report != nil && p.Report.File.Path == key || p.Fixture != nil && p.Fixture.File.Path == key
}

// IsDerived reports whether a file is one that a sync works out from the tokens.
func (p *Package) IsDerived(file *text.File) bool {
	derived := []*text.File{p.Inventory, p.TokenJSON, p.Tailwind, p.SourceTokens}
	return slices.Contains(derived, file) || p.Report != nil && p.Report.File == file
}
