package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
)

// HostChoices lists the ids that a user may name as a host.
func HostChoices() []string { return host.Choices.IDs() }

// HostIDs lists, in words, the hosts that a user may name.
func HostIDs() string { return english.List(HostChoices(), "or") }

func hostsByID(ids []string) (host.List, error) {
	var hosts host.List
	for _, id := range ids {
		found := host.ByID(id)
		if found == nil {
			return nil, fmt.Errorf("there is no host %s; it must be %s", english.Quote(id), HostIDs())
		}
		if !hosts.Has(found) {
			hosts = append(hosts, found)
		}
	}
	return hosts, nil
}

// BudgetUse is an estimate of how a host's skills fit the room that its prompt has for them.
type BudgetUse struct {
	Host string `json:"host"`
	// Skills is how many the model is told of. Wanted is the room that they take in full, and Size the room there is.
	Skills     int    `json:"skills"`
	Wanted     int    `json:"wanted"`
	Size       int    `json:"size"`
	Unit       string `json:"unit"`
	Assumption string `json:"assumption"`
	// Cut names the skills that lose their description, or with LeavesOut their whole entry.
	Cut       []string `json:"cut"`
	LeavesOut bool     `json:"leavesOut"`
	// Uncounted says what else takes room, if the host can have skills that od-lsp does not see.
	Uncounted string `json:"uncounted,omitempty"`
}

func (p *Project) listInstalled() Listing {
	snapshot := p.workspace.Snapshot()
	setup := p.workspace.Setup(p.workspace.Targets()[0])
	listing := Listing{Assets: []Listed{}}
	for _, each := range p.hosts {
		installed := snapshot.InstalledIn(each, setup)
		for _, found := range installed {
			listing.Assets = append(listing.Assets, p.listed(found.Asset, found.Status))
		}
		if each.Budget != nil {
			listing.Budgets = append(listing.Budgets, budgetUse(each, installed))
		}
	}
	for _, asset := range p.reported() {
		for _, role := range asset.Roles {
			_, isInstallable := role.Model.(index.Installable)
			status, found := snapshot.Catalog.Overall(role)
			if found && !isInstallable && !status.IsPart && p.hosts.Has(status.Host) {
				listing.Assets = append(listing.Assets, p.listed(asset, status))
			}
		}
	}
	return listing
}

func budgetUse(h *host.Host, installed []index.Installed) BudgetUse {
	var listings []host.Listing
	for _, found := range installed {
		if listing, isListed := found.Listing(found.Reading); isListed {
			listings = append(listings, listing)
		}
	}
	slices.SortFunc(listings, func(a, b host.Listing) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Path, b.Path))
	})
	usage := h.Budget.Fit(listings)
	uncounted := ""
	if h.Packaging != nil {
		uncounted = "The skills of plugins that are installed in " + h.Name + " were not counted, and take room too."
	}
	return BudgetUse{
		Host: h.ID, Skills: len(listings), Wanted: usage.Wanted, Size: h.Budget.Size, Unit: h.Budget.Unit,
		Assumption: h.Budget.Assumption, Cut: jsondoc.OrEmpty(usage.Cut), LeavesOut: h.Budget.LeavesOut,
		Uncounted: uncounted,
	}
}
