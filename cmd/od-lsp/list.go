package main

import (
	"od-lsp/engine"
	"od-lsp/report"
)

type listCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Folders (default: here, and the roots in your home folder)."`
	formatFlag
}

func (c *listCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: c.Paths})
	if err != nil {
		return err
	}
	listing, err := project.List()
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		out.JSON(listing)
	} else {
		out.List(listing)
	}
	return nil
}
