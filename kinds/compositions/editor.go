package compositions

import (
	"sync"

	"od-lsp/completion"
	"od-lsp/core/cordis"
	"od-lsp/core/english"
	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// documentOf describes a list of rows. Settings are the config keys of the one row that is being edited, if any.
func (m *model) documentOf(file *cordis.File, settings ...*vocab.Field) index.Document {
	document := index.Document{File: file.File, Root: file.Root, Keys: vocab.HarnessKeys}
	if m.isPreset {
		document.Field = cordis.Preset(m.packageNames(), settings...)
	} else {
		document.Field = cordis.Patch(m.rowIDs(), m.packageNames(), settings...)
	}
	return document
}

func (m *model) rowIDs() []vocab.Value {
	var values []vocab.Value
	for _, id := range m.rows.IDs() {
		values = append(values, vocab.Value{Name: id, Doc: m.describeRow(m.rows.Find(id))})
	}
	return values
}

func (m *model) describeRow(row *cordis.Row) string {
	loads := "Loads " + explain.Code(row.Name) + ". "
	if row.Node != nil {
		return loads + "Inserted by " + explain.Code(pathkey.Shown(m.asset.Folder, row.File.Path)) + "."
	}
	shipped, _ := cordis.FindShipped(row.ID)
	doc := loads + "Shipped with " + cordis.Release + ", in " + english.List(shipped.Profiles, "and") + "."
	if len(shipped.DisabledIn) > 0 {
		doc += " Disabled in " + english.List(shipped.DisabledIn, "and") + "."
	}
	if len(shipped.ConfigKeys) > 0 {
		doc += " Its config sets " + english.List(shipped.ConfigKeys, "and") + "."
	}
	return doc
}

func (m *model) packageNames() []vocab.Value {
	var values []vocab.Value
	if name := m.own.Name(); name != "" {
		values = append(values, vocab.Value{Name: name, Doc: "This package."})
	}
	for _, dependency := range m.own.Get("dependencies").Live() {
		values = append(values, vocab.Value{Name: dependency.Key.Str, Doc: "A dependency of this package."})
	}
	return append(values, shippedNames()...)
}

var shippedNames = sync.OnceValue(func() []vocab.Value {
	values := []vocab.Value{{Name: cordis.GroupPlugin, Doc: "A group, whose config is a list of rows."}}
	for _, plugin := range cordis.Plugins() {
		doc := "Shipped with " + cordis.Release + "."
		if len(plugin.Keys) > 0 {
			doc += " Its options are " + english.List(plugin.Keys, "and") + "."
		}
		values = append(values, vocab.Value{Name: plugin.Name, Doc: doc})
	}
	return values
})

// Complete offers the options of the plugin whose row the cursor is in.
func (m *model) Complete(v index.View, offset int) []completion.Item {
	file := m.fileOf(v)
	if file == nil {
		return nil
	}
	return completion.InYAMLFile(v, m.documentOf(file, cordis.Settings(m.pluginAround(v.File, offset))...), offset)
}

// pluginAround names the plugin of the last row that starts before a cursor. The cursor's own line is left out, since
// a half-typed key is no YAML.
func (m *model) pluginAround(file *text.File, offset int) string {
	line := file.LineAt(offset)
	rest := cordis.Parse(&text.File{Path: file.Path, Text: file.Text[:line.Start] + file.Text[line.End:]})
	name := ""
	rest.Root.Walk(func(node *tree.Node) {
		if node.Get("config") == nil || node.Span.Start >= line.Start {
			return
		}
		name = node.Get("name").String()
		if row := m.rows.Find(node.Get("id").String()); name == "" && row != nil {
			name = row.Name
		}
	})
	return name
}

// Hover explains an option of a shipped plugin.
func (m *model) Hover(v index.View, offset int) (string, text.Span) {
	for _, step := range m.ownSteps() {
		for _, entry := range step.Node.Get("config").Live() {
			key := entry.Key
			if step.Row == nil || key.File != v.File || !key.Span.Touches(offset) {
				continue
			}
			table := &vocab.Field{Fields: cordis.Settings(step.Row.Name)}
			if field := table.Child(nil, key.Str); field != nil {
				return explain.Field("config."+key.Str, field, v.Asset, v.File), key.Span
			}
		}
	}
	return "", text.Span{}
}

// Definition goes from the id of an entry to the row that inserts it.
func (m *model) Definition(v index.View, offset int) (text.Place, bool) {
	for _, step := range m.ownSteps() {
		id := step.Node.Get("id")
		if id == nil || id.File != v.File || !id.Span.Touches(offset) {
			continue
		}
		if row := m.rows.Find(id.Str); row != nil && row.Node != nil {
			return row.Node.Get("id").Place, true
		}
	}
	return text.Place{}, false
}
