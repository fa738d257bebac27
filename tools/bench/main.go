// Command bench measures od-lsp beside VS Code's own JSON and CSS servers and Claude Code's validator,
// on an Open Design checkout. docs/performance.md describes the method. It needs Linux.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

const copies = 10

// bench is one run.
type bench struct {
	server, peers, claude string
	// starts is how often a process is started for one figure, and samples how often a request is sent.
	starts, samples int
	// root is the workspace, and large holds several copies of it. Other trees go in scratch.
	root, large, scratch string
	table                table
}

func main() {
	server := flag.String("server", "./od-lsp", "the od-lsp binary")
	peers := flag.String("peers", "", "the folder that holds the peers' executables")
	page := flag.String("page", "", "a Markdown file whose table of figures is to be replaced")
	claude := flag.String("claude", "", "Claude Code's executable")
	quick := flag.Bool("quick", false, "take few samples, only to see that everything runs")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("give one workspace")
	}
	if *quick && *page != "" {
		log.Fatal("the figures of a quick run are too rough for a page")
	}
	b := &bench{
		server:  must(filepath.Abs(*server)),
		peers:   *peers,
		claude:  must(filepath.Abs(*claude)),
		starts:  7,
		samples: 2000,
		root:    must(filepath.Abs(flag.Arg(0))),
		scratch: must(os.MkdirTemp("", "od-lsp-bench")),
	}
	if *quick {
		b.starts, b.samples = 1, 100
	}
	defer func() { check(os.RemoveAll(b.scratch)) }()
	check(os.Setenv("HOME", filepath.Join(b.scratch, "home"))) // so that no one's own skills are read
	b.large = filepath.Join(b.scratch, "large")
	for i := range copies {
		check(os.CopyFS(filepath.Join(b.large, fmt.Sprint("copy", i)), os.DirFS(b.root)))
	}

	fmt.Print(tableHead)
	b.againstPeers()
	b.typingAName()
	b.idleEvents()
	b.flatSkills()
	b.checking()
	b.againstClaudeCode()
	b.table.printMisses()
	if *page != "" {
		b.table.replaceIn(*page)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
