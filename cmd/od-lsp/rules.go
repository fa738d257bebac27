package main

import (
	"od-lsp/engine"
	"od-lsp/report"
)

type rulesCommand struct{ formatFlag }

func (c *rulesCommand) Run(out *report.Printer) error { //nolint:unparam // every command has this signature
	if c.wantsJSON() {
		out.JSON(engine.Rules())
	} else {
		out.Rules(engine.Rules())
	}
	return nil
}
