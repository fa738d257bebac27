package host

import (
	"cmp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// OpenCode merges files of one name, so neither is lost.
var (
	openCodeSubagents = &Loader{
		Fields: vocab.OpenCodeSubagent, Load: loadOpenCodeSubagent,
		BuiltIn: vocab.OpenCodeAgents, Clash: BothStay,
		Suffix: ".md", Starter: "mode: subagent\npermission:\n  edit: deny\n  bash: deny\n",
	}
	openCodeCommands = &Loader{
		Fields: vocab.OpenCodeCommand, Load: loadOpenCodeCommand,
		Suffix: ".md", Clash: BothStay, Skills: CommandWinsWhenTyped,
	}
)

// readOpenCodeFile reads what agents and commands share. It reports whether there are fields to go on with.
func readOpenCodeFile(file File, table *vocab.Field, r *Reading) bool {
	if r.skipsOtherSuffix(file) {
		return false
	}
	found := openCodeFrontmatter(file)
	r.Fields = found.fields
	switch {
	case found.refusal != "" && found.wasRewritten:
		r.dropBadYAML(found.refusal)
		return false
	case !found.fields.Is(tree.Map):
		// Its parser remembers a text on which it has failed as one with no fields, so a second try succeeds.
		r.warn(FieldsLost, "", "reads none of these fields")
	}
	if _, isAction := vocab.Find(vocab.OpenCodeActions, r.Fields.Get("permission").String()); isAction {
		r.Tolerated = append(r.Tolerated, "permission") // one action for every tool
	}
	if r.Fields.Is(tree.Map) {
		r.dropMismatches(table, func(key string) bool { return key != "name" })
	}
	for i := range r.Faults {
		r.Faults[i].StopsHost = r.Faults[i].Drops
	}
	r.Name = cmp.Or(r.Fields.Get("name").String(), file.stem())
	r.Description, r.NoDescription = r.Fields.Get("description").String(), r.Fields.Get("description") == nil
	if model := r.Fields.Get(vocab.ModelKey).String(); model != "" && !strings.Contains(model, "/") {
		const words = "reads %s as a provider with no model, and fails whenever this file is used. Write " +
			`"provider/id", or remove the key to use the conversation's model`
		r.note(UnknownModel, vocab.ModelKey, model, words, english.Quote(model)).Fails = true
	}
	return true
}

func loadOpenCodeCommand(file File, r *Reading) {
	readOpenCodeFile(file, vocab.OpenCodeCommand, r)
	r.ModelInvocable = false
}

func loadOpenCodeSubagent(file File, r *Reading) {
	if !readOpenCodeFile(file, vocab.OpenCodeSubagent, r) {
		return
	}
	if r.Fields.Get("disable").IsTrue() {
		r.drop(Withheld, "disable", `it says "disable: true"`)
	}
	r.ModelInvocable = r.Fields.Get("mode").String() != "primary"
	r.Tools = openCodeToolsOf(r)
	if r.Tools.All && len(r.Tools.Except) == 0 && r.Fields.Get("permission") == nil {
		r.noteIgnored(`and gives the agent every tool. Refuse tools under "permission", as in "edit: deny"`,
			"allowed-tools", "allowedTools", vocab.DisallowedToolsKey, "disallowed-tools")
	}
}

// openCodeToolsOf applies the switches under `tools`, and then those under `permission`. Of two, the later wins.
func openCodeToolsOf(r *Reading) *Toolset {
	tools := everyTool()
	set := func(key, name string, isOn bool) {
		names := []string{name}
		switch _, isOwn := vocab.Find(vocab.OpenCodeTools, name); {
		case name == "*":
			*tools = Toolset{All: isOn}
			return
		case name == "edit", key == vocab.ToolsKey && (name == "write" || name == "patch"):
			names = []string{"edit", "write"}
		case !isOwn || name == "write":
			if meant := meantOpenCodeTool(name); meant != "" && !isOn && tools.Has(meant) {
				r.noteUnknownTool(key, name, meant, "nothing is switched off")
			}
			return
		}
		for _, each := range names {
			tools.Except = slices.DeleteFunc(tools.Except, func(other string) bool { return other == each })
			if !isOn {
				tools.remove(each)
			} else if !tools.All {
				tools.add(each)
			}
		}
	}
	for _, entry := range r.Fields.Get(vocab.ToolsKey).Live() {
		set(vocab.ToolsKey, entry.Key.Str, entry.Value.IsTrue())
	}
	permission := r.Fields.Get("permission")
	if permission.Is(tree.String) {
		set("permission", "*", permission.Str != "deny")
	}
	for _, entry := range permission.Live() {
		deniesEveryPattern := len(entry.Value.Entries) == 1 && entry.Value.Get("*").String() == "deny"
		isDenied := entry.Value.Str == "deny" || deniesEveryPattern
		set("permission", entry.Key.Str, !isDenied)
	}
	return tools
}

// meantOpenCodeTool is edit for write, which has no permission of its own.
func meantOpenCodeTool(name string) string {
	meant := nearMiss(name, vocab.Names(vocab.OpenCodeTools)...)
	if name == "write" || meant == "write" {
		return "edit"
	}
	return meant
}
