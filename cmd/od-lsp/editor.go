package main

import (
	"od-lsp/engine"
	"od-lsp/kinds"
	"od-lsp/report"
	"od-lsp/workspace"
)

// editorCommand answers, in JSON, what the editor integrations must know before a server runs.
type editorCommand struct {
	Serves    servesCommand    `cmd:"" help:"Say whether a file is part of an asset."`
	Hosts     hostsCommand     `cmd:"" help:"List the hosts that are sure to read a file."`
	Holds     holdsCommand     `cmd:"" help:"Say whether some folders hold an asset."`
	Templates templatesCommand `cmd:"" help:"List what the new command can start."`
	Patterns  patternsCommand  `cmd:"" help:"List the globs of the files that may be part of an asset."`
}

type servesCommand struct {
	Folder string `arg:"" help:"The folder that the server would be started on."`
	File   string `arg:"" help:"The file, which need not exist yet."`
}

//nolint:unparam // every command returns an error
func (c *servesCommand) Run(out *report.Printer) error {
	out.JSON(engine.Serves(workspace.SystemEnvironment(), workspace.Key(c.Folder), workspace.Key(c.File)))
	return nil
}

type hostsCommand servesCommand

//nolint:unparam // every command returns an error
func (c *hostsCommand) Run(out *report.Printer) error {
	out.JSON(engine.CertainHosts(workspace.SystemEnvironment(), workspace.Key(c.Folder), workspace.Key(c.File)))
	return nil
}

type holdsCommand struct {
	Folders []string `arg:""`
}

func (c *holdsCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: c.Folders})
	if err != nil {
		return err
	}
	out.JSON(project.HoldsAssets())
	return nil
}

type templatesCommand struct{}

//nolint:unparam // every command returns an error
func (templatesCommand) Run(out *report.Printer) error {
	out.JSON(engine.Templates())
	return nil
}

type patternsCommand struct{}

//nolint:unparam // every command returns an error
func (patternsCommand) Run(out *report.Printer) error {
	out.JSON(kinds.Loaders().Patterns())
	return nil
}
