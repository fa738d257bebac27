// Command bench measures od-lsp beside VS Code's own JSON and CSS servers, on an
// Open Design checkout. docs/performance.md describes the method. It needs Linux.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"od-lsp/core/text"
	"od-lsp/workspace"
)

const (
	starts  = 7
	samples = 500
	copies  = 10
)

// probe is a file, the mistake that is typed into it, and where to complete and hover.
// A place is the end of a pattern's first match.
type probe struct{ name, peer, language, mistakeAt, mistake, cursorAt string }

var probes = []probe{
	{"plugins/_official/scenarios/od-new-generation/open-design.json", "vscode-json-language-server", "json", `"name": *"[^"]*",`, ",", `"todo-`},
	{"design-systems/airbnb/tokens.css", "vscode-css-language-server", "css", `(?m)^\s*--b`, " ", `(?m)^\s*--[\w-]+:[^;]*var\(--`},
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

// timings are in milliseconds.
type timings []float64

func measure(times int, action func()) timings {
	var all timings
	for range times {
		began := time.Now()
		action()
		all = append(all, time.Since(began).Seconds()*1000)
	}
	return all
}

// percentile is by nearest rank.
func (t timings) percentile(p float64) float64 {
	return slices.Sorted(slices.Values(t))[int(math.Ceil(float64(len(t))*p/100))-1]
}

type result struct {
	first, edit, completion, hover timings
	peakMiB                        float64
}

func (p probe) run(server, root, folder string) (r result) {
	path := filepath.Join(root, folder, p.name)
	clean := &text.File{Path: path, Text: string(must(os.ReadFile(path)))}
	place := func(pattern string) int { return regexp.MustCompile(pattern).FindStringIndex(clean.Text)[1] }
	typed := clean.Insert(place(p.mistakeAt), p.mistake)
	deleted := clean.Delete(text.Span{Start: typed.Span.Start, End: typed.Span.Start + len(p.mistake)})

	var s *session
	var last string
	for range starts {
		if s != nil {
			s.stop()
		}
		r.first = append(r.first, measure(1, func() {
			s = start(server, root, p.language, &text.File{Path: path, Text: text.Apply(clean.Text, []text.Edit{typed})})
			last = s.diagnosticsOtherThan("")
		})...)
	}
	defer s.stop()
	s.settle()
	last = s.diagnosticsOtherThan("")
	r.edit = measure(samples-1, func() { // an odd number leaves the text clean
		s.edit(deleted)
		last = s.diagnosticsOtherThan(last)
		typed, deleted = deleted, typed
	})
	cursor := s.at(place(p.cursorAt))
	r.completion = measure(samples, func() { s.call("textDocument/completion", cursor) })
	r.hover = measure(samples, func() { s.call("textDocument/hover", cursor) })
	r.peakMiB = s.peakMiB()
	return r
}

// floor times one thread that only walks a workspace and reads the files that od-lsp checks.
func floor(root string) float64 {
	w := workspace.New(workspace.Environment{Getenv: func(string) string { return "" }}, nil)
	w.SetTargets([]string{root})
	w.Scan()
	checked := map[string]bool{}
	for _, asset := range w.Snapshot().Assets() {
		for _, file := range asset.Files {
			checked[file.Path] = true
		}
	}
	return measure(starts, func() {
		check(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if checked[path] {
				must(os.ReadFile(path))
			} else if err == nil && (entry.Name() == ".git" || entry.Name() == "node_modules") {
				return fs.SkipDir
			}
			return err
		}))
	}).percentile(50)
}

func timeCheck(server, root string) float64 {
	return measure(starts, func() {
		command := exec.Command(server, "check", "--format", "json", root)
		if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
			check(err)
		}
	}).percentile(50)
}

func row(name string, ours, other, target float64) {
	verdict := "met"
	if ours > other*target {
		verdict = "**missed**"
	}
	fmt.Printf("| %s | %.2f | %.2f | %.2f | %g | %s |\n", name, ours, other, ours/other, target, verdict)
}

func main() {
	server := flag.String("server", "./od-lsp", "the od-lsp binary")
	peers := flag.String("peers", "", "the folder that holds the peers' executables")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("give one workspace")
	}
	root := must(filepath.Abs(flag.Arg(0)))
	large := must(os.MkdirTemp("", "od-lsp-bench"))
	defer func() { check(os.RemoveAll(large)) }()
	for i := range copies {
		check(os.CopyFS(filepath.Join(large, fmt.Sprint("copy", i)), os.DirFS(root)))
	}

	fmt.Println("| Measure | od-lsp | Compared with | Ratio | At most | Target |\n|---|---|---|---|---|---|")
	for _, p := range probes {
		ours, peer, scaled := p.run(*server, root, ""), p.run(filepath.Join(*peers, p.peer), root, ""), p.run(*server, large, "copy0")
		row(p.language+": start to first diagnostics, ms", ours.first.percentile(50), peer.first.percentile(50), 0.1)
		row(p.language+": keystroke, median ms", ours.edit.percentile(50), peer.edit.percentile(50), 1.5)
		row(p.language+": keystroke, p99 ms", ours.edit.percentile(99), peer.edit.percentile(99), 1)
		row(p.language+": completion, p99 ms", ours.completion.percentile(99), peer.completion.percentile(99), 1)
		row(p.language+": hover, p99 ms", ours.hover.percentile(99), peer.hover.percentile(99), 1)
		row(p.language+": peak memory, MiB", ours.peakMiB, peer.peakMiB, 1.25)
		row(p.language+": keystroke in ten copies against one, median ms", scaled.edit.percentile(50), ours.edit.percentile(50), 2)
	}
	once := timeCheck(*server, root)
	row("`check` against the floor, ms", once, floor(root), 3)
	row("`check` on ten copies against one, ms", timeCheck(*server, large), once, 12)
}
