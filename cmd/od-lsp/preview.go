package main

import (
	"cmp"
	"fmt"

	"od-lsp/core/english"
	"od-lsp/engine"
	"od-lsp/report"
)

type previewCommand struct {
	Path string `arg:"" optional:"" default:"." help:"A design system's folder, or any file of it."`
	Out  string `placeholder:"FILE.html" help:"Write the page there (- is standard output), and open no browser."`
}

func (c *previewCommand) Run(out *report.Printer) error {
	project, err := open(engine.Options{Paths: []string{c.Path}})
	if err != nil {
		return err
	}
	page, err := project.Preview()
	if err != nil {
		return err
	}
	switch c.Out {
	case "-":
		out.WriteString(page.HTML)
	case "":
		file, err := page.Show()
		if err != nil {
			return fmt.Errorf("cannot open %s in a browser: %w", cmp.Or(file, "the page"), err)
		}
		out.WriteString("Opened " + english.Printable(file) + "\n")
	default:
		if err := page.Save(engine.Resolve(workingFolder(), c.Out)); err != nil {
			return fmt.Errorf("cannot write %s: %w", c.Out, err)
		}
		out.WriteString("Wrote " + english.Printable(c.Out) + "\n")
	}
	return nil
}
