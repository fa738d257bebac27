package plugin

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// A SKILL.md and a Claude manifest are each turned into a layer of the manifest.

func nonEmpty(node *tree.Node) *tree.Node {
	if node == nil || node.Str == "" && len(node.Items)+len(node.Entries) == 0 {
		return nil
	}
	return node
}

func ofKind(kind tree.Kind, node *tree.Node) *tree.Node {
	if node.Is(kind) {
		return node
	}
	return nil
}

// filled is a string that is not empty, or nil.
func filled(node *tree.Node) *tree.Node { return nonEmpty(ofKind(tree.String, node)) }

// trimmed is a string that is not blank, trimmed, or nil.
func trimmed(node *tree.Node) *tree.Node {
	if js.Trim(node.String()) == "" {
		return nil
	}
	return respelt(node, js.Trim(node.Str))
}

// respelt keeps a value's place under new content.
func respelt(node *tree.Node, content string) *tree.Node {
	copied := *node
	copied.Str = content
	return &copied
}

// foreignManifest starts the layer of a file that is not the sidecar. CompatKey is where compat notes that file.
func foreignManifest(name, title, version *tree.Node, compatKey, file string) *tree.Node {
	note := tree.NewMap().SetString("path", "./"+file)
	manifest := tree.NewMap()
	manifest.SetString("specVersion", vocab.SpecVersion)
	manifest.Set("name", name)
	manifest.Set("title", title)
	manifest.Set("version", cmp.Or(ofKind(tree.String, version), tree.NewString("0.0.0")))
	manifest.Set("compat", tree.NewMap().Set(compatKey, tree.NewList(note)))
	return manifest
}

// adaptSkill mirrors adaptAgentSkill.
func adaptSkill(reading *frontmatter.Reading, folder string) *tree.Node {
	root := reading.Root
	name := cmp.Or(trimmed(root.Get("name")), tree.NewString(folder))
	title := cmp.Or(trimmed(root.Get("en_name")), tree.NewString(english.Title(name.Str)))
	manifest := foreignManifest(name, title, root.Get("version"), "agentSkills", vocab.SkillFile)
	manifest.Set("description", cmp.Or(trimmed(root.Get("en_description")), filled(root.Get("description"))))
	manifest.Set("title_i18n", byLocale(root, "name"))
	manifest.Set("description_i18n", byLocale(root, "description"))
	manifest.Set("tags", adaptTags(root.Get("tags")))
	manifest.Set("od", adaptSettings(reading))
	return manifest
}

func byLocale(root *tree.Node, key string) *tree.Node {
	locales := tree.NewMap()
	locales.Set("en", trimmed(root.Get("en_"+key)))
	locales.Set("zh-CN", trimmed(root.Get("zh_"+key)))
	return nonEmpty(locales)
}

func adaptTags(from *tree.Node) *tree.Node {
	tags := tree.NewList()
	for _, item := range from.Elements() {
		if tag := trimmed(item); tag != nil {
			tags.Items = append(tags.Items, tag)
		}
	}
	return nonEmpty(tags)
}

// The keys of a skill's maps that are carried over, and the types that they must have.
var (
	previewKeys      = map[string]tree.Kind{"type": tree.String, "entry": tree.String}
	designSystemKeys = map[string]tree.Kind{"ref": tree.String, "primary": tree.Bool}
	inputKeys        = map[string]tree.Kind{
		"name": tree.String, "label": tree.String, "required": tree.Bool, "placeholder": tree.String,
		"default": tree.Any,
	}
)

func adaptSettings(reading *frontmatter.Reading) *tree.Node {
	from := reading.Root.Get("od")
	context := tree.NewMap()
	context.Set("designSystem", pick(from.Get("design_system"), designSystemKeys))
	context.Set("craft", nonEmpty(tree.NewList(from.Get("craft", "requires").Strings()...)))

	od := tree.NewMap()
	od.SetString("kind", "skill")
	od.Set("taskKind", cmp.Or(filled(from.Get("taskKind")), tree.NewString(vocab.NewGeneration)))
	for _, key := range []string{"mode", "platform", "scenario"} {
		od.Set(key, filled(from.Get(key)))
	}
	od.Set("preview", pick(from.Get("preview"), previewKeys))
	od.Set("useCase", tree.NewMap().Set("query", adaptQuery(reading)))
	od.Set("context", context)
	od.Set("inputs", adaptInputs(from.Get("inputs")))
	return od
}

// pick copies the keys of a map that have the given types.
func pick(from *tree.Node, kinds map[string]tree.Kind) *tree.Node {
	if !from.Is(tree.Map) {
		return nil
	}
	picked := tree.NewMap()
	for _, entry := range from.Live() {
		picked.Set(entry.Key.Str, ofKind(kinds[entry.Key.Str], entry.Value))
	}
	return picked
}

func adaptQuery(reading *frontmatter.Reading) *tree.Node {
	if prompt := trimmed(reading.Root.Get("od", "example_prompt")); prompt != nil {
		return prompt
	}
	if description := trimmed(reading.Root.Get("description")); description != nil {
		first, _, _ := strings.Cut(description.Str, "\n")
		return tree.NewString(js.Trim(first))
	}
	for line := range strings.Lines(reading.Root.File.Text[reading.Body:]) {
		if heading, found := strings.CutPrefix(line, "# "); found {
			return tree.NewString(js.Trim(heading))
		}
	}
	return tree.NewString("")
}

func adaptInputs(from *tree.Node) *tree.Node {
	inputs := tree.NewList()
	for _, item := range from.Elements() {
		if filled(item.Get("name")) == nil {
			continue
		}
		options := cmp.Or(ofKind(tree.List, item.Get("options")), item.Get("values"))
		input := pick(item, inputKeys)
		input.Place = item.Place
		input.SetString("type", adaptInputType(item.Get("type").String()))
		input.Set("options", nonEmpty(tree.NewList(options.Strings()...)))
		inputs.Items = append(inputs.Items, input)
	}
	return nonEmpty(inputs)
}

func adaptInputType(written string) string {
	kind := cmp.Or(vocab.SkillInputTypes[written], written)
	if !vocab.Plugin.At("od.inputs.type").Accepts(tree.NewString(kind)) {
		return "string"
	}
	return kind
}

// adaptClaude mirrors adaptClaudePlugin.
func adaptClaude(document *jsondoc.Document, folder string) *tree.Node {
	var root *tree.Node
	if document.Valid() {
		root = document.Root
	}
	name := tree.NewString(cmp.Or(SanitizeName(root.Get("name").String()), folder))
	title := cmp.Or(ofKind(tree.String, root.Get("title")), name)
	manifest := foreignManifest(name, title, root.Get("version"), "claudePlugins", vocab.ClaudeFile)
	manifest.Set("description", ofKind(tree.String, root.Get("description")))
	manifest.Set("od", tree.NewMap().SetString("kind", "skill").SetString("taskKind", vocab.NewGeneration))
	return manifest
}

// SanitizeName is the id that the host makes of a Claude manifest's name. It may be empty.
func SanitizeName(name string) string {
	var id strings.Builder
	for _, r := range js.Lowered(name) {
		if r == '.' || r < utf8.RuneSelf && js.IsNameByte(byte(r)) {
			id.WriteRune(r)
		} else {
			id.WriteString(strings.Repeat("-", js.Units(string(r))))
		}
	}
	return strings.TrimLeft(id.String(), "._-")
}
