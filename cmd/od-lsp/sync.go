package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"od-lsp/engine"
	"od-lsp/report"
)

type syncCommand struct {
	Paths    []string `arg:"" optional:"" name:"path" help:"Design systems, or folders of them (default: this folder)."`
	Diff     bool     `help:"Print the changes as a patch, and write nothing. Exit with 1 if there are any."`
	Complete bool     `help:"Also write any of the 14 files of a full package that are missing."`
	Prose    bool     `help:"Also change old values in DESIGN.md, its translations and USAGE.md, without asking."`
	formatFlag
}

func (c *syncCommand) Validate() error {
	if c.Diff && c.wantsJSON() {
		return errors.New("--diff prints a patch, so it takes no --format")
	}
	return nil
}

func (c *syncCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: c.Paths})
	if err != nil {
		return err
	}
	plan, err := project.PlanSync(engine.SyncOptions{Complete: c.Complete, Prose: c.Prose})
	if err != nil {
		return err
	}
	if c.Diff {
		return showSync(plan, out)
	}
	// The question comes first: once the other files are synced, nothing remembers the old values.
	if len(plan.Offers) > 0 && !c.wantsJSON() && acceptsProse(plan.Offers) {
		plan, err = project.PlanSync(engine.SyncOptions{Complete: c.Complete, Prose: true})
		if err != nil {
			return err
		}
	}
	synced := project.Sync(plan)
	if c.wantsJSON() {
		out.JSON(synced)
	} else {
		out.Synced(synced)
	}
	return notSynced(synced.Failed)
}

func showSync(plan engine.SyncPlan, out *report.Printer) error {
	out.Diff(plan.Changes)
	for _, offer := range plan.Offers {
		warn("%s; --prose changes it", report.DescribeOldValue(offer))
	}
	for _, line := range report.DescribeRemaining(plan.OldValues) {
		warn("%s", line)
	}
	if err := notSynced(plan.Left); err != nil {
		return err
	}
	if len(plan.Changes) > 0 {
		return errFindings
	}
	return nil
}

func notSynced(failures []engine.Failure) error {
	for _, failure := range failures {
		warn("did not sync %s: %s", failure.Path, failure.Reason)
	}
	if len(failures) > 0 {
		return errors.New("not everything could be synced")
	}
	return nil
}

// acceptsProse asks a user who is at a terminal.
func acceptsProse(offers []engine.OldValue) bool {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return false
	}
	for _, offer := range offers {
		fmt.Fprintln(os.Stderr, report.DescribeOldValue(offer))
	}
	fmt.Fprint(os.Stderr, "Change these too? [y/N] ")
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is a no
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), "y")
}
