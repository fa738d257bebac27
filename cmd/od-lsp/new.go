package main

import (
	"od-lsp/engine"
	"od-lsp/report"
)

type newCommand struct {
	Kind string `arg:"" enum:"skill,plugin,design-system" help:"What to start: ${enum}."`
	Name string `arg:"" help:"Its name, in kebab case."`
	Host string `help:"The host in whose root a skill goes: ${hosts} (default: open-design)."`
	From string `placeholder:"FILE.css" help:"A theme whose variables give a design system its values."`
	formatFlag
}

func (c *newCommand) options() engine.NewOptions {
	return engine.NewOptions{Dir: workingFolder(), Kind: engine.Kind(c.Kind), Name: c.Name, Host: c.Host, From: c.From}
}

func (c *newCommand) Validate() error { return c.options().Validate() }

func (c *newCommand) Run(out *report.Printer) error {
	created, err := engine.New(c.options())
	if !c.wantsJSON() {
		out.Created(created)
	} else if err == nil {
		out.JSON(created)
	}
	return err
}
