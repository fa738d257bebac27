// Package craft is the kind for Open Design's craft sections: Markdown files of design rules that assets ask for
// by name.
package craft

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/vocab"
	"od-lsp/kinds/kind"
	"od-lsp/scaffold"
)

// Kind is a Markdown file in the craft folder.
var Kind = &kind.Kind{
	Kind: index.Kind{
		ID:          "craft",
		Ref:         vocab.CraftRef,
		IsAuxiliary: true,
		Patterns:    []string{host.CraftFolder + "/*.md"},
		Find:        find,
		Load:        func(a, _ *index.Asset) index.Model { return load(a) },
		Sketch:      load,
	},
	Starters: []kind.Starter{{ID: "craft", Hosts: host.List{host.OpenDesign}, Draft: draft}},
	Guide:    guide,
}

func draft(project scaffold.Project, name string, _ *host.Host) *scaffold.Asset {
	key := path.Join(project.Folder, host.CraftFolder, name+".md")
	asset := scaffold.OneFile(key, vocab.CraftSkeleton(english.Title(name)))
	asset.Notes = []string{"To give it to the agent, list " + english.Quote(name) + " in a skill's " +
		`"od.craft.requires".`}
	if !project.IsCheckout {
		asset.Notes = append(asset.Notes, "Open Design reads craft sections only from the craft folder of its own "+
			"checkout, or of OD_RESOURCE_ROOT. Copy the file there for it to take effect.")
	}
	return asset
}

func find(l *index.Locator, folder string) []index.Path {
	if path.Base(folder) != host.CraftFolder {
		return nil
	}
	if roots := l.Roots(folder); len(roots) == 0 || roots[0].Holds != vocab.CraftRef {
		return nil
	}
	return l.MarkdownFiles(folder)
}

func load(a *index.Asset) index.Model {
	if !a.IsFile() || a.Root.Holds != vocab.CraftRef || path.Ext(a.Key) != ".md" {
		return nil
	}
	file := a.Read(a.MainName())
	if file == nil || index.IsLinkText(file) {
		return nil
	}
	a.Craft = file
	return model{asset: a}
}

type model struct {
	index.Unlisted
	asset *index.Asset
}

func (model) Documents() []index.Document { return nil }

func (model) Refs() []index.Ref { return nil }

var plannedLine = regexp.MustCompile("(?m)^\\s*[-*]\\s+`?([a-z0-9][a-z0-9-]*)`?\\s*$")

// Names gives the file's slug, or for the list of planned sections each slug that it announces.
func (m model) Names() []index.Entry {
	a, name := m.asset, m.asset.MainName()
	var entries []index.Entry
	if name == vocab.PlannedFile {
		for _, match := range plannedLine.FindAllStringSubmatch(a.Craft.Text, -1) {
			entry := a.NewEntry(match[1], a.Craft)
			entry.Planned = true
			entries = append(entries, entry)
		}
	} else if vocab.Slug.Fits(a.Stem()) && name == strings.ToLower(name) {
		entry := a.NewEntry(a.Stem(), a.Craft)
		entry.Blank = js.Trim(a.Craft.Text) == ""
		entries = append(entries, entry)
	}
	return entries
}

func (m model) Introduce() (heading, about string) {
	file := m.asset.Craft
	return opening(file.Text[file.Start():])
}

// opening finds a Markdown file's title and first paragraph.
func opening(source string) (heading, paragraph string) {
	for line := range strings.Lines(source) {
		line = js.Trim(line)
		switch {
		case paragraph != "" && (line == "" || line[0] == '#' || len(paragraph) > 400):
			return heading, js.Trim(paragraph)
		case strings.HasPrefix(line, "#"):
			heading = cmp.Or(heading, strings.TrimLeft(line, "# "))
		case line != "":
			paragraph += strings.TrimPrefix(line, "> ") + " "
		}
	}
	return heading, js.Trim(paragraph)
}
