package main

import (
	"od-lsp/glossary"
	"od-lsp/report"
)

type rulesCommand struct{ formatFlag }

func (c *rulesCommand) Run(out *report.Printer) error { //nolint:unparam // every command has this signature
	if c.wantsJSON() {
		out.JSON(glossary.Rules())
	} else {
		out.Rules(glossary.Rules())
	}
	return nil
}
