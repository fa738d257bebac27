package host

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/js"
	"od-lsp/core/skill"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

const claudeAgentsRoot, claudeCommandsRoot = ".claude/agents", ".claude/commands"

var (
	claudeSubagents = &Loader{
		Fields: vocab.ClaudeSubagent, PluginFields: vocab.ClaudePluginSubagent, Load: loadClaudeSubagent,
		Suffix: ".md", Starter: "tools: Read, Grep, Glob\n",
		BuiltIn: vocab.ClaudeSubagents, Clash: Race, SkipsManualSkills: true,
	}
	claudeCommands = &Loader{Fields: vocab.Command, Load: loadClaudeCommand, Suffix: ".md"}
)

func loadClaudeSubagent(file File, r *Reading) {
	if r.skipsOtherSuffix(file) {
		return
	}
	r.Fields, _ = claudeFrontmatter(file, r)
	r.Description = r.Fields.Get("description").String()
	if file.InPlugin {
		nameClaudePluginSubagent(file, r)
	} else {
		nameClaudeProjectSubagent(file, r)
	}
	r.Tools = claudeToolsOf(r)
	checkClaudeModel(r)
}

func nameClaudeProjectSubagent(file File, r *Reading) {
	switch {
	case r.Fields.Is(tree.Map):
		r.dropMismatches(vocab.ClaudeSubagent, oneOf("name", "description"))
	case strings.HasPrefix(file.text(), fence) && file.Fence == nil && file.YAML.Problem != nil || r.Has(EndsEarly):
		r.dropBadYAML("is not valid YAML")
	default:
		r.dropNoFrontmatter()
	}
	r.Name = r.Fields.Get("name").String()
	r.Description = strings.ReplaceAll(r.Description, `\n`, "\n")
}

func nameClaudePluginSubagent(file File, r *Reading) {
	folders, stem := path.Split(file.stem())
	name := cmp.Or(skill.Stringify(r.Fields.Get("name")), stem)
	r.Name = file.Plugin + ":" + strings.ReplaceAll(folders, "/", ":") + name
	r.Tolerated = append(r.Tolerated, "name")
	if written := r.Fields.Get("description"); written.Is(tree.Number | tree.Bool) {
		r.Description, r.Tolerated = skill.Stringify(written), append(r.Tolerated, "description")
	}
	if r.Description = js.Trim(r.Description); r.Description == "" {
		r.Description = "Agent from " + file.Plugin + " plugin"
		r.warn(MissingField, "description", "tells the model only that it is %s", english.Quote(r.Description))
	}
	r.noteIgnored("in a plugin's subagent. Remove the key, or move the file to a project's "+claudeAgentsRoot,
		vocab.IgnoredInPlugin...)
}

// claudeTool resolves a name as it is written in `tools`. It is empty for one that gives a subagent no tool.
func claudeTool(name string) string {
	name = cmp.Or(vocab.ClaudeToolAliases[name], name)
	tool, _ := vocab.Find(vocab.ClaudeTools, name)
	return tool.Name
}

func claudeToolsOf(r *Reading) *Toolset {
	tools := claudeAllowed(r)
	if memory := r.Fields.Get("memory"); vocab.ClaudeSubagent.At("memory").Accepts(memory) && !tools.All {
		if !tools.Has("Write") && !tools.Has("Edit") {
			r.note(ExtraTools, "memory", "", "also gives Write and Edit to a subagent with a memory, though %s "+
				"lists neither. Remove this key if the subagent must change no file", english.Quote(vocab.ToolsKey))
		}
		tools.add("Write", "Edit")
	}
	for _, word := range ClaudeWords(r.Fields.Get(vocab.DisallowedToolsKey)) {
		name, pattern := word.Rule()
		tool, meant := claudeTool(name), meantClaudeTool(name)
		switch {
		case tool != "" && pattern != "*" && tools.Has(tool):
			const words = "ignores the pattern here, and removes the whole tool %s from the subagent. To refuse only " +
				`some calls, put this rule under "permissions.deny" in settings.json`
			r.note(LostTools, vocab.DisallowedToolsKey, word.Text, words, tool)
		case tool == "" && meant != "":
			r.noteUnknownTool(vocab.DisallowedToolsKey, name, meant, "no tool is removed from the subagent")
		}
		if tool != "" {
			tools.remove(tool)
		}
	}
	if !tools.All && tools.Has("Bash") {
		tools.remove("Grep") // it searches with the shell instead
		tools.remove("Glob")
	}
	return tools
}

