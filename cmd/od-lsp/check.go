package main

import (
	"errors"
	"os"

	"golang.org/x/term"

	"od-lsp/core/english"
	"od-lsp/engine"
	"od-lsp/report"
)

type checkCommand struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Folders or files (default: the working folder)."`

	Format     string   `enum:"text,json,sarif,github" default:"text" help:"The output format: ${enum}."`
	Strict     bool     `help:"Exit with 1 for warnings too."`
	Statistics bool     `help:"Count the findings by rule, instead of listing them."`
	Hosts      []string `name:"host" placeholder:"ID" help:"Check every skill for this host (repeatable): ${hosts}."`
	Submit     bool     `help:"Also apply the checks that Open Design's CI runs on a pull request."`

	Select        []string `placeholder:"RULE" help:"Report and fix only this rule; repeatable."`
	MinSeverity   string   `placeholder:"LEVEL" help:"Report and fix only this severity or higher: ${severities}."`
	StdinFilename string   `placeholder:"PATH" help:"Check standard input as the file at this path, saved or not."`

	Fix         bool `help:"Apply the safe fixes, until nothing changes."`
	Diff        bool `help:"Show the fixes as a diff, and write nothing."`
	UnsafeFixes bool `help:"With --fix or --diff, also take the suggestions, which guess at what was meant."`

	Baseline      string `placeholder:"FILE" xor:"baseline" help:"Hide the findings that this file records."`
	WriteBaseline string `placeholder:"FILE" xor:"baseline" help:"Record the findings in this file, and exit 0."`
	NoBaseline    bool   `xor:"baseline" help:"Also show the findings in the baseline that the config names."`
}

func (c *checkCommand) Validate() error {
	isNarrowed := len(c.Select) > 0 || c.MinSeverity != "" || c.StdinFilename != ""
	switch {
	case c.UnsafeFixes && !c.Fix && !c.Diff:
		return errors.New("--unsafe-fixes needs --fix or --diff")
	case c.Diff && (c.Format != "text" || c.Statistics || c.WriteBaseline != ""):
		return errors.New("--diff prints only the diff, so it takes no --format, --statistics or --write-baseline")
	case c.Statistics && c.Format != "text" && c.Format != "json":
		return errors.New("--statistics needs --format text or json")
	case c.WriteBaseline != "" && isNarrowed:
		return errors.New("--write-baseline records all, so it takes no --select, --min-severity or --stdin-filename")
	case c.StdinFilename != "" && len(c.Paths) > 0:
		return errors.New("--stdin-filename names the one file to check, so it takes no path")
	case c.StdinFilename != "" && c.Fix && !c.Diff:
		return errors.New("--stdin-filename writes nothing, so it takes no --fix; --diff shows the fixes")
	}
	return nil
}

func (c *checkCommand) Run(out *report.Printer) error {
	options, err := c.checkOptions()
	if err != nil {
		return err
	}
	project, err := c.open()
	if err != nil {
		return err
	}
	fixFailure := c.fix(project, options, out)
	shown := newProgress()
	options.Progress = shown.count
	hideProgress := shown.show("checking")
	checked, err := project.Check(options)
	hideProgress()
	if err != nil {
		c.print(out, checked, err) // the broken config's findings
		return err
	}
	for _, notice := range checked.Notices {
		warn("%s", notice)
	}
	if checked.Assets == 0 && (c.Diff || c.Format != "text") {
		warn("%s", engine.NothingFound()) // the summary, which would say so, is not printed
	}
	if c.WriteBaseline != "" {
		return errors.Join(fixFailure, c.writeBaseline(checked))
	}
	if !c.Diff {
		c.print(out, checked, fixFailure)
	}
	if !c.Diff && c.Format == "text" {
		out.Summary(checked)
	}
	if fixFailure == nil && checked.Fails() {
		return errFindings
	}
	return fixFailure
}

func (c *checkCommand) checkOptions() (engine.CheckOptions, error) {
	filter, err := engine.NewFilter(c.Select, c.MinSeverity)
	if err != nil {
		return engine.CheckOptions{}, err
	}
	options := engine.CheckOptions{
		Filter:         filter,
		Strict:         c.Strict,
		NoBaseline:     c.NoBaseline || c.WriteBaseline != "",
		WithChanges:    c.Format == "json" || c.Format == "sarif",
		WithLineHashes: c.Format == "sarif",
		FromRepository: c.Format == "sarif" || c.Format == "github",
	}
	if c.Baseline != "" {
		options.Baseline, err = engine.ReadBaseline(workingFolder(), c.Baseline)
	}
	return options, err
}

func (c *checkCommand) open() (*engine.Project, error) {
	options := engine.Options{Paths: c.Paths, Hosts: c.Hosts, Submit: c.Submit}
	if c.StdinFilename == "" {
		return open(options)
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		warn("reading the text of %s from standard input", c.StdinFilename)
	}
	unsaved, err := engine.ReadUnsaved(c.StdinFilename, os.Stdin)
	if err != nil {
		return nil, err
	}
	options.Unsaved = unsaved
	return open(options)
}

// fix shows or writes the fixes, if either was asked for.
func (c *checkCommand) fix(project *engine.Project, check engine.CheckOptions, out *report.Printer) error {
	options := engine.FixOptions{Filter: check.Filter, Unsafe: c.UnsafeFixes, Check: check}
	if c.Diff {
		changes, err := project.Diff(options)
		out.Diff(changes)
		return err
	}
	if !c.Fix {
		return nil
	}
	hideProgress := newProgress().show("fixing")
	fixed, err := project.Fix(options)
	hideProgress()
	if err != nil {
		return err
	}
	for _, failure := range fixed.Failed {
		warn("left %s as it is: %s", failure.Path, failure.Reason)
	}
	warn("fixed %s", english.Count(len(fixed.Changed), "file"))
	if fixed.NewFailures != "" {
		warn("%s", fixed.NewFailures)
	}
	return fixed.Err()
}

func (c *checkCommand) print(out *report.Printer, checked engine.Checked, failure error) {
	switch {
	case c.Format == "json":
		out.FindingsJSON(checked, c.Statistics)
	case c.Format == "sarif":
		out.SARIF(checked, version, failure)
	case c.Format == "github":
		out.GitHub(checked)
	case c.Statistics:
		out.Statistics(checked)
	default:
		out.Findings(checked.Findings)
	}
}

func (c *checkCommand) writeBaseline(checked engine.Checked) error {
	if err := engine.WriteBaseline(workingFolder(), c.WriteBaseline, checked.Findings); err != nil {
		return err
	}
	warn("recorded %s in %s", english.Count(len(checked.Findings), "finding"), c.WriteBaseline)
	return nil
}
