package engine

import (
	"fmt"
	"path"

	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/theme"
	"od-lsp/scaffold"
	"od-lsp/workspace"
)

// theme reads what a new design system starts from.
func (o NewOptions) theme() (*theme.Theme, error) {
	if o.From == "" {
		return theme.Default(), nil
	}
	key := Resolve(o.Dir, o.From)
	if err := checkReadable(key); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", o.From, err)
	}
	// A style sheet can import any path, so each file is held to the bounds.
	read := func(key string) (*text.File, error) {
		if o.Confined && leadsOut(o.Dir, key) {
			return nil, outOfBounds(o.Dir, key)
		}
		return workspace.Read(key)
	}
	keys, isFolder := workspace.FilesUnder(key, theme.MayHold)
	if !isFolder {
		return theme.Read(key, read)
	}
	others, _ := workspace.FilesUnder(key, func(name string) bool {
		return path.Ext(name) == ".json" && !theme.MayHold(name)
	})
	for _, other := range others {
		if theme.InTokenFolder(pathkey.Relative(path.Dir(key), other)) {
			keys = append(keys, other)
		}
	}
	return theme.Choose(key, keys, read)
}

func (o NewOptions) designSystem(project string, from *theme.Theme) *scaffold.Asset {
	asset := scaffold.DesignSystem(project, o.Name, from)
	if o.Complete {
		asset.Complete(workspace.Timestamp())
	}
	return asset
}

func (c *Created) describeTheme(from *theme.Theme, dir string) {
	c.Bindings, c.Dark, c.Light = from.Tokens, from.Dark, from.Light
	c.Unread, c.Notes = from.Unread, from.Notes
	for _, key := range from.Files {
		c.Theme = append(c.Theme, pathkey.Relative(dir, key))
	}
}
