package engine

import (
	"path"

	"od-lsp/core/host"
	"od-lsp/scaffold"
	"od-lsp/workspace"
)

// drafter writes the text of a new asset for a project.
type drafter func(scaffold.Project) (*scaffold.Asset, error)

// place drafts an asset where its host looks for it, unless the user would not look there.
func (o NewOptions) place(draft drafter, target *host.Host) (asset *scaffold.Asset, project string, err error) {
	if checkout := workspace.CheckoutOf(o.Dir); checkout != "" && target == host.OpenDesign {
		asset, err = draft(scaffold.Project{Folder: checkout, IsCheckout: true})
		return asset, checkout, err
	}
	project = workspace.ProjectFor(o.Dir, target)
	plugin := agentPluginAt(o.Dir, target)
	if plugin != "" && project == o.Dir {
		project = plugin
	}
	asset, err = draft(scaffold.Project{Folder: project, AgentPlugin: plugin})
	if err != nil || workspace.Expects(o.Dir, asset.Folder) {
		return asset, project, err
	}
	asset, err = draft(scaffold.Project{Folder: o.Dir, AgentPlugin: plugin})
	return asset, o.Dir, err
}

// agentPluginAt finds the host's plugin of which a folder is the top, or the folder of subagents or of commands.
func agentPluginAt(folder string, target *host.Host) string {
	if target.Packaging == nil || target.Packaging.Manifest.Path == "" {
		return ""
	}
	if part := host.Part(path.Base(folder)); part == host.Agents || part == host.Commands {
		folder = path.Dir(folder)
	}
	if !workspace.Exists(path.Join(folder, target.Packaging.Manifest.Path)) {
		return ""
	}
	return folder
}
