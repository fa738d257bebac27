package engine

import (
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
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
	// Root is where its skills go.
	Root string `json:"root"`
}

// TemplateOf describes a kind, for an editor's picker.
func TemplateOf(kind Kind) Template {
	template := Template{
		Kind:  kind,
		Title: english.Sentence(strings.ReplaceAll(string(kind), "-", " ")),
		Hosts: []HostChoice{},
	}
	template.Completes = NewOptions{Kind: kind, Complete: true}.Validate() == nil
	for _, each := range host.Choices {
		options := NewOptions{Kind: kind, Host: each.ID}
		if options.Validate() == nil {
			template.Hosts = append(template.Hosts, HostChoice{each.ID, each.Name, each.SkillRoot()})
		}
	}
	return template
}
