package engine

import (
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
	asset, err = draft(scaffold.Project{Folder: project})
	if err != nil || workspace.Expects(o.Dir, asset.Folder) {
		return asset, project, err
	}
	asset, err = draft(scaffold.Project{Folder: o.Dir})
	return asset, o.Dir, err
}
