package main

import (
	"os"
	"runtime/debug"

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
	// The server lives long beside an editor, so it trades a little speed for memory.
	debug.SetGCPercent(25)
	orderly := lsp.Serve(os.Stdin, os.Stdout, workspace.SystemEnvironment(), version)
	if !orderly {
		return errFindings // the protocol asks for 1 after an exit with no shutdown
	}
	return nil
}
