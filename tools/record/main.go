//go:build linux

// Record asks the real coding agents about the recorded cases, and shows where a verdict has changed.
// It does not use od-lsp's own reading of a skill: the tests compare that with the same cases.
//
// Usage: record [flags] [HOST[@VERSION]...]
//
// It needs Linux, for a network namespace. It exits 1 if a verdict has changed, and 2 if a host could not be asked.
package main

import (
	"cmp"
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

var caseFiles = map[string]string{"skill": "agent.jsonl", "subagent": "subagent.jsonl", "command": "command.jsonl"}

func main() {
	tools := flag.String("tools", ".tools/hosts", "the folder to install the hosts in")
	folder := flag.String("cases", "testdata/recorded", "the folder of recorded cases")
	kindList := flag.String("kinds", "skill,subagent,command,"+switchKind, "the kinds to ask about")
	isolated := flag.Bool("isolated", false, "ask at once; set by record itself when it has left the network")
	flag.Parse()

	releases, err := choose(flag.Args())
	exitOn(err)
	*tools, err = filepath.Abs(*tools)
	exitOn(err)
	kinds, cases := strings.Split(*kindList, ","), map[string][]recordedCase{}
	for _, kind := range kinds {
		if kind == switchKind {
			continue
		}
		cases[kind], err = readCases(filepath.Join(*folder, cmp.Or(caseFiles[kind], kind)))
		exitOn(err)
	}
	if *isolated {
		exitOn(confirmIsolation())
		os.Exit(askAll(releases, *tools, kinds, cases))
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

// askAll reports on each host and kind in turn, and returns the exit code.
func askAll(releases []release, tools string, kinds []string, cases map[string][]recordedCase) int {
	code := 0
	for _, each := range releases {
		for _, kind := range kinds {
			if kind == switchKind {
				code = max(code, trySwitches(each, tools))
			} else if asked := casesFor(each.ID, cases[kind]); len(asked) > 0 {
				code = max(code, askOne(each, tools, kind, asked))
			}
		}
	}
	return code
}

func askOne(r release, tools, kind string, cases []recordedCase) (code int) {
	title := r.Name + " " + installedVersion(tools, r.Package)
	verdicts, err := agents[r.ID].askAbout(kind, cases, r.ID, tools)
	if err != nil {
		fmt.Printf("%s could not be asked about %ss: %v\n", title, kind, err)
		return 2
	}
	agreed := 0
	for _, c := range cases {
		changes := compare(c.View[r.ID], verdicts[c.ID])
		if len(changes) == 0 {
			agreed++
		}
		for _, change := range changes {
			fmt.Printf("  %s %s: %s\n", r.ID, c.ID, change)
			code = 1
		}
	}
	fmt.Printf("%s: %d of %d %ss as recorded\n", title, agreed, len(cases), kind)
	return code
}
