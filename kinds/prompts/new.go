package prompts

import (
	"path"

	"od-lsp/core/host"
	"od-lsp/core/vocab"
	"od-lsp/scaffold"
)

// NewKey is where a new subagent or command goes: into the plugin that its author is in, or else into the project.
func NewKey(project scaffold.Project, target *host.Host, kind vocab.Ref, part host.Part, name string) string {
	fileName := name + target.Loader(kind).Suffix
	if project.AgentPlugin != "" && target.Packaging.Parts[part].Default != "" {
		return path.Join(project.AgentPlugin, target.Packaging.Parts[part].Default, fileName)
	}
	return path.Join(project.Folder, target.RootFor(kind).Path, fileName)
}
