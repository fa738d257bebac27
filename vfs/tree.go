package vfs

import (
	"slices"

	"od-lsp/core/ignore"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
)

// TreeOptions says how Tree lists a folder.
type TreeOptions struct {
	// Enter says whether to list a folder, which is 1 deep if it lies directly in the top one. It is asked in order of
	// path, and never about .git or node_modules.
	Enter func(key string, depth int, isIgnored bool) bool
	// Ignores, if set, holds the rules for the top folder. Only then does Enter hear what Git ignores.
	Ignores *ignore.Rules
	// MarksIgnored and WithSizes fill in the items' Ignored and Size.
	MarksIgnored, WithSizes bool
}

// IsNeverEntered reports whether a folder's name keeps every walk out of it.
func IsNeverEntered(name string) bool { return name == gitFolder || name == "node_modules" }

// Tree lists a folder and those below it. It follows no link.
func (r *Recorder) Tree(folder string, options TreeOptions) index.Listing {
	return r.tree(folder, options, 1, false)
}

func (r *Recorder) tree(folder string, options TreeOptions, depth int, inIgnored bool) index.Listing {
	items := r.List(folder)
	isFolder := func(item index.Item) bool { return item.Kind == index.Directory }
	if !options.WithSizes && !options.MarksIgnored && !slices.ContainsFunc(items, isFolder) {
		return items // most folders need no copy
	}
	items = slices.Clone(items)
	appliesIgnores := options.Ignores != nil && !inIgnored
	if appliesIgnores {
		options.Ignores = new(r.IgnoresIn(folder, items, *options.Ignores))
	}
	for i := range items {
		item := &items[i]
		if !isFolder(*item) && !options.WithSizes && !options.MarksIgnored {
			continue
		}
		key := pathkey.Child(folder, item.Name)
		isIgnored := inIgnored || appliesIgnores && options.Ignores.Ignores(key, isFolder(*item))
		item.Ignored = isIgnored && options.MarksIgnored
		if item.Kind == index.Regular && options.WithSizes {
			item.Size = r.Stat(key).Size
		}
		if isFolder(*item) && !IsNeverEntered(item.Name) && options.Enter(key, depth, isIgnored) {
			item.Items = r.tree(key, options, depth+1, isIgnored)
			item.Listed = r.ListError(key) == nil
		}
	}
	return items
}
