package engine

import (
	"slices"

	"od-lsp/core/index"
)

// Listing is every skill, plugin and design system that was found.
type Listing struct {
	Assets []Listed `json:"assets"`
}

// Listed is one asset, and its fate in its host.
type Listed struct {
	Host string `json:"host"`
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	Path string `json:"path"`
	// Rank and Root are nil for an asset that lies in no root of its kind.
	Rank       *int        `json:"rank"`
	Reason     *string     `json:"reason"`
	Root       *string     `json:"root"`
	ShadowedBy *string     `json:"shadowedBy"`
	State      index.State `json:"state"`
	// Verdict is the state in words.
	Verdict string `json:"-"`
}

// List gives the project's assets. For the whole working folder it adds those in the user's home folder.
func (p *Project) List() (Listing, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return Listing{}, err
	}
	snapshot := p.workspace.Snapshot()
	withHome := slices.Equal(p.options.Paths, []string{"."})
	listing := Listing{Assets: []Listed{}}
	for _, asset := range snapshot.Assets() {
		inHome := asset.Root.Path != "" && asset.Root.Project == ""
		if asset.Reported || withHome && inHome {
			for _, status := range snapshot.Catalog.Statuses(asset) {
				listing.Assets = append(listing.Assets, p.listed(asset, status))
			}
		}
	}
	return listing, nil
}

func (p *Project) listed(asset *index.Asset, status index.Status) Listed {
	listed := Listed{
		Host:    status.Host.ID(),
		Kind:    kinds[status.Kind],
		Name:    status.Name,
		Path:    p.relative(status.Place.File.Path),
		Reason:  orNull(status.Reason),
		State:   status.State,
		Verdict: status.Describe(p.options.Dir),
	}
	if asset.Root.Holds == status.Kind {
		listed.Root = orNull(p.relative(asset.Root.Path))
		listed.Rank = orNull(asset.Root.Rank)
	}
	if status.Winner != "" {
		listed.ShadowedBy = new(p.relative(status.Winner))
	}
	return listed
}
