package index

import (
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/layout"
	"od-lsp/core/pathkey"
)

// Heading starts every Inspection.
type Heading struct {
	Kind KindID `json:"kind"`
	Name string `json:"name"`
	// Path is that of the main file.
	Path  string `json:"path"`
	State State  `json:"state"`
	// Reason says why an asset is dropped or invalid.
	Reason string `json:"reason,omitempty"`
	// Verdict says in words what becomes of the asset, and in which host.
	Verdict string `json:"verdict"`
}

// Heading sums up one of an asset's models, which must have a status. Paths become relative to a folder.
func (c *Catalog) Heading(a *Asset, model Model, dir string) Heading {
	role := a.Roles[slices.IndexFunc(a.Roles, func(role Role) bool { return role.Model == model })]
	status, _ := c.Overall(role)
	return Heading{
		Kind:    status.Kind,
		Name:    status.Name,
		Path:    pathkey.Relative(dir, status.Place.File.Path),
		State:   status.State,
		Reason:  status.Reason,
		Verdict: Glance(c.StatusesOf(role), dir),
	}
}

// Head gives the heading itself, so that a struct which embeds one has it as a method.
func (h Heading) Head() Heading { return h }

// PrintHeading writes the title, and the verdict below it.
func (h Heading) PrintHeading(page *layout.Page) {
	title := page.Paint(layout.Bold, english.Printable(h.Kind.Noun()+" "+h.Name))
	page.Printf("%s  %s\n%s\n\n", title, page.Paint(layout.Dim, english.Printable(h.Path)), h.Verdict)
}
