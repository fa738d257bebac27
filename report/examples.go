package report

import (
	"maps"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/diagnostics"
)

// The most that is shown of an example.
const (
	exampleFiles = 3
	exampleLines = 6
	exampleWidth = 150
)

// excerpt is a file of one example, cut down to what sets it apart from the other example.
type excerpt struct {
	title string
	lines []string
}

func (p *Printer) example(label string, excerpts []excerpt) {
	for i, each := range excerpts {
		if i == exampleFiles {
			p.Printf("And %s.\n", english.Count(len(excerpts)-i, "more file"))
			return
		}
		p.Printf("%s: %s\n", label, each.title)
		for _, line := range each.lines[:min(len(each.lines), exampleLines)] {
			p.Printf("%s\n", strings.TrimRight("    "+english.Shorten(line, exampleWidth), " "))
		}
		if len(each.lines) > exampleLines {
			p.WriteString("    …\n")
		}
		label = "And"
	}
}

// differences gives what one example has and the other lacks. If that is nothing, it names the files that it lacks.
func differences(files, other diagnostics.Example) []excerpt {
	var excerpts []excerpt
	for _, name := range slices.Sorted(maps.Keys(files)) {
		content := files[name]
		counterpart, isShared := other[name]
		target, isLink := strings.CutPrefix(content, "-> ")
		switch {
		case isShared && content == counterpart:
		case isLink:
			excerpts = append(excerpts, excerpt{title: name + ", a symbolic link to " + target})
		case !isShared && wasMoved(content, other, files):
			excerpts = append(excerpts, excerpt{title: name})
		default:
			excerpts = append(excerpts, excerpt{name, changedLines(content, counterpart)})
		}
	}
	if len(excerpts) > 0 {
		return excerpts
	}
	lacking := slices.DeleteFunc(slices.Sorted(maps.Keys(other)), func(name string) bool { return files[name] != "" })
	return []excerpt{{title: "without " + english.Some(lacking, exampleFiles)}}
}

// wasMoved reports whether some content lies at a path that only one example has.
func wasMoved(content string, from, to diagnostics.Example) bool {
	for name, each := range from {
		if _, isKept := to[name]; !isKept && each == content {
			return true
		}
	}
	return false
}

// changedLines leaves out the lines at each end that two texts share. If one text only adds lines to the other,
// the line before them stays, to show where.
func changedLines(content, counterpart string) []string {
	lines := strings.Split(strings.TrimSuffix(content, "\n"), "\n")
	others := strings.Split(strings.TrimSuffix(counterpart, "\n"), "\n")
	shorter := min(len(lines), len(others))
	start, end := 0, 0
	for start < shorter && lines[start] == others[start] {
		start++
	}
	for start+end < shorter && lines[len(lines)-1-end] == others[len(others)-1-end] {
		end++
	}
	if start+end == shorter && start > 0 {
		start--
	} else if start+end == shorter {
		end--
	}
	return append(parentKeys(lines[:start], lines[start]), lines[start:len(lines)-end]...)
}

// parentKeys picks, from the lines above a line of YAML, the keys that hold it.
func parentKeys(above []string, line string) []string {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	var parents []string
	for _, candidate := range slices.Backward(above) {
		if strings.HasSuffix(candidate, ":") && indent(candidate) < indent(line) {
			parents, line = slices.Insert(parents, 0, candidate), candidate
		}
	}
	return parents
}
