package engine

import (
	"fmt"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/layout"
)

// Usage tells, for each host, whether the model can use a skill when the host starts in the working folder.
type Usage struct {
	index.Heading
	Hosts []HostUsage `json:"hosts"`
}

// HostUsage is the answers for one host. They end at the first "no".
type HostUsage struct {
	Host    string   `json:"host"`
	Answers []Answer `json:"answers"`
}

// Answer is one condition for a skill to be used.
type Answer struct {
	Question string `json:"question"`
	// Answer is "yes", "no" or "unknown".
	Answer string `json:"answer"`
	// Detail is in full sentences. For a "no" it gives the cause, and what to do.
	Detail string `json:"detail,omitempty"`
}

// Print writes it for a person.
func (u *Usage) Print(page *layout.Page) {
	title := page.Paint(layout.Bold, english.Printable(u.Kind.Noun()+" "+u.Name))
	page.Printf("%s  %s\n", title, page.Paint(layout.Dim, english.Printable(u.Path)))
	for _, each := range u.Hosts {
		var rows [][2]string
		for _, answer := range each.Answers {
			words := answer.Answer
			if answer.Detail != "" {
				words += ". " + answer.Detail
			}
			rows = append(rows, [2]string{layout.Pad(answer.Question, len(offeredQuestion)), words})
		}
		page.WrappedTable("\n"+page.Paint(layout.Bold, host.ByID(each.Host).Title())+"\n", rows)
	}
}

// InspectNames describes the assets that have some names or paths. A skill gets a Usage, for the hosts with some ids,
// or with none for each host that meets it or that it is meant for. The project must be open AsHostsScan.
func (p *Project) InspectNames(names, hostIDs []string) ([]index.Inspection, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return nil, err
	}
	named, err := hostsByID(hostIDs)
	if err != nil {
		return nil, err
	}
	if named.Has(host.Format) {
		return nil, fmt.Errorf("%s is not a program that uses skills; name another host", host.Format)
	}
	snapshot, setup := p.workspace.Snapshot(), p.workspace.Setup(p.options.Dir)
	installed := map[*host.Host][]index.Installed{}
	for _, each := range host.All {
		installed[each] = snapshot.InstalledIn(each, setup)
	}
	var inspections []index.Inspection
	for _, name := range names {
		assets, err := p.assetsCalled(name, p.namesOf)
		if err != nil {
			return inspections, err
		}
		for _, asset := range assets {
			if usage := p.usageOf(asset, named, installed); usage != nil {
				inspections = append(inspections, usage)
			} else if inspection, found := InspectAt(snapshot, asset.Key, p.options.Dir); found {
				inspections = append(inspections, inspection)
			} else {
				return inspections, fmt.Errorf("%s is %w", p.shownPath(asset.Key), ErrNoAsset)
			}
		}
	}
	return inspections, nil
}

// namesOf lists all that an asset is called: on disk, in its file, and by each host.
func (p *Project) namesOf(asset *index.Asset) []string {
	var names []string
	for _, role := range asset.Roles {
		for _, status := range p.workspace.Snapshot().Catalog.StatusesOf(role) {
			names = append(names, status.Name)
		}
	}
	if len(names) > 0 && !asset.StandsAlone {
		names = append(names, asset.Stem())
	}
	if asset.Skill != nil {
		names = append(names, asset.Skill.Written.Get("name").String())
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// usageOf is nil for an asset that is no skill, or that is only for a tool which od-lsp does not model.
func (p *Project) usageOf(asset *index.Asset, named host.List, installed map[*host.Host][]index.Installed) *Usage {
	catalog := p.workspace.Snapshot().Catalog
	statuses := catalog.Statuses(asset)
	i := slices.IndexFunc(statuses, func(status index.Status) bool { return status.Kind == Skill })
	if i < 0 {
		return nil
	}
	status := statuses[i]
	usage := &Usage{Heading: index.Heading{
		Kind: Skill, Name: status.Name, Path: p.shownPath(status.Place.File.Path),
		State: status.State, Reason: status.Reason, Verdict: index.Glance([]index.Status{status}, p.options.Dir),
	}}
	for _, each := range host.All {
		inquiry := newInquiry(p, asset, each, installed[each])
		// A folder that only has the name of a host's root says nothing of that host.
		isMet := inquiry.isMet && !inquiry.found.Root.NeedsSign
		if named.Has(each) || len(named) == 0 && (isMet || asset.Hosts().Has(each)) {
			usage.Hosts = append(usage.Hosts, HostUsage{Host: each.ID, Answers: inquiry.answers()})
		}
	}
	if len(usage.Hosts) == 0 {
		return nil
	}
	return usage
}
