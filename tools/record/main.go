//go:build linux

// Record asks the real coding agents about the recorded cases, and shows where a verdict has changed.
// It does not use od-lsp's own reading of a skill: the tests compare that with the same cases.
//
// Usage: record [flags] [HOST[@VERSION]...]
//
// It needs Linux, for a network namespace. It exits 1 if a verdict has changed, and 2 if a host could not be asked.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"od-lsp/core/host"
)

// release is a version of a host to ask.
type release struct {
	*host.Host
	wanted string
}

func main() {
	tools := flag.String("tools", ".tools/hosts", "the folder to install the hosts in")
	casesFile := flag.String("cases", "testdata/recorded/agent.jsonl", "the recorded cases")
	isolated := flag.Bool("isolated", false, "ask at once; set by record itself when it has left the network")
	flag.Parse()

	releases, err := choose(flag.Args())
	exitOn(err)
	*tools, err = filepath.Abs(*tools)
	exitOn(err)
	cases, err := readCases(*casesFile)
	exitOn(err)
	if *isolated {
		exitOn(confirmIsolation())
		os.Exit(askAll(releases, *tools, cases))
	}

	exitOn(install(releases, *tools))
	err = rerunIsolated()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	exitOn(err)
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "record:", err)
		os.Exit(2)
	}
}

// choose reads arguments such as codex or codex@latest. With none it takes every host, at its pinned version.
func choose(arguments []string) ([]release, error) {
	runnable := host.All.Where(func(h *host.Host) bool { return h.Package != "" })
	if len(arguments) == 0 {
		arguments = runnable.IDs()
	}
	var releases []release
	for _, argument := range arguments {
		id, version, _ := strings.Cut(argument, "@")
		chosen := host.ByID(id)
		if !runnable.Has(chosen) {
			return nil, fmt.Errorf("cannot ask %q; the hosts are %s", id, strings.Join(runnable.IDs(), ", "))
		}
		if version == "" {
			version = chosen.Version
		}
		releases = append(releases, release{chosen, version})
	}
	return releases, nil
}

// askAll reports on each host in turn, and returns the exit code.
func askAll(releases []release, tools string, cases []recordedCase) int {
	code := 0
	for _, each := range releases {
		title := each.Name + " " + installedVersion(tools, each.Package)
		asked := casesFor(each.ID, cases)
		verdicts, err := agents[each.ID].askAbout(asked, each.ID, tools)
		if err != nil {
			fmt.Printf("%s could not be asked: %v\n", title, err)
			code = 2
			continue
		}
		agreed := 0
		for _, c := range asked {
			changes := compare(c.View[each.ID], verdicts[c.folder()])
			if len(changes) == 0 {
				agreed++
			}
			for _, change := range changes {
				fmt.Printf("  %s %s: %s\n", each.ID, c.ID, change)
				code = max(code, 1)
			}
		}
		fmt.Printf("%s: %d of %d cases as recorded\n", title, agreed, len(asked))
	}
	return code
}
