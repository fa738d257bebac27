package main

import (
	"od-lsp/engine"
	"od-lsp/report"
)

type listCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Folders (default: here, and the roots in your home folder)."`
	Hosts []string `name:"host" placeholder:"ID" help:"Show what this host offers when it starts here: ${hosts}."`
	formatFlag
}

func (c *listCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: c.Paths, Hosts: c.Hosts, AsHostsScan: len(c.Hosts) > 0})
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
