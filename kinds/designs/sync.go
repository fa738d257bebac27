package designs

import (
	"path"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

var unsyncedToken = &diagnostics.Rule{
	Name:     "unsynced-token",
	Severity: vocab.Info,
	Summary:  "A token has changed in `tokens.css`, and other files still give its old value.",
	Why: "`components.html` and the generated files repeat each value, and agents are given both. The same goes for " +
		"a token that was added to a theme or removed from one, and for a deleted token of the brand's own. The fix " +
		"is `od-lsp sync`: it updates those files, and the prose where an old value is certainly the token's.",
	Bad:   withFixture("--accent: #0b6477;", ":root { --accent: #c2410c; }"),
	Good:  withFixture("--accent: #0b6477;", ":root { --accent: #0b6477; }"),
	Check: onTokens(checkUnsynced),
}

func checkUnsynced(p *diagnostics.Pass) {
	d := p.Design
	changed, drifts, deleted := d.ChangedTokens(), d.ThemeDrifts(), d.DeletedOwnTokens(p.ExtraTokens())
	if len(changed)+len(drifts)+len(deleted) == 0 || d.CanSync() != nil || len(slips(p)) > 0 {
		return
	}
	prose := d.Changes().Prose()
	reportChanged(p, changed, prose)
	reportThemeDrifts(p, drifts, prose)
	if len(deleted) > 0 {
		reportDeleted(p, deleted, prose)
	}
}

const runSync = `"od-lsp sync" copies from tokens.css to the other files`

func reportChanged(p *diagnostics.Pass, changes []design.Changed, prose design.ProseSync) {
	d := p.Design
	if len(changes) > manyDrifts {
		at := d.Tokens.File.Place(d.Tokens.Block.Head)
		finding := p.Report(at, "%d tokens still have other values in %s; %s",
			len(changes), staleNames(changes, prose), runSync)
		offerSync(finding, d, prose)
		return
	}
	for i, changed := range changes {
		v := changed.Variable
		finding := p.Report(d.Tokens.File.Place(v.Span), "%s is still %s in %s; %s",
			v.Name, english.Shorten(changed.Old, 60), staleNames(changes[i:i+1], prose), runSync)
		finding.Subjects = []string{v.Name}
		offerSync(finding, d, prose)
	}
}

// reportThemeDrifts gives each theme one finding for the tokens that its copy lacks, and one for those it has besides.
func reportThemeDrifts(p *diagnostics.Pass, drifts []design.ThemeDrift, prose design.ProseSync) {
	d := p.Design
	for _, theme := range d.Tokens.Themes() {
		var added, removed []string
		for _, drift := range drifts {
			switch {
			case drift.Theme != theme:
			case drift.Copy == nil:
				added = append(added, drift.Source.Name)
			case drift.Source == nil:
				removed = append(removed, drift.Copy.Name)
			}
		}
		report := func(names []string, difference string) {
			if len(names) > 0 {
				finding := p.Report(d.Tokens.File.Place(theme.Head), "the copy of this theme in %s %s %s, "+
					"so that page does not show the theme as it is here",
					vocab.FixtureFile, difference, english.Some(names, 5))
				finding.Subjects = names
				offerSync(finding, d, prose)
			}
		}
		report(added, "does not set")
		report(removed, "still sets")
	}
}

func reportDeleted(p *diagnostics.Pass, deleted []design.Recovered, prose design.ProseSync) {
	d := p.Design
	var names []string
	for _, each := range deleted {
		names = append(names, each.Token.Name)
	}
	finding := p.Report(d.Tokens.File.Place(d.Tokens.Block.Head), "this block no longer declares the brand's own %s, "+
		"but %s still does; restore what was deleted, or sync the design system if the deletion was meant",
		english.Some(names, 5), vocab.FixtureFile)
	finding.Subjects = names
	finding.OfferChange(false, insertTitle(deleted), changeOf(func() []text.Edit { return d.InsertTokens(deleted) }))
	offerSync(finding, d, prose)
}

// staleNames lists the files that give the old values of some tokens.
func staleNames(changes []design.Changed, prose design.ProseSync) string {
	var names []string
	add := func(file *text.File) {
		if name := path.Base(file.Path); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, changed := range changes {
		for _, file := range changed.Stale {
			add(file)
		}
		for _, outdated := range prose.Certain {
			if outdated.Token == changed.Variable.Name {
				add(outdated.File)
			}
		}
	}
	return english.Some(names, 5)
}

// offerSync only suggests, since it may be the other file that has the value which is meant.
func offerSync(finding *diagnostics.Finding, d *design.Package, prose design.ProseSync) {
	const title = "Sync the design system with tokens.css"
	withProse := func() []text.Edit { return slices.Concat(prose.Edits, d.Sync().Edits) }
	finding.OfferChange(false, title, changeOf(withProse))
	if len(prose.Edits) > 0 {
		withoutProse := func() []text.Edit { return d.Sync().Edits }
		finding.OfferChange(false, title+", but leave its prose", changeOf(withoutProse))
	}
}
