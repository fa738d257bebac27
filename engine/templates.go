package engine

import (
	"cmp"
	"path"
	"slices"

	"od-lsp/core/english"
	"od-lsp/kinds"
	"od-lsp/kinds/kind"
	"od-lsp/scaffold"
)

// Template is a kind of asset that New can start.
type Template struct {
	Kind  Kind   `json:"kind"`
	Title string `json:"title"`
	// Hosts is empty for a kind that takes no host.
	Hosts []HostChoice `json:"hosts"`
	// Completes says that the kind takes --complete.
	Completes bool `json:"completes"`
}

// HostChoice is a host that an asset can be started for.
type HostChoice struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Root is where the asset goes.
	Root string `json:"root"`
}

// Templates describes what New can start, for an editor's picker.
func Templates() []Template {
	var templates []Template
	for _, starter := range kinds.Starters() {
		templates = append(templates, Template{
			Kind:      starter.ID,
			Title:     cmp.Or(starter.Title, english.Sentence(starter.ID.Noun())),
			Hosts:     hostChoices(starter),
			Completes: NewOptions{Kind: starter.ID, Complete: true}.Validate() == nil,
		})
	}
	return templates
}

func hostChoices(starter kind.Starter) []HostChoice {
	choices := []HostChoice{}
	if len(starter.Hosts) == 1 {
		return choices
	}
	for _, each := range starter.Hosts {
		sample := starter.Draft(scaffold.Project{}, "sample", each)
		choices = append(choices, HostChoice{each.ID, each.Name, path.Dir(sample.Folder)})
	}
	return choices
}

// StarterIDs lists the kinds that New takes.
func StarterIDs() []string {
	var ids []string
	for _, starter := range kinds.Starters() {
		ids = append(ids, string(starter.ID))
	}
	return ids
}

func starterOf(id Kind) (kind.Starter, bool) {
	starters := kinds.Starters()
	i := slices.IndexFunc(starters, func(starter kind.Starter) bool { return starter.ID == id })
	if i < 0 {
		return kind.Starter{}, false
	}
	return starters[i], true
}