// meantClaudeTool is empty for a name that Claude Code knows, or may know in another mode.
func meantClaudeTool(name string) string {
	if claudeTool(name) != "" || slices.Contains(vocab.ClaudeOtherTools, name) {
		return ""
	}
	return meantTool(name, vocab.ClaudeTools)
}

func claudeAllowed(r *Reading) *Toolset {
	written := r.Fields.Get(vocab.ToolsKey)
	words := ClaudeWords(written)
	if written == nil || slices.ContainsFunc(words, func(word Word) bool { return word.Text == "*" }) {
		return everyTool()
	}
	if len(words) == 0 && !written.Is(tree.List) {
		r.Tolerated = append(r.Tolerated, vocab.ToolsKey) // this fault says it better than "wrong type"
		r.note(LostTools, vocab.ToolsKey, "", "finds no names here, so it gives the subagent no tools, and yet tells "+
			"the model that it has them all. List the tools, or remove the key to give it every tool")
	}
	tools := &Toolset{}
	var unknown []string
	mayResolve := false
	for _, word := range words {
		switch name, _ := word.Rule(); {
		case claudeTool(name) != "":
			tools.add(claudeTool(name))
		case strings.HasPrefix(name, "mcp__"):
			tools.Unchecked = append(tools.Unchecked, name)
		case slices.Contains(vocab.ClaudeOtherTools, name):
			mayResolve = true
		default:
			unknown = append(unknown, name)
		}
	}
	isRefused := tools.isEmpty() && !mayResolve
	for _, name := range unknown {
		meant := meantClaudeTool(name)
		if isRefused {
			const consequence = "no name in the list is a tool, and it refuses to start the subagent"
			r.noteUnknownTool(vocab.ToolsKey, name, meant, consequence).Fails = true
		} else if meant != "" && !tools.Has(meant) {
			r.noteUnknownTool(vocab.ToolsKey, name, meant, "the subagent does not get it")
		}
	}
	return tools
}

// checkClaudeModel objects only to a slip for a short name, and to a label, since any id may be a new model's.
func checkClaudeModel(r *Reading) {
	model := js.Trim(r.Fields.Get(vocab.ModelKey).String())
	if _, isKnown := vocab.Find(vocab.ClaudeModels, strings.ToLower(model)); isKnown {
		return
	}
	meant, isSlip := english.Nearest(model, vocab.Names(vocab.ClaudeModels))
	isLabel := strings.Contains(model, " ")
	for _, name := range vocab.Names(vocab.ClaudeModels) {
		if isLabel && strings.Contains(strings.ToLower(model), name) {
			meant = name
		}
	}
	if isSlip || isLabel {
		const words = "does not know the name %s, and sends it to the API as the id of a model"
		r.note(UnknownModel, vocab.ModelKey, model, words, english.Quote(model)).Meant = meant
	}
}

// loadClaudeCommand reads a command as a skill that is named after its path.
func loadClaudeCommand(file File, r *Reading) {
	if r.skipsOtherSuffix(file) {
		return
	}
	fields, body := claudeFrontmatter(file, r)
	r.Fields = fields
	r.Name = strings.ReplaceAll(strings.TrimSuffix(file.stem(), "/SKILL"), "/", ":")
	label := r.Name
	if file.InPlugin {
		r.Name = file.Plugin + ":" + r.Name
		last := strings.LastIndexByte(r.Name, ':') + 1
		label = r.Name[:last] + cmp.Or(skill.Stringify(fields.Get("name")), r.Name[last:])
	}
	readClaudeFields(fields, body, label, r)
	if strings.Contains(file.stem(), " ") && strings.Contains(label, " ") {
		r.warn(BadName, "", "leaves this command out of its menu, because there is a space in its path. "+
			"Rename the file")
	}
	for i, fault := range r.Faults {
		if fault.Cause == MissingField && file.InPlugin {
			r.ModelInvocable = false
			r.Faults[i].Words = "does not tell the model of this command"
		}
	}
	checkClaudeModel(r)
}
