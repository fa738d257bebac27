// Package examplekind shows how to add a kind of asset. It is made up, and is not shipped: Open Design has no menus.
package examplekind

import (
	"path"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/layout"
	"od-lsp/core/schema"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

const menuFile = "menu.json"

// Kind is a folder with a menu.json.
var Kind = &kind.Kind{
	Kind:    index.Kind{ID: "menu", Patterns: []string{menuFile}, Find: index.FolderWith(menuFile), Load: load},
	Title:   "Menus",
	Guide:   kind.Guide{About: "A list of dishes.", Example: paddedTitle.Good},
	Rules:   []*diagnostics.Rule{paddedTitle},
	Formats: []kind.Format{{File: menuFile, Title: menuFile, Root: vocabulary}},
}

// vocabulary gives the checks of keys and types, completion, hover and the reference.
var vocabulary = &vocab.Field{Type: tree.Map, Groups: vocab.AllKeys, Fields: []*vocab.Field{
	{Key: "title", Type: tree.String, Required: true, Doc: "What the menu is called."},
}}

func load(a, _ *index.Asset) index.Model {
	json := jsondoc.Parse(a.Read(menuFile))
	if json == nil {
		return nil
	}
	return &menu{asset: a, json: json, mismatches: schema.Check(json.Root, vocabulary, vocab.AllKeys)}
}

type menu struct {
	asset      *index.Asset
	json       *jsondoc.Document
	mismatches []schema.Mismatch
}

func (m *menu) Documents() []index.Document {
	document := index.JSONDocument(m.json, vocabulary)
	document.Mismatches = m.mismatches
	document.Refusal = "Open Design drops the menu"
	document.Cost = func(schema.Mismatch) (vocab.Severity, string) { return vocab.Error, document.Refusal }
	return []index.Document{document}
}

func (*menu) Names() []index.Entry { return nil }

func (*menu) Refs() []index.Ref { return nil }

func (*menu) Targets() []host.Target { return []host.Target{host.OpenDesign.AsOwner()} }

func (m *menu) Statuses(*index.Catalog) []index.Status {
	status := index.Status{
		Name: path.Base(m.asset.Folder), Place: m.json.File.FirstLine(), Target: m.Targets()[0], State: index.Loads,
	}
	if !m.json.Valid() || len(m.mismatches) > 0 {
		status.State, status.Reason = index.Dropped, menuFile+" is not valid"
	}
	return []index.Status{status}
}

func (m *menu) Inspect(snapshot *index.Snapshot, dir string) index.Inspection {
	title := m.json.Root.Get("title").String()
	return inspection{Heading: snapshot.Catalog.Heading(m.asset, m, dir), Title: title}
}

type inspection struct {
	index.Heading
	Title string `json:"title"`
}

func (i inspection) Print(page *layout.Page) {
	i.PrintHeading(page)
	page.Table("  ", [][]string{{"title", i.Title}})
}

var paddedTitle = &diagnostics.Rule{
	Name:     "padded-menu-title",
	Severity: vocab.Warning,
	Summary:  "A menu's title starts or ends with a space.",
	Why:      "Open Design sorts such a menu first.",
	Bad:      diagnostics.Example{"lunch/" + menuFile: `{ "title": " Lunch" }`},
	Good:     diagnostics.Example{"lunch/" + menuFile: `{ "title": "Lunch" }`},
	Check: func(p *diagnostics.Pass) {
		for m := range index.ModelsOf[*menu](p.Asset) {
			title := m.json.Root.Get("title")
			if !title.Is(tree.String) {
				continue
			}
			written := title.Content()
			if trimmed := strings.TrimSpace(written.Text()); trimmed != written.Text() {
				p.Report(written, "this title has spaces around it, so Open Design sorts the menu first").
					Fix("Remove the spaces", written.Replace(trimmed))
			}
		}
	},
}
