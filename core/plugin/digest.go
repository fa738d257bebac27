package plugin

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"

	"od-lsp/core/js"
	"od-lsp/core/tree"
)

// Digest mirrors manifestSourceDigest as `od plugin validate --no-daemon` calls
// it: with no inputs, and no skill, design system or craft resolved.
func (p *Plugin) Digest() string {
	refs := tree.NewList()
	add := func(kind, ref string) {
		if ref != "" {
			refs.Items = append(refs.Items, tree.NewMap().SetString("kind", kind).SetString("ref", ref))
		}
	}
	for _, asset := range p.OD("context", "assets").Strings() {
		add("asset", js.Trim(asset.Str))
	}
	for _, server := range p.Servers() {
		add("mcp", server.Str)
	}
	for _, entry := range p.OD("context", "claudePlugins").Elements() {
		add("claude-plugin", js.Trim(cmp.Or(entry.Get("ref"), entry.Get("path")).String()))
	}
	for _, atom := range p.OD("context", "atoms").Strings() {
		add("atom", js.Trim(atom.Str))
	}
	for _, stage := range p.Stages {
		for _, atom := range stage.Node.Get("atoms").Strings() {
			add("pipeline-atom", stage.ID()+":"+atom.Str)
		}
	}
	hashed := tree.NewMap().Set("inputs", tree.NewMap()).Set("manifest", p.Manifest).Set("resolvedContextRefs", refs)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(canonical(hashed).JSON(""))))
}

// canonical orders keys as a JavaScript object does when they are added sorted.
func canonical(node *tree.Node) *tree.Node {
	sorted := *node
	sorted.Items, sorted.Entries = nil, nil
	for _, item := range node.Items {
		sorted.Items = append(sorted.Items, canonical(item))
	}
	for _, entry := range node.Live() {
		if entry.Key.Str != "__proto__" {
			sorted.Set(entry.Key.Str, canonical(entry.Value))
		}
	}
	slices.SortFunc(sorted.Entries, func(a, b tree.Entry) int {
		return cmp.Or(cmp.Compare(arrayIndex(a.Key.Str), arrayIndex(b.Key.Str)), js.CompareUnits(a.Key.Str, b.Key.Str))
	})
	return &sorted
}

// arrayIndex is the number by which an integer key goes first. Other keys share the last place.
func arrayIndex(key string) uint64 {
	if n, err := strconv.ParseUint(key, 10, 32); err == nil && strconv.FormatUint(n, 10) == key {
		return n
	}
	return math.MaxUint32
}
