package main

import (
	"od-lsp/engine"
	"od-lsp/report"
)

type initCommand struct {
	Hosts []string `name:"host" placeholder:"ID" help:"Name this host, and detect none; repeatable: ${hosts}."`
	formatFlag
}

func (c *initCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Hosts: c.Hosts})
	if err != nil {
		return err
	}
	result, err := project.Init()
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		out.JSON(result)
	} else {
		out.Initialised(result)
	}
	return nil
}
