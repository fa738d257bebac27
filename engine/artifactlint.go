package engine

import (
	"od-lsp/core/artifact"
	"od-lsp/core/index"
	"od-lsp/workspace"
)

// ArtifactLint holds, for each example page, the ids that Open Design's artifact linter would report.
type ArtifactLint map[string][]string

func lintPages(a *index.Asset, snapshot *index.Snapshot) ArtifactLint {
	lint := ArtifactLint{}
	for name, file := range workspace.ExamplePages(a, snapshot.Open) {
		lint[name] = artifact.NewPage(file).IDs()
	}
	return lint
}
