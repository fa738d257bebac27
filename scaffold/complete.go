package scaffold

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Draft is a design system's files while they are changed in memory.
type Draft struct {
	id, folder string
	// files is keyed by relative path, and original holds those that were there before.
	files, original map[string]*text.File
	// created lists the new files in the order in which they were made.
	created []string
	// imported is that of the Asset that the draft completes, if any.
	imported []design.Binding
}

// NewDraft starts from the files that were read of a package.
func NewDraft(id, folder string, files map[string]*text.File) *Draft {
	return &Draft{id: id, folder: folder, files: maps.Clone(files), original: maps.Clone(files)}
}

// Package reads the files as they now are.
func (d *Draft) Package() *design.Package { return design.Load(d.id, d.files, nil) }

// Apply makes edits, which must be to the files as they now are.
func (d *Draft) Apply(edits []text.Edit) {
	for _, group := range text.EditsByFile(edits) {
		for name, file := range d.files {
			if file == group[0].File {
				d.files[name] = &text.File{Path: file.Path, Text: text.Apply(file.Text, group)}
			}
		}
	}
}

// Rewrites gives an edit of the whole text for each file that was there before and has changed.
func (d *Draft) Rewrites() []text.Edit {
	var rewrites []text.Edit
	for _, name := range slices.Sorted(maps.Keys(d.original)) {
		if before, after := d.original[name], d.files[name]; before.Text != after.Text {
			rewrites = append(rewrites, text.Edit{Place: before.Whole(), New: after.Text})
		}
	}
	return rewrites
}

// Files gives all the files as they now are, in the order of their paths.
func (d *Draft) Files() []*text.File {
	var files []*text.File
	for _, name := range slices.Sorted(maps.Keys(d.files)) {
		files = append(files, d.files[name])
	}
	return files
}

// Created gives the new files.
func (d *Draft) Created() []*text.File {
	var files []*text.File
	for _, name := range d.created {
		files = append(files, d.files[name])
	}
	return files
}

// Look finds a file of the package on disk. One that exists may still be nil, if it cannot be read.
type Look func(relative string) (file *text.File, exists bool)

// Complete adds whichever of a bundled package's 14 files are missing, and names them in the manifest. It leaves
// the derived files empty, for a sync to fill. The package must be one that CanSync.
func (d *Draft) Complete(look Look, timestamp string) {
	ensure := func(name string, content func() string) {
		if d.files[name] != nil {
			return
		}
		if file, exists := look(name); !exists {
			d.files[name] = &text.File{Path: path.Join(d.folder, name), Text: content()}
			d.created = append(d.created, name)
		} else if file != nil {
			d.files[name], d.original[name] = file, file
		}
	}
	before := d.Package()
	title := cmp.Or(before.Manifest.Get("name").String(), english.Title(d.id))
	ensure(vocab.ProseFile, func() string {
		return proseText(title, cmp.Or(before.Manifest.Get("description").String(), summaryPrompt), before.Tokens)
	})
	card := design.Card{Title: title, Category: "Uncategorized"}
	if p := d.Package(); p.Unlisted() == "" {
		card = p.Card()
	}
	ensure(vocab.ManifestFile, func() string { return manifestText(d.id, card, originalWork) })
	ensure(vocab.FixtureFile, func() string { return fixtureText(card.Title, ":root {\n}\n") })
	if d.files[vocab.ManifestFile] == nil {
		return
	}
	d.declareAll(card)

	manifest := d.Package().Manifest
	declared := func(keys ...string) string { return manifest.Get(keys...).String() }
	empty := func() string { return "" }
	ensure(declared("usage"), func() string { return fill("usage.md", "title", card.Title) })
	ensure(declared("componentsManifest"), empty)
	ensure(declared("files", "designTokens"), empty)
	ensure(declared("files", "tailwind"), empty)
	for _, page := range previewPages {
		ensure(pathOfRole(manifest, page.role).String(), func() string { return page.text(card.Title) })
	}
	ensure(declared("sourceFiles", "evidence"), func() string {
		origin := cmp.Or(declared("source", "origin"), "The manifest's `source` says where this package came from")
		return fill("evidence.md", "origin", origin)
	})
	ensure(declared("sourceFiles", "tokens"), func() string { return before.NewSourceTokens(timestamp) })
	ensure(declared("sourceFiles", "report"), func() string { return before.NewReport(timestamp, d.imported...) })
}

func pathOfRole(manifest *design.Manifest, role string) *tree.Node {
	for _, page := range manifest.Get("preview", "pages").Elements() {
		if page.Get("role").String() == role {
			return page.Get("path")
		}
	}
	return nil
}

// declareAll adds the keys that the manifest lacks, one at a time and in its own layout.
func (d *Draft) declareAll(card design.Card) {
	manifest := func() *design.Manifest {
		return &design.Manifest{Document: jsondoc.Parse(d.files[vocab.ManifestFile])}
	}
	declare := func(value *tree.Node, key string, under ...string) {
		if holder := manifest().Get(under...); holder.Get(key) == nil {
			d.Apply([]text.Edit{jsondoc.AddEntry(holder, key, value)})
		}
	}
	// An object that is there gains the keys that it lacks. One that is not is written whole.
	declareObject := func(key string, object *tree.Node) {
		declare(object, key)
		for _, entry := range object.Entries {
			declare(entry.Value, entry.Key.Str, key)
		}
	}
	if card.Summary != "" {
		declare(tree.NewString(js.Squeeze(card.Summary)), "description")
	}
	declareObject("files", tree.NewMap().
		SetString("components", vocab.FixtureFile).
		SetString("designTokens", "design-tokens.json").
		SetString("tailwind", "tailwind-v4.css"))
	declare(tree.NewString(design.UsageFile), "usage")
	declare(tree.NewString(vocab.InventoryFile), "componentsManifest")

	pages := tree.NewList()
	for _, page := range previewPages {
		pages.Items = append(pages.Items, tree.NewMap().
			SetString("path", page.path()).
			SetString("role", page.role).
			SetString("title", page.title))
	}
	declareObject("preview", tree.NewMap().SetString("dir", "preview").Set("pages", pages))
	for i, page := range previewPages {
		if pathOfRole(manifest(), page.role) == nil {
			addition, _ := jsondoc.Append(manifest().Root, pages.Items[i], "preview", "pages") // a list, as it fits
			d.Apply([]text.Edit{addition})
		}
	}
	declareObject("sourceFiles", tree.NewMap().
		SetString("evidence", "source/evidence.md").
		SetString("tokens", "source/tokens.source.json").
		SetString("report", design.ReportFile))
}

// Complete gives a new design system all the files of a bundled package.
func (a *Asset) Complete(timestamp string) {
	files := map[string]*text.File{}
	for _, file := range a.Files {
		files[path.Base(file.Path)] = file
	}
	draft := NewDraft(path.Base(a.Folder), a.Folder, files)
	draft.imported = a.imported
	draft.Complete(func(string) (*text.File, bool) { return nil, false }, timestamp)
	draft.Apply(draft.Package().Sync().Edits)
	for i, file := range a.Files {
		a.Files[i] = draft.files[path.Base(file.Path)]
	}
	a.Files = append(a.Files, draft.Created()...)
}
