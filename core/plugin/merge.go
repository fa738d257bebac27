package plugin

import (
	"slices"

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
			connectors := od.Get("connectors").With(key, withTools(declared))
			sidecar = sidecar.With("od", od.With("connectors", connectors))
		}
	}
	return sidecar
}

// withTools copies a list of connectors, giving each that has no tools an empty list of them.
func withTools(connectors *tree.Node) *tree.Node {
	filled := *connectors
	filled.Items = slices.Clone(connectors.Items)
	for i, connector := range filled.Items {
		if connector.Is(tree.Map) && connector.Get("tools") == nil {
			filled.Items[i] = connector.With("tools", tree.NewList())
		}
	}
	return &filled
}

// merge mirrors mergeManifests. The layers are in order of rank.
func merge(layers []*tree.Node) *tree.Node {
	merged := layers[0]
	for _, lower := range layers[1:] {
		merged = fill(merged, lower)
	}
	compat := tree.NewMap()
	for _, key := range []string{"agentSkills", "claudePlugins"} {
		compat.Set(key, nonEmpty(unionByPath(layers, key)))
	}
	return merged.With("compat", nonEmpty(compat))
}

// unionByPath joins the layers' lists under one key of compat.
func unionByPath(layers []*tree.Node, key string) *tree.Node {
	union, seen := tree.NewList(), map[string]bool{}
	for _, layer := range layers {
		for _, item := range layer.Get("compat", key).Elements() {
			path := item.Get("path").String()
			if !seen[path] {
				seen[path] = true
				union.Items = append(union.Items, item)
			}
		}
	}
	return union
}

// fill gives a value the keys that it lacks from a lower layer's, at every depth.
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
		i := slices.IndexFunc(merged.Entries, func(e tree.Entry) bool { return e.Key.Str == entry.Key.Str })
		if i < 0 {
			merged.Entries = append(merged.Entries, entry)
			continue
		}
		merged.Entries[i].Value = fill(merged.Entries[i].Value, entry.Value)
	}
	return &merged
}
