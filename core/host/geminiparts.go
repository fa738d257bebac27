package host

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/body"
	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

var (
	geminiSubagents = &Loader{
		Fields: vocab.GeminiSubagent, Load: loadGeminiSubagent, Clash: BothStay,
		Suffix: ".md", Starter: "tools: [read_file, grep_search, glob]\n",
	}
	geminiAgentScan = &Scan{MaxDepth: 1, Files: true, SkipsLinkedFiles: true}
	// geminiServerTool is the name of a tool that an MCP server or a discovery command gives.
	geminiServerTool = regexp.MustCompile(`^(discovered_tool_.*|mcp_\*|` +
		`mcp_[a-zA-Z0-9.:-]+_(\*|[\w.:-]*[a-zA-Z0-9.:-][\w.:-]*))$`)
)

// loadGeminiSubagent mirrors parseAgentMarkdown, which has no second try.
func loadGeminiSubagent(file File, r *Reading) {
	if strings.HasPrefix(path.Base(file.Relative), "_") {
		r.drop(Withheld, "", `its file name starts with "_"`)
	}
	if r.skipsOtherSuffix(file) {
		return
	}
	found, fenced := betweenLines(file.text(), 1, isPaddedFence)
	if !fenced {
		r.dropNoFrontmatter()
		return
	}
	fields, refusal := geminiYAML.parse(file, asJSYAMLSees(file, found.source))
	if refusal != "" {
		r.dropBadYAML(refusal)
		return
	}
	r.Name, r.Description = fields.Get("name").String(), fields.Get("description").String()
	if isRemoteAgent(fields) {
		r.IsUnchecked = true
		return
	}
	r.Fields = fields
	r.dropMismatches(vocab.GeminiSubagent, everyKey)
	r.Tools = geminiToolsOf(r)
	checkGeminiPrompt(file, found.body, r)
	model := fields.Get(vocab.ModelKey).String()
	if _, isClaudes := vocab.Find(vocab.ClaudeModels, strings.ToLower(model)); isClaudes && model != "inherit" {
		const words = "does not know Claude Code's name %s, and sends it to the API as the id of a model"
		r.note(UnknownModel, vocab.ModelKey, model, words, english.Quote(model)).Meant = "inherit"
	}
}

// isRemoteAgent reports whether frontmatter describes one agent on a server, or a list of them.
func isRemoteAgent(fields *tree.Node) bool {
	if fields.Is(tree.List) {
		return slices.ContainsFunc(fields.Items, isRemoteAgent)
	}
	return cmp.Or(fields.Get("agent_card_url"), fields.Get("agent_card_json")) != nil
}

// geminiToolsOf mirrors isValidToolName.
func geminiToolsOf(r *Reading) *Toolset {
	written := r.Fields.Get(vocab.ToolsKey)
	tools := &Toolset{All: written == nil}
	for _, name := range tree.Texts(written.Strings()) {
		_, isOwn := vocab.Find(vocab.GeminiTools, name)
		switch {
		case name == "*":
			tools.All = true
		case isOwn:
			tools.add(strings.Replace(name, "search_file_content", "grep_search", 1))
		case geminiServerTool.MatchString(name):
			tools.Unchecked = append(tools.Unchecked, name)
		default:
			meant := meantTool(name, vocab.GeminiTools)
			r.noteUnknownTool(vocab.ToolsKey, name, meant, "it drops the subagent").Drops = true
		}
	}
	return tools
}

// checkGeminiPrompt mirrors templateString, which fails for a variable that it has no value for.
func checkGeminiPrompt(file File, prompt string, r *Reading) {
	if js.Trim(prompt) == "" {
		r.note(BadPrompt, "", "", "cannot start a subagent with nothing below its frontmatter. "+
			"Write its instructions there").Fails = true
	}
	scope := body.ProjectSubagent
	if file.InPlugin {
		scope = body.PluginSubagent
	}
	for dollar := range text.Occurrences(prompt, "${") {
		mark, isVariable := body.VariableAt(prompt, dollar)
		if isVariable && !geminiBody.Replaces(mark.Text, scope) {
			fault := r.note(BadPrompt, "", "", "reads %s as a variable, even in code, and has no value for it, so "+
				"the subagent fails at every start. Leave out the braces", english.Quote("${"+mark.Text+"}"))
			fault.Span, fault.Fails = mark.Span.Shift(len(file.File.Text)-len(prompt)), true
		}
	}
}
