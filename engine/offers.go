package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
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
}

func (p *Project) listOffers() Listing {
	snapshot := p.workspace.Snapshot()
	setup := p.workspace.Setup(p.workspace.Targets()[0])
	listing := Listing{Assets: []Listed{}}
	for _, each := range p.hosts {
		offers := snapshot.Offers(each, setup)
		for _, offer := range offers {
			listing.Assets = append(listing.Assets, p.listed(offer.Asset, offer.Status))
		}
		if each.Budget != nil {
			listing.Budgets = append(listing.Budgets, budgetUse(each, offers))
		}
	}
	for _, asset := range p.reported() {
		for _, status := range snapshot.Catalog.Statuses(asset) {
			if status.Kind != vocab.SkillRef && p.hosts.Has(status.Host) {
				listing.Assets = append(listing.Assets, p.listed(asset, status))
			}
		}
	}
	return listing
}

func budgetUse(h *host.Host, offers []index.Offer) BudgetUse {
	var listings []host.Listing
	for _, offer := range offers {
		isShown := offer.State == index.Loads && offer.Reading.ModelInvocable && offer.Switch.Effect != host.UserOnly
		if !isShown {
			continue
		}
		listing := host.Listing{Name: offer.Name, Text: offer.Reading.Listed, Path: offer.Place.File.Path}
		if offer.Switch.Effect == host.NameOnly {
			listing.Text = ""
		}
		listings = append(listings, listing)
	}
	slices.SortFunc(listings, func(a, b host.Listing) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Path, b.Path))
	})
	usage := h.Budget.Fit(listings)
	return BudgetUse{
		Host: h.ID, Skills: len(listings), Wanted: usage.Wanted, Size: h.Budget.Size, Unit: h.Budget.Unit,
		Assumption: h.Budget.Assumption, Cut: orEmpty(usage.Cut), LeavesOut: h.Budget.LeavesOut,
	}
}
