// Command od-lsp is a language server and checker for agent skills, Open Design
// plugins and design systems. This package holds only flags, wiring and exit codes.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"od-lsp/core/english"
	"od-lsp/diagnostics/rules"
	"od-lsp/lsp"
	"od-lsp/report"
	"od-lsp/workspace"
)

// version is set when a release is built.
var version = "dev"

// The exit codes.
const (
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a check that ran and found something that fails it.
var errFindings = errors.New("findings")

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve   serveCommand   `cmd:"" default:"withargs" help:"Speak the Language Server Protocol on standard input and output. This is the default."`
	Check   checkCommand   `cmd:"" help:"Report what the hosts will drop, misread or ignore."`
	Inspect inspectCommand `cmd:"" help:"Show what each host makes of a skill, plugin or design system."`
	List    listCommand    `cmd:"" help:"List every asset with its host, root, rank and state."`
	New     newCommand     `cmd:"" help:"Start a skill, plugin or design system."`
	Rules   rulesCommand   `cmd:"" help:"List the rules."`
	Explain explainCommand `cmd:"" help:"Explain a rule, with examples."`
}

type serveCommand struct {
	Stdio bool `help:"Accepted for editors that pass it."`
}

func (serveCommand) Run() error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		warn("waiting for an editor on standard input; for the command line, see od-lsp --help")
	}
	// The server lives long beside an editor, so it trades a little speed for memory.
	debug.SetGCPercent(25)
	if !lsp.Serve(os.Stdin, os.Stdout, workspace.SystemEnvironment(), version) {
		return errFindings // the protocol asks for 1 after an exit with no shutdown
	}
	return nil
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	parser := kong.Must(&commandLine{}, kong.Name("od-lsp"), kong.Vars{"version": "od-lsp " + version, "hosts": hostIDs()},
		kong.Description("A language server and checker for agent skills, Open Design plugins and design systems."), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if err != nil {
		warn("%v; see od-lsp --help", err)
		return exitFailure
	}
	out := &report.Printer{From: workspace.Key("."), Color: term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
	err = command.Run(out)
	if failure := out.Flush(os.Stdout); failure != nil {
		err = failure
	}
	switch {
	case errors.Is(err, errFindings):
		return exitFindings
	case err != nil:
		warn("%v", err)
		return exitFailure
	}
	return 0
}

func warn(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "od-lsp:", english.Printable(fmt.Sprintf(format, args...)))
}

// load scans the given paths, or the working directory.
func load(paths []string) (*workspace.Workspace, error) {
	// A command ends at once, so collecting garbage early would only cost time. The soft limit keeps it under 1 GB.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(850 << 20)
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var targets []string
	for _, name := range paths {
		info, err := os.Stat(name)
		if err == nil && info.IsDir() {
			_, err = os.ReadDir(name)
		}
		if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
			return nil, fmt.Errorf("cannot read %s: %w", name, failure.Err)
		}
		targets = append(targets, workspace.Key(name))
	}
	w := workspace.New(workspace.SystemEnvironment(), rules.Summaries())
	w.SetTargets(targets)
	for _, notice := range w.Scan() {
		warn("%s", notice)
	}
	return w, nil
}
