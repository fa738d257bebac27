package main

import (
	"od-lsp/core/english"
	"od-lsp/engine"
	"od-lsp/report"
)

type renameCommand struct {
	Old string `arg:"" help:"The name or the path of an asset, such as a skill or a subagent."`
	New string `arg:"" help:"Its new name."`
	diffFlag
}

func (c *renameCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: engine.PathsToSearch(workingFolder(), c.Old)})
	if err != nil {
		return err
	}
	renamed, err := project.Rename(engine.RenameOptions{Old: c.Old, New: c.New, DryRun: c.Diff})
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		out.JSON(renamed)
	case c.Diff:
		out.Diff(renamed.Changes)
		for _, note := range renamed.Notes {
			warn("%s", note)
		}
		for _, left := range renamed.Left {
			warn("%s:%d keeps the word %s, which may mean something else there",
				left.Path, left.Line, english.Quote(renamed.Old))
		}
	default:
		out.Renamed(renamed)
	}
	return nil
}
