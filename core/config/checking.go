package config

import (
	"path"

	"od-lsp/core/tree"
)

// Key is the absolute path of one that the config gives.
func (c *Config) Key(written *tree.Node) string { return path.Join(path.Dir(c.File.Path), written.Str) }

// IsStrict reports whether a warning fails a check.
func (c *Config) IsStrict() bool { return c.get("strict").IsTrue() }

// Baseline is the key of the file of accepted findings, or empty.
func (c *Config) Baseline() string {
	if written := c.get("baseline"); written.Is(tree.String) {
		return c.Key(written)
	}
	return ""
}

// Mirrors lists the sets of folders that must hold the same skills. Each starts with its original.
func (c *Config) Mirrors() [][]*tree.Node {
	var plain []*tree.Node
	var sets [][]*tree.Node
	for _, item := range c.get("mirrors").Elements() {
		if item.Is(tree.String) {
			plain = append(plain, item)
		} else if folders := item.Strings(); len(folders) > 0 {
			sets = append(sets, folders)
		}
	}
	if len(plain) > 0 {
		sets = append(sets, plain)
	}
	return sets
}
