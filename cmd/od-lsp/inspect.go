package main

import (
	"slices"

	"od-lsp/core/index"
	"od-lsp/engine"
	"od-lsp/report"
)

type inspectCommand struct {
	Paths []string `arg:"" name:"path" help:"An asset's folder or file; or a skill's name, to ask why it is not used."`
	Hosts []string `name:"host" placeholder:"ID" help:"Ask why this host does not use the skill: ${hosts}."`
	formatFlag
}

func (c *inspectCommand) Run(out *report.Printer) error {
	inspections, err := c.inspect()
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

func (c *inspectCommand) inspect() ([]index.Inspection, error) {
	isName := func(written string) bool { return engine.IsName(workingFolder(), written) }
	if len(c.Hosts) == 0 && !slices.ContainsFunc(c.Paths, isName) {
		project, err := open(engine.Options{Paths: c.Paths, HeedsDir: true})
		if err != nil {
			return nil, err
		}
		return project.Inspect()
	}
	project, err := open(engine.Options{Paths: engine.PathsToSearch(workingFolder(), c.Paths...), AsHostsScan: true})
	if err != nil {
		return nil, err
	}
	return project.InspectNames(c.Paths, c.Hosts)
}
