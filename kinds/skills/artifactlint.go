package skills

import (
	"path"

	"od-lsp/core/artifact"
	"od-lsp/core/index"
)

// ArtifactLint holds, for each example page, the ids that Open Design's artifact linter would report.
type ArtifactLint map[string][]string

func lintPages(a *index.Asset) ArtifactLint {
	lint := ArtifactLint{}
	for _, name := range a.PageNames() {
		if file, err := a.Disk.Read(path.Join(a.Folder, name)); err == nil {
			lint[name] = artifact.NewPage(file).IDs()
		}
	}
	return lint
}
