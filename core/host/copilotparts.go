package host

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/js"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var (
	copilotSubagents = &Loader{
		Fields: vocab.CopilotSubagent, Load: loadCopilotSubagent,
		Suffix: ".agent.md", Starter: "tools: [read, search]\n",
	}
	copilotCommands  = &Loader{Fields: vocab.Command, Load: loadCopilotCommand, Suffix: ".md"}
	copilotAgentScan = &Scan{MaxDepth: AnyDepth, Files: true, SkipsDotFolders: true}
)

// loadCopilotCommand reads a command as a skill that needs no frontmatter.
func loadCopilotCommand(file File, r *Reading) {
	file.Folder = path.Base(file.stem())
	file.IsCommand = !strings.HasPrefix(js.TrimStart(file.text()), fence)
	loadCopilot(file, r)
}

func loadCopilotSubagent(file File, r *Reading) {
	found, fenced := betweenLines(file.text(), 0, isPaddedFence)
	if !fenced {
		r.dropNoFrontmatter()
		return
	}
	fields, refusal := copilotYAML.parse(file, withoutLastBreak(file, found.source))
	if refusal != "" {
		r.dropBadYAML(refusal)
		return
	}
	r.Fields = fields
	r.dropMismatches(vocab.CopilotSubagent, everyKey)
	for _, event := range fields.Get("hooks").Live() {
		if !event.Value.Is(tree.List) {
			r.drop(WrongType, "hooks", "an event under its hooks does not hold a list")
		}
	}
	r.Name = cmp.Or(fields.Get("name").String(), strings.TrimSuffix(path.Base(file.stem()), ".agent"))
	if file.InPlugin {
		r.Name = file.Plugin + ":" + r.Name
	}
	r.Description = fields.Get("description").String()
	isFalse := func(key string) bool { return fields.Get(key) != nil && !fields.Get(key).IsTrue() }
	r.ModelInvocable = !fields.Get(vocab.DisableModelKey).IsTrue() && !isFalse("infer")
	r.UserInvocable = !isFalse(vocab.UserInvocableKey)
	r.Tools = copilotToolsOf(r)
	if r.Tools.All {
		r.noteIgnored(`and gives the subagent every tool. List the tools that it may use under "tools"`,
			vocab.DisallowedToolsKey, "disallowed-tools")
	}
}

// copilotToolNames says which of Copilot CLI's tools each name gives. Letter case does not matter.
var copilotToolNames = []struct{ names, tools string }{
	{"read view notebookread read/readfile", "view"},
	{"edit write multiedit notebookedit", "create edit"},
	{"editfiles edit/editfiles", "edit"},
	{"create", "create"},
	{"search codebase search/codebase", "glob grep"},
	{"grep", "grep"},
	{"glob", "glob"},
	{"execute shell bash runcommands execute/runinterminal", "bash list_bash read_bash stop_bash"},
	{"agent task", "list_agents read_agent task write_agent"},
	{"todo todowrite", "update_todo"},
}

func copilotTools(name string) []string {
	for _, row := range copilotToolNames {
		if slices.Contains(strings.Fields(row.names), strings.ToLower(name)) {
			return strings.Fields(row.tools)
		}
	}
	return nil
}

// copilotToolsOf leaves a name that it does not know unchecked, since VS Code reads the same files, and since an MCP
// server may have any name.
func copilotToolsOf(r *Reading) *Toolset {
	written := r.Fields.Get(vocab.ToolsKey)
	separators := ""
	if written.Is(tree.String) {
		separators = ","
	}
	words := splitWords(written, separators)
	if written == nil || slices.ContainsFunc(words, func(word Word) bool { return word.Text == "*" }) {
		return everyTool()
	}
	tools := &Toolset{}
	var wrong []Word
	for _, word := range words {
		switch given := copilotTools(word.Text); {
		case given != nil:
			tools.add(given...)
		case meantCopilotTool(word) != "" || meansEveryTool(word.Text):
			wrong = append(wrong, word)
		default:
			tools.Unchecked = append(tools.Unchecked, word.Text)
		}
	}
	consequence := "the subagent does not get it"
	if tools.isEmpty() {
		consequence = "the subagent starts with no tools"
	}
	for _, word := range wrong {
		switch {
		case strings.Contains(word.Text, "("):
			// No fix is offered, since the bare name permits more than the author meant to.
			r.note(UnknownTool, vocab.ToolsKey, word.Text, "takes no pattern after the name of a tool, so %s. "+
				"Name the whole tool if the subagent may use all of it", consequence)
		case strings.ContainsAny(word.Text, ", "):
			r.note(UnknownTool, vocab.ToolsKey, word.Text, "reads this as the name of one tool, so %s. Write a list "+
				"with one name in each item", consequence)
		default:
			r.noteUnknownTool(vocab.ToolsKey, word.Text, meantCopilotTool(word), consequence)
		}
	}
	return tools
}

// meantCopilotTool finds the name in a slip, in a rule such as Bash(git diff:*), or at the start of several names.
func meantCopilotTool(word Word) string {
	first := word.Text[:strings.IndexAny(word.Text+",", ", (")]
	if copilotTools(first) != nil {
		return first
	}
	return nearMiss(word.Text, "Read", "Edit", "Write", "Grep", "Bash", "search", "execute")
}
