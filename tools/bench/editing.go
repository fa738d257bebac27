package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"od-lsp/core/text"
)

// subject is a file, and a mistake that is typed into it. A place is the end of a pattern's first match.
type subject struct {
	name, language     string
	mistakeAt, mistake string
	// cursorAt is where to complete and hover.
	cursorAt string
}

var (
	manifest = subject{
		name: "plugins/_official/scenarios/od-new-generation/open-design.json", language: "json",
		mistakeAt: `"name": *"[^"]*",`, mistake: ",", cursorAt: `"todo-`,
	}
	tokens = subject{
		name: "design-systems/airbnb/tokens.css", language: "css",
		mistakeAt: `(?m)^\s*--b`, mistake: " ", cursorAt: `(?m)^\s*--[\w-]+:[^;]*var\(--`,
	}
)

// typist makes and mends one mistake in turn, and waits each time for the diagnostics to change.
type typist struct {
	*session
	next, afterNext text.Edit
	shown           string
}

func readFile(path string) *text.File {
	return &text.File{Path: path, Text: string(must(os.ReadFile(path)))}
}

func placeOf(file *text.File, pattern string) int {
	return regexp.MustCompile(pattern).FindStringIndex(file.Text)[1]
}

// open starts a server on the file with the mistake in it, and waits for the first diagnostics.
func (s subject) open(server, root, folder string) *typist {
	clean := readFile(filepath.Join(root, folder, s.name))
	at := placeOf(clean, s.mistakeAt)
	typed := clean.Insert(at, s.mistake)
	deleted := clean.Delete(text.Span{Start: at, End: at + len(s.mistake)})
	broken := &text.File{Path: clean.Path, Text: text.Apply(clean.Text, []text.Edit{typed})}
	t := &typist{session: start(server, root), next: deleted, afterNext: typed}
	t.open(s.language, broken)
	t.shown = t.diagnosticsOtherThan("")
	return t
}

// keystrokes are timed once the server is idle. It leaves the text clean.
func (t *typist) keystrokes(samples int) timings {
	t.settle()
	t.shown = t.diagnosticsOtherThan("")
	return measure(samples-1, func() {
		t.edit(t.next)
		t.shown = t.diagnosticsOtherThan(t.shown)
		t.next, t.afterNext = t.afterNext, t.next
	})
}

type editing struct {
	first, keystroke, completion, hover timings
	peakMiB                             float64
}

func (b *bench) edit(s subject, server string) editing {
	var result editing
	var t *typist
	for range b.starts {
		if t != nil {
			t.stop()
		}
		result.first = append(result.first, timed(func() { t = s.open(server, b.root, "") }))
	}
	defer t.stop()
	result.keystroke = t.keystrokes(b.samples)
	cursor := t.at(placeOf(t.file, s.cursorAt))
	result.completion = measure(b.samples, func() { t.call("textDocument/completion", cursor) })
	result.hover = measure(b.samples, func() { t.call("textDocument/hover", cursor) })
	result.peakMiB = t.peakMiB()
	return result
}

func (b *bench) againstPeers() {
	for _, s := range []subject{manifest, tokens} {
		ours := b.edit(s, b.server)
		peer := b.edit(s, filepath.Join(b.peers, "vscode-"+s.language+"-language-server"))
		file, other := "`"+filepath.Base(s.name)+"`: ", "VS Code's server"
		compare := func(name string, mine, theirs timings, percentile, most float64) {
			b.table.compare(file+name, "ms", mine.percentile(percentile), other, theirs.percentile(percentile), most)
		}
		compare("start to first diagnostics", ours.first, peer.first, 50, 0.1)
		compare("keystroke, median", ours.keystroke, peer.keystroke, 50, 1)
		compare("keystroke, p99", ours.keystroke, peer.keystroke, 99, 1)
		compare("completion, p99", ours.completion, peer.completion, 99, 1)
		compare("hover, p99", ours.hover, peer.hover, 99, 1)
		b.table.compare(file+"peak memory", "MiB", ours.peakMiB, other, peer.peakMiB, 0.8)
	}
}

// typingAName compares a keystroke that changes what other assets see with one that does not.
func (b *bench) typingAName() {
	keystroke := func(mistakeAt, mistake string) float64 {
		s := subject{name: "skills/brainstorming/SKILL.md", language: "markdown"}
		s.mistakeAt, s.mistake = mistakeAt, mistake
		t := s.open(b.server, b.large, "copy0")
		defer t.stop()
		return t.keystrokes(b.samples).median()
	}
	name, description := keystroke(`(?m)^name: *\w`, "X"), keystroke(`(?m)^description: *`, "x: ")
	b.table.compare("Keystroke in `name`, ten copies", "ms", name, "in `description`", description, 3)
}

func write(path, content string) {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, []byte(content), 0o666))
}

func skillCalled(name string) string {
	return "---\nname: " + name + "\ndescription: Lists the tides.\n---\n\nRead the table.\n"
}

// idleEvents measures what a large repository pays for things that change no asset.
func (b *bench) idleEvents() {
	root := filepath.Join(b.scratch, "monorepo")
	source := func(i int) string {
		return fmt.Sprintf("%s/packages/p%d/m%d/c%d/index.js", root, i/100, i/10%10, i%10)
	}
	for i := range 6000 {
		write(source(i), "")
	}
	skill := filepath.Join(root, ".claude/skills/tide/SKILL.md")
	write(skill, skillCalled("tide"))
	s := start(b.server, root)
	defer s.stop()
	s.open("markdown", readFile(skill))
	s.settle()
	cost := func(action func(i int)) float64 {
		const times = 20
		before := s.processorTime()
		for i := range times {
			action(i)
			time.Sleep(50 * time.Millisecond)
		}
		return milliseconds(s.processorTime()-before) / times
	}
	reopen := cost(func(int) {
		s.notify("textDocument/didClose", object{"textDocument": object{"uri": s.uri}})
		s.open("markdown", readFile(skill))
	})
	event := cost(func(i int) {
		created := filepath.Join(filepath.Dir(source(i*100)), "new/index.js")
		write(created, "")
		s.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": fileURI(created), "type": 1}}})
	})
	b.table.bound("Closing and opening a skill among 6,700 folders, processor time", "ms", reopen, 10)
	b.table.bound("A new source folder among them, processor time", "ms", event, 10)
}

func (b *bench) flatSkills() {
	peak := func(count int) float64 {
		root := filepath.Join(b.scratch, fmt.Sprint("flat", count))
		for i := range count {
			write(fmt.Sprintf("%s/.dsh/skills/s%d.md", root, i), skillCalled(fmt.Sprint("s", i)))
		}
		s := start(b.server, root)
		defer s.stop()
		s.open("markdown", readFile(root+"/.dsh/skills/s0.md"))
		s.settle()
		return s.peakMiB()
	}
	b.table.compare("2,000 flat skills, peak memory", "MiB", peak(2000), "500", peak(500), 3)
}
