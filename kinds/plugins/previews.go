package plugins

import (
	"path"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/kinds/kind"
)

// Previews is a checkout's list of the clips that its gallery shows for plugins. Only a submission is checked
// against it.
var Previews = &kind.Kind{
	Kind: index.Kind{
		ID:          "plugin-previews",
		IsAuxiliary: true,
		Patterns:    []string{strings.TrimPrefix(vocab.PreviewList, "data/")},
		Find:        findPreviews,
		Load:        loadPreviews,
	},
}

func findPreviews(l *index.Locator, folder string) []index.Path {
	if !strings.HasSuffix(folder, path.Dir(vocab.PreviewList)) {
		return nil
	}
	return index.FolderWith(path.Base(vocab.PreviewList))(l, folder)
}

func loadPreviews(a, _ *index.Asset) index.Model {
	if !a.Submitted() || a.Home() != index.PreviewsHome {
		return nil
	}
	document := jsondoc.Parse(a.Read(path.Base(vocab.PreviewList)))
	if document == nil {
		return nil
	}
	return previewsModel{json: document}
}

type previewsModel struct {
	index.Unlisted
	json *jsondoc.Document
}

func (previewsModel) Documents() []index.Document { return nil }

func (previewsModel) Names() []index.Entry { return nil }

func (previewsModel) Refs() []index.Ref { return nil }

func previewOf(id string) diagnostics.Example {
	return diagnostics.Example{
		vocab.ConfigFile:                             "submit: true\n",
		"craft/" + vocab.PlannedFile:                 "# Planned\n",
		vocab.PreviewList:                            `{ "previews": { "` + id + `": {} } }` + "\n",
		"plugins/community/menu/" + vocab.PluginFile: `{ "name": "menu", "version": "1.0.0" }` + "\n",
	}
}

var orphanedPreview = &diagnostics.Rule{
	Name:       "orphaned-preview",
	Severity:   vocab.Error,
	Submission: diagnostics.SubmittedOnly,
	Summary:    "`" + vocab.PreviewList + "` names a plugin that the checkout no longer has.",
	Why: "Open Design's CI fails on such an entry, which a rename or a removal leaves behind. " +
		"The file is outside the plugin, so check the whole checkout to see this.",
	Bad:  previewOf("carte"),
	Good: previewOf("menu"),
	Check: func(p *diagnostics.Pass) {
		list, isList := index.ModelOf[previewsModel](p.Asset)
		if !isList || !list.json.Valid() {
			return
		}
		ids := map[string]bool{}
		for _, tier := range []string{vocab.OfficialFolder, vocab.CommunityFolder} {
			collectIDs(p.Disk, path.Join(p.Checkout, vocab.PluginsFolder, tier), ids)
		}
		for _, entry := range list.json.Root.Get("previews").Live() {
			if !ids[entry.Key.Str] {
				p.Report(entry.Key.Place, "no bundled or community plugin is called %s, so Open Design's CI fails. "+
					"Remove this entry", english.Quote(entry.Key.Str))
			}
		}
	},
}

// collectIDs notes the name of each plugin at or below a folder.
func collectIDs(disk index.Disk, folder string, ids map[string]bool) {
	for _, item := range disk.List(folder) {
		key := path.Join(folder, item.Name)
		if item.Kind == index.Directory && item.Name != "node_modules" {
			collectIDs(disk, key, ids)
		}
		if item.Name != vocab.PluginFile {
			continue
		}
		if file, err := disk.Read(key); err == nil {
			ids[jsondoc.Parse(file).Root.Get("name").String()] = true
		}
	}
}
