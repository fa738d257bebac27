package main

import (
	"od-lsp/engine"
	"od-lsp/report"
)

type explainCommand struct {
	Rule string `arg:"" help:"A rule's name, as od-lsp rules lists it."`
}

func (c *explainCommand) Run(out *report.Printer) error {
	rule, err := engine.Describe(c.Rule)
	if err != nil {
		return err
	}
	out.Explain(rule)
	return nil
}
