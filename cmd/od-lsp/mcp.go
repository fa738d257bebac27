package main

import (
	"context"
	"os"

	"golang.org/x/term"

	"od-lsp/mcp"
	"od-lsp/workspace"
)

type mcpCommand struct{}

func (mcpCommand) Run() error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		warn("waiting for an agent on standard input; for the command line, see od-lsp --help")
	}
	return mcp.Serve(context.Background(), workspace.SystemEnvironment(), workingFolder(), version)
}
