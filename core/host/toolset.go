package host

import (
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/vocab"
)

// Toolset is the tools that a subagent gets.
type Toolset struct {
	// All says that it gets every tool but those in Except. Otherwise it gets Names.
	All           bool
	Names, Except []string
	// Unchecked are names that only the running host can resolve, such as those of an MCP server's tools.
	Unchecked []string
}

func everyTool() *Toolset { return &Toolset{All: true} }

// Has reports whether the subagent gets a tool.
func (t *Toolset) Has(name string) bool {
	return slices.Contains(t.Names, name) || t.All && !slices.Contains(t.Except, name)
}

func (t *Toolset) add(names ...string) {
	t.Names = append(t.Names, names...)
	slices.Sort(t.Names)
	t.Names = slices.Compact(t.Names)
}

func (t *Toolset) remove(name string) {
	if t.All && t.Has(name) {
		t.Except = append(t.Except, name)
	}
	t.Names = slices.DeleteFunc(t.Names, func(each string) bool { return each == name })
}

func (t *Toolset) isEmpty() bool { return !t.All && len(t.Names)+len(t.Unchecked) == 0 }

// String names the tools in a sentence.
func (t *Toolset) String() string {
	switch {
	case t.All && len(t.Except) > 0:
		return "every tool except " + english.List(t.Except, "and")
	case t.All:
		return "every tool"
	case t.isEmpty():
		return "no tools"
	}
	return english.List(slices.Concat(t.Names, t.Unchecked), "and")
}

// sameTools are what the hosts call one tool, for authors who bring a subagent from one host to another.
var sameTools = [][]string{
	{"Read", "read_file", "view"},
	{"Grep", "grep_search", "search", "search_file_content"},
	{"Glob", "list_directory", "LS"},
	{"Edit", "replace", "MultiEdit", "editFiles"},
	{"Write", "write_file", "create"},
	{"Bash", "run_shell_command", "execute", "shell", "runCommands"},
	{"WebFetch", "web_fetch", "fetch", "web"},
	{"WebSearch", "google_web_search"},
	{"Skill", "activate_skill"},
	{"TodoWrite", "write_todos", "todo"},
}

// meantTool finds the one of a host's tools that a name is a slip for, or that another host calls so.
func meantTool(name string, tools []vocab.Value) string {
	known := vocab.Names(tools)
	if i := slices.IndexFunc(known, func(each string) bool { return english.SameWord(each, name) }); i >= 0 {
		return known[i]
	}
	for _, row := range sameTools {
		isInRow := func(each string) bool {
			return slices.ContainsFunc(row, func(other string) bool { return strings.EqualFold(each, other) })
		}
		if i := slices.IndexFunc(known, isInRow); i >= 0 && isInRow(name) {
			return known[i]
		}
	}
	return nearMiss(name, known...)
}

// noteUnknownTool records a name that gives no tool, and what follows from that.
func (r *Reading) noteUnknownTool(key, name, meant, consequence string) *Fault {
	fault := r.note(UnknownTool, key, name, "has no tool called %s, so %s", english.Quote(name), consequence)
	fault.Meant = meant
	return fault
}

// meansEveryTool reports whether a name is a guess at how to ask for all the tools.
func meansEveryTool(name string) bool {
	return strings.EqualFold(name, "all") || strings.EqualFold(name, "inherit")
}

// nearMiss gives the one of some names that a word is a slip for, or nothing.
func nearMiss(word string, names ...string) string {
	near, _ := english.Nearest(word, names)
	return near
}
