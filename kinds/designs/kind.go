package designs

import (
	"path"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/schema"
	"od-lsp/core/theme"
	"od-lsp/core/vocab"
	"od-lsp/ide"
	"od-lsp/kinds/kind"
	"od-lsp/scaffold"
)

// mainFiles are those of which a design system has at least one.
var mainFiles = []string{vocab.TokensFile, vocab.FixtureFile, vocab.ProseFile, vocab.ManifestFile}

// Kind is an Open Design design system.
var Kind = &kind.Kind{
	Kind: index.Kind{
		ID:       "design-system",
		Ref:      vocab.DesignRef,
		Patterns: append([]string{"*.json", "*.css", "*.html"}, mainFiles...),
		Find:     find,
		Load:     load,
		Sketch:   sketch,
	},
	Title: "Design systems",
	Rules: Rules(),
	Formats: []kind.Format{
		{File: vocab.ManifestFile, Title: "Design system " + vocab.ManifestFile, Root: vocab.Manifest},
	},
	Starters: []kind.Starter{{ID: "design-system", Hosts: host.List{host.OpenDesign}, Draft: draft}},
	Guide:    guide,
}

func draft(project scaffold.Project, name string, _ *host.Host) *scaffold.Asset {
	return scaffold.DesignSystem(project.Folder, name, theme.Default())
}

func find(l *index.Locator, folder string) []index.Path {
	items, itself := l.List(folder), index.Path{Key: folder}
	if slices.ContainsFunc(mainFiles, items.Has) && index.MayBeDesign(folder, l.Position(itself), items) {
		return []index.Path{itself}
	}
	return nil
}

func mayBeDesign(a *index.Asset) bool {
	return !a.IsFile() && index.MayBeDesign(a.Folder, a.Placement, a.Listing)
}

func sketch(a *index.Asset) index.Model {
	if !a.InRoot(vocab.DesignRef) || !mayBeDesign(a) {
		return nil
	}
	prose := a.Read(vocab.ProseFile)
	if !design.IsOurManifest(a.Read(vocab.ManifestFile)) {
		a.Read(vocab.TokensFile)
	}
	if !isDesign(a) {
		return nil
	}
	a.Design = design.Sketch(path.Base(a.Folder), prose)
	return model{a}
}

func load(a, earlier *index.Asset) index.Model {
	if !mayBeDesign(a) {
		return nil
	}
	readFiles(a)
	if !isDesign(a) {
		return nil
	}
	d := design.Load(path.Base(a.Folder), a.Files, earlier.Design)
	if id := d.Manifest.Get("id").String(); id != "" && !a.InRoot(vocab.DesignRef) {
		d.ID = id // the folder is only what the clone was called
	}
	if d.Tokens != nil && len(d.Tokens.Problems) > 0 {
		a.Malformed = append(a.Malformed, d.Tokens.File)
	}
	if d.Tokens != nil && d.Tokens.TooDeep {
		a.TooDeep = append(a.TooDeep, d.Tokens.File)
	} else if d.Fixture != nil && d.Fixture.TooDeep {
		a.TooDeep = append(a.TooDeep, d.Fixture.File)
	}
	a.Design = d
	return model{a}
}

func readFiles(a *index.Asset) {
	for _, name := range append([]string{vocab.MetadataFile, vocab.InventoryFile}, mainFiles...) {
		a.Read(name)
	}
	for _, item := range a.Listing {
		if item.Kind == index.Regular && design.IsGuide(item.Name) {
			a.Read(item.Name)
		}
	}
	previews, _ := a.Listing.Item(design.PreviewFolder)
	for _, item := range previews.Items {
		if name := path.Join(previews.Name, item.Name); item.Kind == index.Regular && design.IsPreviewPage(name) {
			a.Read(name)
		}
	}
	manifest := a.Files[vocab.ManifestFile]
	if manifest == nil {
		return
	}
	for _, side := range design.SidePaths(manifest) {
		// Only a regular file of this folder: a path in an asset must not lead anywhere else.
		if item, spelt, _ := a.Listing.Find(side); item.Kind == index.Regular && spelt == side {
			a.Read(side)
		}
	}
}

type model struct{ asset *index.Asset }

func (m model) Documents() []index.Document {
	manifest := m.asset.Design.Manifest
	if manifest == nil {
		return nil
	}
	document := index.JSONDocument(manifest.Document, vocab.Manifest)
	document.Mismatches = manifest.Mismatches
	document.Refusal = "Open Design's catalogue ignores the whole manifest"
	document.Cost = func(mismatch schema.Mismatch) (vocab.Severity, string) {
		if design.VoidsManifest(mismatch) {
			return vocab.Error, document.Refusal
		}
		return vocab.Error, "Open Design's validator rejects the manifest"
	}
	return []index.Document{document}
}

func (m model) Names() []index.Entry {
	a := m.asset
	if !a.InRoot(vocab.DesignRef) || a.Design.Unlisted() != "" {
		return nil
	}
	return []index.Entry{a.NewEntry(path.Base(a.Key), a.Design.Prose.File)}
}

func (model) Targets() []host.Target { return []host.Target{host.OpenDesign.AsOwner()} }

func (m model) Statuses(*index.Catalog) []index.Status {
	a := m.asset
	status := index.Status{
		Name: a.Design.ID, Place: a.DesignFile().FirstLine(),
		Target: host.OpenDesign.AsOwner(), State: index.Loads, Reason: a.Design.Unlisted(),
	}
	if a.Root.Holds == vocab.DesignRef {
		status.Root = a.Root
	}
	if a.IsUserDesign() {
		status.Name = index.UserPrefix + status.Name
	}
	if status.Reason != "" {
		status.State = index.Dropped
	} else if a.IsDraft() {
		status.State = index.Draft
	}
	return []index.Status{status}
}

func (m model) Introduce() (heading, about string) {
	if m.asset.Design.Prose == nil {
		return "", ""
	}
	card := m.asset.Design.Card()
	return card.Title + ", " + card.Category, js.Squeeze(card.Summary)
}

// Lenses shows how complete the tokens are, in place of the verdict.
func (m model) Lenses(v index.View, _ []ide.Note) []ide.Note {
	brand := m.asset.Design
	if brand.Tokens == nil || v.File != brand.Tokens.File {
		return nil
	}
	declared, total := brand.Tokens.Coverage(nil)
	at := brand.Tokens.Block.Head.Start
	return []ide.Note{ide.NewNote(at, "%d of %d tokens · importer's score %s", declared, total, brand.Contract())}
}
