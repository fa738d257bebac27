package main

import (
	"slices"

	"od-lsp/core/vocab"
	"od-lsp/glossary"
	"od-lsp/report"
)

type explainCommand struct {
	Term string `arg:"" help:"A word to explain, or a whole family to list: ${families}."`
	formatFlag
}

func (c *explainCommand) Run(out *report.Printer) error {
	description, err := glossary.Describe(c.Term)
	if err != nil {
		return err
	}
	if c.wantsJSON() {
		out.JSON(description)
	} else {
		out.Description(description)
	}
	return nil
}

// withTokensAsTerms respells the token in `explain --accent`, which would otherwise be taken for a flag.
func withTokensAsTerms(args []string) []string {
	if len(args) == 0 || args[0] != "explain" {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if vocab.FindToken(arg) != nil {
			args[i] = "token:" + arg
		}
	}
	return args
}
