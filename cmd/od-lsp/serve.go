package main

import (
	"os"

	"golang.org/x/term"

	"od-lsp/lsp"
	"od-lsp/workspace"
)

type serveCommand struct {
	Stdio bool `help:"Accepted for editors that pass it."`
}

func (serveCommand) Run() error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		warn("waiting for an editor on standard input; for the command line, see od-lsp --help")
	}
	paceCollector(serverHeadroom)
	orderly := lsp.Serve(os.Stdin, os.Stdout, workspace.SystemEnvironment(), version)
	if !orderly {
		return errFindings // the protocol asks for 1 after an exit with no shutdown
	}
	return nil
}
