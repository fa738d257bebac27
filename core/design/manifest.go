package design

import (
	"slices"

	"od-lsp/core/js"
	"od-lsp/core/jsondoc"
	"od-lsp/core/schema"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Manifest is a parsed manifest.json.
type Manifest struct {
	*jsondoc.Document
	Mismatches []schema.Mismatch
}

func parseManifest(file *text.File) *Manifest {
	document := jsondoc.Shared(file)
	return &Manifest{document, schema.Check(document.Root, vocab.Manifest, vocab.OpenDesign)}
}

// Get is a value of a manifest that may not exist.
func (m *Manifest) Get(keys ...string) *tree.Node {
	if m == nil {
		return nil
	}
	return m.Root.Get(keys...)
}

// RepeatedRuntimeFiles lists the runtime paths that an earlier key already names.
func (m *Manifest) RepeatedRuntimeFiles() []*tree.Node {
	var repeated []*tree.Node
	seen := map[string]bool{}
	for _, entry := range m.Get("runtime").Live() {
		path := js.Trim(entry.Value.String())
		if seen[path] && path != "" {
			repeated = append(repeated, entry.Value)
		}
		seen[path] = true
	}
	return repeated
}

// Fits reports whether the host's validator accepts the manifest's shape.
func (m *Manifest) Fits() bool {
	return m != nil && m.Valid() && schema.Valid(m.Mismatches) && len(m.RepeatedRuntimeFiles()) == 0
}

// SidePaths lists the files that a manifest names and whose content is checked.
func SidePaths(manifest *text.File) []string {
	m := &Manifest{Document: jsondoc.Shared(manifest)}
	var paths []string
	derived := []*tree.Node{m.Get("componentsManifest"), m.Get("files", "designTokens"), m.Get("files", "tailwind")}
	for _, node := range slices.Concat(m.JSONSources(), []*tree.Node{m.Get("usage")}, derived, m.previewPages()) {
		if node.String() != "" {
			paths = append(paths, node.Str)
		}
	}
	return paths
}

// JSONSources lists the paths under sourceFiles and runtime that must parse as JSON.
func (m *Manifest) JSONSources() []*tree.Node {
	var paths []*tree.Node
	for _, entry := range slices.Concat(m.Get("sourceFiles").Live(), m.Get("runtime").Live()) {
		if entry.Key.Str != "evidence" && entry.Value.Is(tree.String) {
			paths = append(paths, entry.Value)
		}
	}
	return paths
}
