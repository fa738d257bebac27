package main

import (
	"od-lsp/engine"
	"od-lsp/report"
	"od-lsp/workspace"
)

type newCommand struct {
	Kind string `arg:"" enum:"${starters}" help:"What to start: ${enum}."`
	Name string `arg:"" help:"Its name, in kebab case."`

	Hosts []string `name:"host" placeholder:"ID" help:"A host that it is for; repeatable: ${hosts}."`
	From  string   `placeholder:"PATH" help:"A skill to copy or wrap (folder, .md or ZIP), or a design system's theme."`

	Complete bool `help:"Give a design system all 14 files of a bundled package."`
	formatFlag
	DryRun bool `hidden:"" help:"Write nothing. Editors check a name with this while it is typed."`
}

func (c *newCommand) options() engine.NewOptions {
	return engine.NewOptions{
		Dir:      workingFolder(),
		Kind:     engine.Kind(c.Kind),
		Name:     c.Name,
		Hosts:    c.Hosts,
		From:     c.From,
		Complete: c.Complete,
	}
}

func (c *newCommand) Validate() error { return c.options().Validate() }

func (c *newCommand) Run(out *report.Printer) error {
	options := c.options()
	options.Environment = workspace.SystemEnvironment()
	options.DryRun = c.DryRun
	created, err := engine.New(options)
	if !c.wantsJSON() {
		out.Created(created)
	} else if err == nil {
		out.JSON(c.withSummary(created))
	}
	return err
}

// summarised is a new asset, and for one made from a theme the report that an editor should show.
type summarised struct {
	engine.Created
	Summary string `json:"summary,omitempty"`
}

func (c *newCommand) withSummary(created engine.Created) summarised {
	var summary report.Printer
	if c.From != "" {
		summary.Created(created)
	}
	return summarised{created, summary.String()}
}
