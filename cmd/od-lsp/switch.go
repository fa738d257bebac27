package main

import (
	"errors"

	"od-lsp/engine"
	"od-lsp/report"
)

// switchFlags are those of disable and enable.
type switchFlags struct {
	Name string `arg:"" help:"The skill's name, as \"od-lsp list --host ID\" shows it."`
	Host string `required:"" placeholder:"ID" help:"The host whose settings change: ${switchHosts}."`
	User bool   `help:"Change your settings for every project, even if the host has personal settings for this one."`
	diffFlag
}

// diffFlag is for a command that writes, and can print a patch instead.
type diffFlag struct {
	Diff bool `help:"Print the change as a patch, and write nothing."`
	formatFlag
}

func (f diffFlag) Validate() error {
	if f.Diff && f.wantsJSON() {
		return errors.New("--diff prints a patch, so it takes no --format")
	}
	return nil
}

type disableCommand struct{ switchFlags }

func (c *disableCommand) Run(out *report.Printer) error { return c.run(out, false) }

type enableCommand struct{ switchFlags }

func (c *enableCommand) Run(out *report.Printer) error { return c.run(out, true) }

func (f switchFlags) run(out *report.Printer, enabled bool) error {
	project, err := open(engine.Options{Hosts: []string{f.Host}, AsHostsScan: true})
	if err != nil {
		return err
	}
	options := engine.SwitchOptions{Name: f.Name, Enabled: enabled, ForUser: f.User, DryRun: f.Diff}
	switched, err := project.Switch(options)
	switch {
	case err != nil:
		return err
	case f.wantsJSON():
		out.JSON(switched)
	case f.Diff && len(switched.Changes) > 0:
		out.Diff(switched.Changes)
	case f.Diff:
		warn("%s", switched.Summary)
	default:
		out.Sentences(switched.Summary)
		out.Sentences(switched.Notes...)
	}
	return nil
}
