package plugin

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/frontmatter"
	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// withDefaults fills in what the host's schema fills in.
func withDefaults(sidecar *tree.Node) *tree.Node {
	if !sidecar.Is(tree.Map) {
		return tree.NewMap()
	}
	if sidecar.Get("specVersion") == nil {
		sidecar = sidecar.With("specVersion", tree.NewString(vocab.SpecVersion))
	}
	for _, key := range []string{"required", "optional"} {
		od := sidecar.Get("od")
		if declared := od.Get("connectors", key); declared.Is(tree.List) {
			filled := *declared
			filled.Items = slices.Clone(declared.Items)
			for i, connector := range filled.Items {
				if connector.Is(tree.Map) && connector.Get("tools") == nil {
					filled.Items[i] = connector.With("tools", tree.NewList())
				}
			}
			sidecar = sidecar.With("od", od.With("connectors", od.Get("connectors").With(key, &filled)))
		}
	}
	return sidecar
}

// merge mirrors mergeManifests. The layers are in order of rank.
func merge(layers []*tree.Node) *tree.Node {
	merged := layers[0]
	for _, lower := range layers[1:] {
		merged = fill(merged, lower)
	}
	compat := tree.NewMap()
	for _, key := range []string{"agentSkills", "claudePlugins"} {
		union, seen := tree.NewList(), map[string]bool{}
		for _, layer := range layers {
			for _, item := range layer.Get("compat", key).Elements() {
				if path := item.Get("path").String(); !seen[path] {
					union.Items, seen[path] = append(union.Items, item), true
				}
			}
		}
		compat.Set(key, nonEmpty(union))
	}
	return merged.With("compat", nonEmpty(compat))
}

func fill(upper, lower *tree.Node) *tree.Node {
	if upper == nil {
		return lower
	}
	if !upper.Is(tree.Map) || !lower.Is(tree.Map) {
		return upper
	}
	merged := *upper
	merged.Entries = slices.Clone(upper.Live())
	for _, entry := range lower.Entries {
		if i := slices.IndexFunc(merged.Entries, func(e tree.Entry) bool { return e.Key.Str == entry.Key.Str }); i >= 0 {
			merged.Entries[i].Value = fill(merged.Entries[i].Value, entry.Value)
		} else {
			merged.Entries = append(merged.Entries, entry)
		}
	}
	return &merged
}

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

func foreignManifest(name, title, version *tree.Node, compatKey, file string) *tree.Node {
	entry := tree.NewMap().SetString("path", "./"+file)
	return tree.NewMap().SetString("specVersion", vocab.SpecVersion).Set("name", name).Set("title", title).
		Set("version", cmp.Or(ofKind(tree.String, version), tree.NewString("0.0.0"))).
		Set("compat", tree.NewMap().Set(compatKey, tree.NewList(entry)))
}

// adaptSkill mirrors adaptAgentSkill.
func adaptSkill(reading *frontmatter.Reading, folder string) *tree.Node {
	root, from := reading.Root, reading.Root.Get("od")
	name := cmp.Or(trimmed(root.Get("name")), tree.NewString(folder))
	byLocale := func(suffix string) *tree.Node {
		return nonEmpty(tree.NewMap().Set("en", trimmed(root.Get("en_"+suffix))).Set("zh-CN", trimmed(root.Get("zh_"+suffix))))
	}
	tags := tree.NewList()
	for _, tag := range root.Get("tags").Elements() {
		if tag = trimmed(tag); tag != nil {
			tags.Items = append(tags.Items, tag)
		}
	}
	od := tree.NewMap().SetString("kind", "skill").Set("taskKind", cmp.Or(filled(from.Get("taskKind")), tree.NewString(vocab.NewGeneration)))
	for _, key := range []string{"mode", "platform", "scenario"} {
		od.Set(key, filled(from.Get(key)))
	}
	od.Set("preview", pick(from.Get("preview"), map[string]tree.Kind{"type": tree.String, "entry": tree.String}))
	od.Set("useCase", tree.NewMap().Set("query", adaptQuery(reading)))
	od.Set("context", tree.NewMap().
		Set("designSystem", pick(from.Get("design_system"), map[string]tree.Kind{"ref": tree.String, "primary": tree.Bool})).
		Set("craft", nonEmpty(tree.NewList(from.Get("craft", "requires").Strings()...))))
	od.Set("inputs", adaptInputs(from.Get("inputs")))

	title := cmp.Or(trimmed(root.Get("en_name")), tree.NewString(english.Title(name.Str)))
	return foreignManifest(name, title, root.Get("version"), "agentSkills", vocab.SkillFile).
		Set("description", cmp.Or(trimmed(root.Get("en_description")), filled(root.Get("description")))).
		Set("title_i18n", byLocale("name")).Set("description_i18n", byLocale("description")).Set("tags", nonEmpty(tags)).Set("od", od)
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
		kind := item.Get("type").String()
		if kind = cmp.Or(vocab.SkillInputTypes[kind], kind); !vocab.Plugin.At("od.inputs.type").Accepts(tree.NewString(kind)) {
			kind = "string"
		}
		input := pick(item, map[string]tree.Kind{"name": tree.String, "label": tree.String, "required": tree.Bool, "placeholder": tree.String, "default": tree.Any})
		input.Place = item.Place
		options := cmp.Or(ofKind(tree.List, item.Get("options")), item.Get("values"))
		inputs.Items = append(inputs.Items, input.SetString("type", kind).Set("options", nonEmpty(tree.NewList(options.Strings()...))))
	}
	return nonEmpty(inputs)
}

// adaptClaude mirrors adaptClaudePlugin.
func adaptClaude(document *jsondoc.Document, folder string) *tree.Node {
	var root *tree.Node
	if document.Valid() {
		root = document.Root
	}
	name := tree.NewString(cmp.Or(SanitizeName(root.Get("name").String()), folder))
	return foreignManifest(name, cmp.Or(ofKind(tree.String, root.Get("title")), name), root.Get("version"), "claudePlugins", vocab.ClaudeFile).
		Set("description", ofKind(tree.String, root.Get("description"))).
		Set("od", tree.NewMap().SetString("kind", "skill").SetString("taskKind", vocab.NewGeneration))
}

// SanitizeName is the id that the host makes of a Claude manifest's name. It may be empty.
func SanitizeName(name string) string {
	var id strings.Builder
	for _, r := range js.Lowered(name) {
		if r == '.' || r < 128 && js.IsNameByte(byte(r)) {
			id.WriteRune(r)
		} else {
			id.WriteString(strings.Repeat("-", js.Units(string(r))))
		}
	}
	return strings.TrimLeft(id.String(), "._-")
}
