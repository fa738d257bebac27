// Command od-lsp is a language server and checker for agent skills, plugins and design systems.
// This package holds only flags, wiring and exit codes, with a file for each command.
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"od-lsp/core/english"
	"od-lsp/core/layout"
	"od-lsp/engine"
	"od-lsp/glossary"
	"od-lsp/report"
	"od-lsp/workspace"
)

// The exit codes.
const (
	exitFindings = 1
	exitFailure  = 2
)

// errFindings ends a command that ran and found something that fails it.
var errFindings = errors.New("findings")

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve   serveCommand   `cmd:"" default:"withargs" help:"${serve}"`
	Check   checkCommand   `cmd:"" help:"Report what the hosts will drop, misread or ignore."`
	Inspect inspectCommand `cmd:"" help:"Show how each host reads an asset, or why a skill is not used."`
	Prompt  promptCommand  `cmd:"" help:"Show which of an asset's words reach the model, and what they cost."`
	List    listCommand    `cmd:"" help:"List every asset, and whether its host loads it."`
	Init    initCommand    `cmd:"" help:"Say which hosts the assets here are for, and write a config that names them."`
	New     newCommand     `cmd:"" help:"Start a new asset, such as a skill or a plugin."`
	Rename  renameCommand  `cmd:"" help:"Rename an asset, with its folder, links, settings and references."`
	Disable disableCommand `cmd:"" help:"Switch a skill off in one host's own settings."`
	Enable  enableCommand  `cmd:"" help:"Switch a skill on again in one host's own settings."`
	Verify  verifyCommand  `cmd:"" help:"Ask a running Open Design daemon what it has loaded, and compare."`
	Preview previewCommand `cmd:"" help:"Draw a design system as a page, in a browser or to a file."`
	Sync    syncCommand    `cmd:"" help:"Update a design system's other files from its tokens.css."`
	Rules   rulesCommand   `cmd:"" help:"List the rules."`
	Explain explainCommand `cmd:"" help:"Explain a kind of asset, a rule, a key or any other term."`
	MCP     mcpCommand     `cmd:"" name:"mcp" help:"Give these commands to a coding agent, as an MCP server."`
	Editor  editorCommand  `cmd:"" hidden:"" help:"Answer the questions of the editor integrations."`
}

type formatFlag struct {
	Format string `enum:"text,json" default:"text" help:"The output format: ${enum}."`
}

func (f formatFlag) wantsJSON() bool { return f.Format == "json" }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if slices.Equal(args, []string{"--stdio"}) {
		// An editor is waiting, and to build the parser of every command takes longer than to check its file.
		return exitCode(serveCommand{}.Run())
	}
	paceCollector(commandHeadroom)
	parser := kong.Must(&commandLine{},
		kong.Name("od-lsp"),
		kong.Description("A language server and checker for agent skills, Open Design plugins and design systems."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{
			"version":     "od-lsp " + version,
			"starters":    strings.Join(engine.StarterIDs(), ","),
			"hosts":       engine.HostIDs(),
			"switchHosts": english.List(engine.SwitchHosts(), "or"),
			"families":    english.List(glossary.FamilyNames(), "or"),
			"severities":  english.List(engine.SeverityNames(), "or"),
			"serve":       "Speak the Language Server Protocol on standard input and output. This is the default.",
		},
	)
	command, err := parser.Parse(withTokensAsTerms(args))
	if err != nil {
		warn("%v; see od-lsp --help", err)
		return exitFailure
	}
	out := &report.Printer{Page: layout.Page{Color: wantsColor()}}
	err = command.Run(out)
	if failure := out.Flush(os.Stdout); failure != nil {
		err = failure
	}
	return exitCode(err)
}

// exitCode also shows a failure.
func exitCode(err error) int {
	switch {
	case errors.Is(err, errFindings):
		return exitFindings
	case err != nil:
		warn("%v", err)
		return exitFailure
	}
	return 0
}

func wantsColor() bool {
	return term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

func warn(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "od-lsp:", english.Printable(fmt.Sprintf(format, args...)))
}

func workingFolder() string { return workspace.Key(".") }

// open reads what the options name, for the user and the folder that the command runs in.
func open(options engine.Options) (*engine.Project, error) {
	options.Environment = workspace.SystemEnvironment()
	options.Dir = workingFolder()
	hideProgress := newProgress().show("looking for assets")
	project, err := engine.Open(options)
	hideProgress()
	if err != nil {
		return nil, err
	}
	for _, notice := range project.Notices {
		warn("%s", notice)
	}
	return project, nil
}
