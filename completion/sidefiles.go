package completion

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/explain"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// inProse offers a skill's files in code or prose. Most words are no paths, so it waits for
// one of the skill's folders and a slash, or to be asked inside backticks.
func inProse(v index.View, line text.Span, offset int) []Item {
	source := v.File.Text
	span := wordAround(source, offset, line, func(c byte) bool { return js.IsNameByte(c) || c == '.' || c == '/' })
	// A variable such as ${CLAUDE_SKILL_DIR} stands for the skill's folder.
	if strings.HasSuffix(source[:span.Start], "SKILL_DIR}") && strings.HasPrefix(source[span.Start:offset], "/") {
		span.Start++
		return replacing(span, sideFiles(v, source[span.Start:offset]))
	}
	if strings.HasSuffix(source[:span.Start], "PLUGIN_ROOT}") && strings.HasPrefix(source[span.Start:offset], "/") {
		span.Start++
		return replacing(span, pluginFiles(v, source[span.Start:offset]))
	}
	span.End = max(offset, span.Start+len(strings.TrimRight(v.File.Slice(span), "."))) // the sentence's full stop
	typed := source[span.Start:offset]
	isInFolder := strings.Contains(strings.TrimPrefix(typed, "./"), "/")
	isInCode := strings.Count(source[line.Start:span.Start], "`")%2 == 1
	if !isInFolder && !isInCode {
		return nil
	}
	items := sideFiles(v, typed)
	for i := range items {
		items[i].onlyOnRequest = !isInFolder
	}
	return replacing(span, items)
}

// sideFiles lists the files whose paths start as typed. Once one is written out, Enter must mean a new line.
func sideFiles(v index.View, typed string) []Item {
	items := spot{View: v, field: &vocab.Field{Ref: vocab.FileRef}, typed: typed}.paths()
	return slices.DeleteFunc(items, func(item Item) bool {
		return item.Label == typed || !strings.HasPrefix(item.Label, typed)
	})
}

// pluginFiles offers one folder of the plugin at a time, since a plugin may be a whole repository.
func pluginFiles(v index.View, typed string) []Item {
	top := v.Asset.PluginFolder()
	if top == "" || strings.Contains(typed, "..") {
		return nil
	}
	folder, _ := path.Split(typed)
	var items []Item
	for _, found := range v.Asset.Disk.List(path.Join(top, folder)) {
		item := Item{Label: folder + found.Name, Kind: File}
		if found.Kind == index.Directory {
			item.Label, item.Kind, item.LeadsOn = item.Label+"/", Folder, true
		}
		item.Doc = explain.Code(item.Label) + " in the plugin's folder."
		isHidden := found.Name[0] == '.' || found.Name == "node_modules"
		if !isHidden && item.Label != typed && strings.HasPrefix(item.Label, typed) && len(items) < maxPaths {
			items = append(items, item)
		}
	}
	return items
}
