package main

import (
	"od-lsp/engine"
	"od-lsp/report"
)

type inspectCommand struct {
	Paths []string `arg:"" name:"path" help:"An asset's folder, or any file of it."`
	formatFlag
}

func (c *inspectCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: c.Paths})
	if err != nil {
		return err
	}
	inspections, err := project.Inspect()
	for i, inspection := range inspections {
		if c.wantsJSON() {
			out.JSON(inspection)
			continue
		}
		if i > 0 {
			out.WriteString("\n")
		}
		out.Inspect(inspection)
	}
	return err
}
