package completion

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/js"
	"od-lsp/core/manifest"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// InPluginManifest offers paths inside the strings of a coding agent's manifest that take one.
func InPluginManifest(v index.View, m *manifest.Manifest, offset int) []Item {
	for _, entry := range m.Entries() {
		if span, found := stringAt(offset, entry.Get("source"), entry.Get("source", "path")); found {
			return replacing(span, paths(v.Asset, m.Folder, describePlugin, nil))
		}
	}
	for _, plugin := range m.Plugins() {
		for part, rule := range m.Host.Packaging.Parts {
			listed := plugin.Listed(part)
			if span, found := stringAt(offset, listed...); found && rule.Listed != host.ListIgnored {
				others := slices.DeleteFunc(listed, func(node *tree.Node) bool { return node.Span.Covers(span) })
				return replacing(span, paths(v.Asset, plugin.Folder, describers[part], tree.Texts(others)))
			}
		}
	}
	return nil
}

// stringAt finds the content of the string that holds the cursor.
func stringAt(offset int, nodes ...*tree.Node) (text.Span, bool) {
	for _, node := range nodes {
		if node.Is(tree.String) && node.Style == tree.Double && node.Content().Span.Touches(offset) {
			return node.Content().Span, true
		}
	}
	return text.Span{}, false
}

// describers say what a file or folder would be as each part, or nothing if it cannot be one.
var describers = map[host.Part]func(index.Item) string{
	host.Skills: describeSkills, host.Agents: describeMarkdown, host.Commands: describeCommands,
	host.Hooks: describeJSON, host.Servers: describeJSON, host.Context: describeMarkdown,
}

func describeSkills(folder index.Item) string {
	if folder.Items.Has(vocab.SkillFile) {
		return "a skill"
	}
	if slices.ContainsFunc(folder.Items, func(item index.Item) bool { return item.Items.Has(vocab.SkillFile) }) {
		return "a folder of skills"
	}
	return ""
}

func describeMarkdown(item index.Item) string {
	if path.Ext(item.Name) != ".md" || item.Name == vocab.SkillFile || item.Name == "README.md" {
		return ""
	}
	return "a Markdown file"
}

func describeCommands(item index.Item) string {
	isMarkdown := func(each index.Item) bool { return describeMarkdown(each) != "" }
	if item.Name != "" && slices.ContainsFunc(item.Items, isMarkdown) {
		return "a folder of Markdown files"
	}
	return describeMarkdown(item)
}

func describeJSON(item index.Item) string {
	if path.Ext(item.Name) != ".json" {
		return ""
	}
	return "a JSON file"
}

func describePlugin(folder index.Item) string {
	if index.HasManifest(folder.Items) || folder.Items.Has("skills") {
		return "a plugin"
	}
	return ""
}

// paths offers each file or folder under a base that has a description, apart from those that are taken.
func paths(asset *index.Asset, base string, describe func(index.Item) string, taken []string) []Item {
	var items []Item
	offer := func(relative string, item index.Item) {
		label, detail := manifest.Spell(base, path.Join(base, relative)), describe(item)
		isTaken := slices.Contains(taken, label) || slices.Contains(taken, label+"/")
		isHidden := strings.Contains(label, "/.") && (item.Kind == index.Directory || strings.Contains(relative, "/"))
		if detail == "" || isTaken || isHidden || strings.ContainsAny(label, `"\`) || len(items) == maxPaths {
			return
		}
		kind := File
		if item.Kind == index.Directory {
			kind = Folder
		}
		items = append(items, Item{Label: label, Kind: kind, Detail: detail})
	}
	top, _, _ := asset.Listing.Find(pathkey.Relative(asset.Folder, base))
	top.Items.Walk("", offer)
	top.Name = ""
	offer(".", top)
	return items
}

var (
	openVariable = regexp.MustCompile(`\$\{?\w*$`)
	rootedPath   = regexp.MustCompile(`\$\{?(\w+)\}?(?:\\")?/([\w./-]*)$`)
)

// InHookEntry offers a further name in a matcher, and in a command the plugin's variable and then its files.
func InHookEntry(
	v index.View, entry *tree.Node, field *vocab.Field, hosts host.List, folder string, offset int,
) []Item {
	source := v.File.Text
	if content, found := stringAt(offset, entry.Get("matcher")); found && strings.Contains(v.File.Slice(content), "|") {
		word := wordAround(source, offset, content, js.IsWordByte)
		taken := strings.Split(source[content.Start:word.Start]+source[word.End:content.End], "|")
		var items []Item
		for _, value := range field.At("matcher").Values {
			if !slices.Contains(taken, value.Name) {
				items = append(items, Item{Label: value.Name, Doc: value.Doc})
			}
		}
		return replacing(word, items)
	}
	content, found := stringAt(offset, entry.Get("hooks").Column("command")...)
	if !found {
		return nil
	}
	var variables []string
	for _, h := range hosts {
		variables = append(variables, h.Packaging.Hooks.RootVariables[0])
	}
	typed := source[content.Start:offset]
	if match := rootedPath.FindStringSubmatch(typed); match != nil && slices.Contains(variables, match[1]) {
		isPathByte := func(b byte) bool { return js.IsNameByte(b) || b == '.' || b == '/' }
		span := wordAround(source, offset, text.Span{Start: offset - len(match[2]), End: content.End}, isPathByte)
		return replacing(span, scripts(v.Asset, folder))
	}
	open := openVariable.FindString(typed)
	if open == "" {
		return nil
	}
	span := text.Span{Start: offset - len(open), End: js.NameEnd(source, offset)}
	if strings.HasPrefix(source[span.End:content.End], "}") {
		span.End++
	}
	var items []Item
	for _, variable := range variables {
		items = append(items, Item{Label: "${" + variable + "}", Kind: Name, Detail: "the plugin's folder"})
	}
	return replacing(span, items)
}

// scripts offers the files of a plugin that a command may run.
func scripts(asset *index.Asset, folder string) []Item {
	items := paths(asset, folder, func(item index.Item) string {
		isText := slices.Contains([]string{".json", ".md"}, path.Ext(item.Name))
		if item.Kind == index.Directory || isText || strings.HasPrefix(item.Name, ".") {
			return ""
		}
		return "a file of the plugin"
	}, nil)
	for i := range items {
		items[i].Label = strings.TrimPrefix(items[i].Label, "./")
	}
	return items
}
