package main

import (
	"errors"
	"strings"

	"od-lsp/engine"
	"od-lsp/report"
)

type promptCommand struct {
	Paths     []string `arg:"" name:"path" help:"Skills, or an Open Design run's skill, plugin and design system."`
	Host      string   `placeholder:"ID" help:"The host: ${hosts} (default: the one that the assets are for)."`
	Arguments string   `placeholder:"TEXT" help:"What a user types after the skill's name."`
	Text      bool     `help:"Print your own parts as the model receives them."`
	formatFlag
}

func (c *promptCommand) Validate() error {
	if c.Text && c.wantsJSON() {
		return errors.New("--text and --format json cannot be used together")
	}
	return nil
}

func (c *promptCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: c.Paths, Hosts: strings.Fields(c.Host)})
	if err != nil {
		return err
	}
	sent, err := project.Prompt(c.Arguments)
	switch {
	case err != nil:
		return err
	case c.wantsJSON():
		out.JSON(sent)
	case c.Text:
		out.PromptText(sent)
		for _, note := range sent.Notes {
			warn("%s", note)
		}
	default:
		out.Prompt(sent)
	}
	return nil
}
