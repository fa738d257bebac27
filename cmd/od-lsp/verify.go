package main

import (
	"context"

	"od-lsp/report"
	"od-lsp/verify"
	"od-lsp/workspace"
)

type verifyCommand struct {
	URL      string `placeholder:"URL" help:"The daemon's address (default: OD_DAEMON_URL, or Open Design's own)."`
	Checkout string `placeholder:"DIR" help:"Where this machine has the checkout that the daemon runs from."`
	formatFlag
}

func (c *verifyCommand) Run(out *report.Printer) error {
	verified, err := verify.Run(context.Background(), verify.Options{
		Environment: workspace.SystemEnvironment(),
		Dir:         workingFolder(),
		URL:         c.URL,
		Checkout:    c.Checkout,
	})
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		out.JSON(verified)
	} else {
		out.Verified(verified)
	}
	if len(verified.Differences) > 0 {
		return errFindings
	}
	return nil
}
