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
	Why: "The fixture and the derived files repeat each value, and agents are given both. " +
		"The fix is `od-lsp sync`: it brings them along, and the prose that gives the old value too.",
	Bad:   withFixture("--accent: #0b6477;", ":root { --accent: #c2410c; }"),
	Good:  withFixture("--accent: #0b6477;", ":root { --accent: #0b6477; }"),
	Check: onTokens(checkUnsynced),
}

func checkUnsynced(p *diagnostics.Pass) {
	d := p.Design
	changes := d.ChangedTokens()
	if len(changes) == 0 || d.CanSync() != nil || len(slips(p)) > 0 {
		return
	}
	prose := d.OutdatedProse()
	if len(changes) > manyDrifts {
		at := d.Tokens.File.Place(d.Tokens.Block.Head)
		finding := p.Report(at, "%d tokens still have other values in %s", len(changes), staleNames(changes, prose))
		offerSync(finding, d, prose)
		return
	}
	for i, changed := range changes {
		v := changed.Variable
		finding := p.Report(d.Tokens.File.Place(v.Span), "%s is still %s in %s",
			v.Name, english.Shorten(changed.Old, 60), staleNames(changes[i:i+1], prose))
		finding.Subjects = []string{v.Name}
		offerSync(finding, d, prose)
	}
}

// staleNames lists the files that give the old values of some tokens.
func staleNames(changes []design.Changed, prose []design.Outdated) string {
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
		for _, outdated := range prose {
			if outdated.Token == changed.Variable.Name {
				add(outdated.File)
			}
		}
	}
	return english.Some(names, 5)
}

// offerSync only suggests, since it may be the other file that has the value which is meant.
func offerSync(finding *diagnostics.Finding, d *design.Package, prose []design.Outdated) {
	const title = "Sync the design system with tokens.css"
	finding.OfferChange(false, title, changeOf(func() []text.Edit { return d.Sync().WithProse() }))
	if len(prose) > 0 {
		withoutProse := func() []text.Edit { return d.Sync().Edits }
		finding.OfferChange(false, title+", but leave its prose", changeOf(withoutProse))
	}
}
