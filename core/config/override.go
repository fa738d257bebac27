package config

import (
	"path"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Mute is an override that switches one rule off for one file.
type Mute struct {
	Rule, Path string
}

// NewFile is a config for a folder that has none, which holds only the mute.
func (m Mute) NewFile(folder string) *text.File {
	return &text.File{Path: path.Join(folder, vocab.ConfigFile), Text: m.section(folder)}
}

// AddTo puts the mute last among a config's overrides, in their layout. It fails for a layout that it does not know.
func (m Mute) AddTo(c *Config) (text.Edit, bool) {
	file, folder := c.File, path.Dir(c.File.Path)
	overrides := c.Root.Get("overrides")
	switch {
	case overrides == nil && (c.Root == nil || c.Root.Style == tree.Plain):
		section := m.section(folder)
		if file.Text != "" && !strings.HasSuffix(file.Text, "\n") {
			section = "\n" + section
		}
		return file.Insert(len(file.Text), section), true
	case overrides.Is(tree.List) && overrides.Style == tree.Plain:
		item := m.blockItem(folder, file.Indent(overrides.Span.Start))
		return file.Insert(file.LineAt(overrides.Span.End).End, "\n"+item), true
	case overrides.Is(tree.List) && overrides.Style == tree.Flow:
		if len(overrides.Items) == 0 {
			return file.Insert(overrides.Span.Start+1, m.flowItem(folder)), true
		}
		last := overrides.Items[len(overrides.Items)-1]
		return file.Insert(last.Span.End, ", "+m.flowItem(folder)), true
	case overrides.Is(tree.Null) && overrides.Span.Len() == 0:
		key := c.Root.Key("overrides").Span.Start
		return file.Insert(file.LineAt(key).End, "\n"+m.blockItem(folder, file.Indent(key)+"  ")), true
	}
	return text.Edit{}, false
}

func (m Mute) pattern(folder string) string {
	relative, _ := pathkey.Within(folder, m.Path)
	return "/" + Literal(relative)
}

func (m Mute) section(folder string) string { return "overrides:\n" + m.blockItem(folder, "  ") + "\n" }

func (m Mute) blockItem(folder, indent string) string {
	pattern, writable := frontmatter.Scalar(m.pattern(folder))
	if !writable {
		pattern = tree.NewString(m.pattern(folder)).JSON("") // a config is read as YAML, so it may hold escapes
	}
	lines := []string{"- paths:", "    - " + pattern, "  rules:", "    " + m.Rule + ": off"}
	return indent + strings.Join(lines, "\n"+indent)
}

func (m Mute) flowItem(folder string) string {
	return "{paths: [" + tree.NewString(m.pattern(folder)).JSON("") + "], rules: {" + m.Rule + ": off}}"
}
