package designs

import (
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// manyDrifts is where single findings give way to one for the whole block.
const manyDrifts = 8

// Open Design calls the checks of its repository guards. They run on a pull request, and never in the application.
const (
	failsPullRequest   = "so a pull request to Open Design would fail its "
	failsSyncGuard     = failsPullRequest + "token sync check"
	failsManifestGuard = failsPullRequest + "manifest check"
)

var fixtureDrift = &diagnostics.Rule{
	Name:       "fixture-drift",
	Severity:   vocab.Warning,
	Submission: diagnostics.FailsCI,
	Summary:    "The `:root` block of `components.html` is not a copy of the one in `tokens.css`.",
	Why: "The page then shows values that the brand does not have, and Open Design's token sync check fails. Order, " +
		"letter case and spacing all count.",
	Bad:   withFixture("--accent: #0b6477;", ":root { --accent: #0b6478; }"),
	Good:  withFixture("--accent: #0b6477;", ":root { --accent: #0b6477; }"),
	Check: onTokens(checkFixtureDrift),
}

// blocksCompare reports whether both :root blocks are sound. If not, their difference is another finding's echo.
func blocksCompare(d *design.Package) bool {
	t, f := d.Tokens, d.Fixture
	if f == nil || !t.Block.Found || len(t.Problems) > 0 || len(hidden(t)) > 0 {
		return false
	}
	return !f.BlockHasProblems()
}

func checkFixtureDrift(p *diagnostics.Pass) {
	if !blocksCompare(p.Design) {
		return
	}
	f := p.Design.Fixture
	offerCopy := func(finding *diagnostics.Finding) {
		finding.OfferChange(false, "Copy :root from tokens.css", func() text.Change {
			return text.Change{Edits: p.Design.SyncRoot()}
		})
	}
	if !f.Block.Found {
		at := f.File.FirstLine()
		offerCopy(p.Report(at, "this page has no :root block with a copy of the tokens, %s", failsSyncGuard))
		return
	}
	drifts := p.Design.Drifts()
	if len(drifts) == 0 || len(slips(p)) > 0 {
		return // with a misspelt token, that is the finding
	}
	head := f.File.Place(f.Block.Head)
	if len(drifts) > manyDrifts {
		finding := p.Report(head, "this block differs from tokens.css in %d declarations, %s",
			len(drifts), failsSyncGuard)
		if slices.ContainsFunc(drifts, func(drift design.Drift) bool { return !isLostToken(p, drift) }) {
			offerCopy(finding)
		}
		return
	}
	var lacking []string
	for _, drift := range drifts {
		switch {
		case drift.Fixture == nil:
			lacking = append(lacking, drift.Tokens.Name)
		case isLostToken(p, drift):
			p.Report(f.File.Place(drift.Fixture.Span), "tokens.css does not declare %s, %s",
				drift.Fixture.Name, failsSyncGuard)
		default:
			offerCopy(reportDrift(p, drift))
		}
	}
	if len(lacking) > 0 {
		finding := p.Report(head, "this block lacks %s from tokens.css, %s",
			english.List(lacking, "and"), failsSyncGuard)
		offerCopy(finding.Suggest("Add the missing declarations", p.Design.AddLackingPieces()...))
	}
}

// isLostToken reports whether the fixture holds a token, the schema's or the brand's own, that tokens.css lacks.
// No fix drops it from here: a finding in tokens.css offers to restore it from here.
func isLostToken(p *diagnostics.Pass, drift design.Drift) bool {
	return drift.Tokens == nil && p.Design.Layer(drift.Fixture.Name, p.ExtraTokens()) != nil
}

func reportDrift(p *diagnostics.Pass, drift design.Drift) *diagnostics.Finding {
	name := drift.Fixture.Name
	at := p.Design.Fixture.File.Place(drift.Fixture.Span)
	if drift.Tokens == nil {
		finding := p.Report(at, "tokens.css does not declare %s, %s", english.Shorten(name, 60), failsSyncGuard)
		title := "Remove it from components.html"
		if p.Design.FixtureNeeds(name) {
			title = "Move it out of :root"
		}
		return finding.Suggest(title, p.Design.DropPiece(name)...)
	}
	original := p.Design.Tokens.File.Place(drift.Tokens.Span)
	if drift.Fixture.Value == drift.Tokens.Value {
		return p.Report(at, "from here on, the declarations are in a different order than in tokens.css, %s",
			failsSyncGuard).See(original, "its place in tokens.css")
	}
	if drift.Tokens.Value == "" {
		return p.Report(at, "tokens.css gives %s no value, %s", name, failsSyncGuard).
			See(original, "its place in tokens.css")
	}
	value := english.Shorten(drift.Tokens.Value, 60)
	return p.Report(at, "tokens.css gives %s the value %s, %s", name, value, failsSyncGuard).
		See(original, "the value in tokens.css").
		Suggest("Take the value from tokens.css", p.Design.TakeValue(name)...)
}
