package engine

import (
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/prompt"
)

// Listing is every skill, plugin and design system that was found.
type Listing struct {
	Assets []Listed `json:"assets"`
	// Budgets are given for the hosts that were asked about, if they cut their list of skills.
	Budgets []BudgetUse `json:"budgets,omitempty"`
}

// Listed is one asset, and its fate in its host.
type Listed struct {
	Host string `json:"host"`
	// Targets are all the hosts for which it is judged. Host is the one whose verdict stands for them.
	Targets []string `json:"targets"`
	Kind    Kind     `json:"kind"`
	Name    string   `json:"name"`
	Path    string   `json:"path"`
	// Rank and Root are nil for an asset that lies in no root of its kind.
	Rank       *int        `json:"rank"`
	Reason     *string     `json:"reason"`
	Root       *string     `json:"root"`
	ShadowedBy *string     `json:"shadowedBy"`
	State      index.State `json:"state"`
	// Always and OnUse are what it costs in the prompt. They are nil for a kind that is not sent to the model.
	Always *prompt.Size `json:"always"`
	OnUse  *prompt.Size `json:"onUse"`
	// HiddenBy says what keeps a skill that loads from the model, if anything.
	HiddenBy string `json:"hiddenBy,omitempty"`
	// Verdict is the state in words.
	Verdict string `json:"-"`
}

// List gives the project's assets. For the whole working folder it adds those in the user's home folder.
// If hosts were named, it gives what each of them meets when it starts in the first path.
func (p *Project) List() (Listing, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return Listing{}, err
	}
	var listing Listing
	if len(p.hosts) == 0 {
		listing = p.listAll()
	} else {
		listing = p.listInstalled()
	}
	if p.options.Confined {
		listing.Assets = slices.DeleteFunc(listing.Assets, func(a Listed) bool { return p.showsOutOfBounds(a.Path) })
	}
	return listing, nil
}

func (p *Project) listAll() Listing {
	snapshot := p.workspace.Snapshot()
	withHome := slices.Equal(p.options.Paths, []string{"."})
	listing := Listing{Assets: []Listed{}}
	for _, asset := range snapshot.Assets() {
		if asset.Reported || withHome && isInUsersRoot(asset) {
			for _, status := range snapshot.Catalog.Statuses(asset) {
				listing.Assets = append(listing.Assets, p.listed(asset, status))
			}
		}
	}
	return listing
}

func (p *Project) listed(asset *index.Asset, status index.Status) Listed {
	listed := Listed{
		Host:    status.Host.ID,
		Targets: asset.Hosts().IDs(),
		Kind:    status.Kind,
		Name:    status.Name,
		Path:    p.relative(status.Place.File.Path),
		Reason:  jsondoc.OrNull(status.Reason),
		State:   status.State,
		Verdict: status.Explain(p.options.Dir),
	}
	if status.Root.Host != nil {
		listed.Root = jsondoc.OrNull(p.relative(status.Root.Path))
		listed.Rank = jsondoc.OrNull(status.Root.Rank)
	}
	listed.Always, listed.OnUse = p.sizesOf(asset, status.Host)
	if status.State == index.Loads {
		listed.HiddenBy = hiddenBy(status)
	}
	if status.Winner != "" {
		listed.ShadowedBy = new(p.relative(status.Winner))
	}
	return listed
}

func hiddenBy(status index.Status) string {
	if status.Switch.Effect == host.UserOnly {
		return status.Switch.Where + " lets only the user call it"
	}
	return status.Hidden
}
