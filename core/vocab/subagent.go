package vocab

import (
	"slices"
	"strings"

	"od-lsp/core/tree"
)

// The keys of a subagent or a command that rules and hosts look up.
const (
	ToolsKey           = "tools"
	DisallowedToolsKey = "disallowedTools"
	SkillsKey          = "skills"
	AgentKey           = "agent"
	ModelKey           = "model"
)

// ClaudeModels are the short names that Claude Code resolves to a model.
var ClaudeModels = []Value{
	{"inherit", "The model of the conversation."},
	{"haiku", "The current Haiku model."},
	{"sonnet", "The current Sonnet model."},
	{"opus", "The current Opus model."},
	{"fable", "The current Fable model."},
}

// The subagents that come with a host.
var (
	ClaudeSubagents = []Value{
		{"general-purpose", "Has every tool."},
		{"Explore", "Searches and reads, and changes nothing."},
		{"Plan", "Designs a change, and changes nothing."},
	}
	OpenCodeAgents = []Value{
		{"build", "The default agent, which has every tool."},
		{"plan", "Designs a change, and changes nothing."},
		{"general", "A subagent for tasks of several steps."},
		{"explore", "A subagent that searches and reads."},
	}
)

// toolLimitKeys are what authors write, after a skill's example, where a subagent has `tools`.
var toolLimitKeys = []string{"allowed-tools", "allowedTools", "allowed_tools"}

func subagentName(isRequired bool, form *Form, absent string) *Field {
	return &Field{
		Key: "name", Type: tree.String, Required: isRequired, Form: form, Ref: SubagentRef, Declares: true,
		Doc: "The name by which the model, a skill or a user starts the subagent.", Default: absent,
	}
}

func subagentDescription(isRequired bool, form *Form) *Field {
	return &Field{
		Key: "description", Type: tree.String, Required: isRequired, Form: form,
		Doc: "What the subagent is for. The model decides by this text when to hand work to it.",
	}
}

// joined is a list that may also be written as text with commas.
func joined(key, doc string, each *Field) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.String | tree.List, Joined: true, Each: each}
}

func toolName(tools []Value) *Field { return &Field{Type: tree.String, Values: tools, Open: true} }

// limitingTools marks the key without which a subagent has every tool.
func limitingTools(f *Field) *Field {
	f.Grants, f.Mistaken, f.Default = true, toolLimitKeys, "every tool"
	return f
}

func number(key, doc string, form *Form) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.Number, Form: form}
}

var claudeSubagentName = &Form{
	Describe: `text with no ":" that does not start with "-"`,
	Accepts: func(n *tree.Node) bool {
		return n.Str != "" && !strings.Contains(n.Str, ":") && !strings.HasPrefix(n.Str, "-")
	},
	Repair: KebabName.Repair,
}

// ClaudeSubagent describes the frontmatter of a subagent in a project's or a user's .claude/agents.
var ClaudeSubagent = claudeSubagent(subagentName(true, claudeSubagentName, ""), subagentDescription(true, nonEmpty))

// ClaudePluginSubagent is the same in a plugin, where any name will do, or none.
var ClaudePluginSubagent = func() *Field {
	table := claudeSubagent(subagentName(false, nil, "the file's name"), subagentDescription(true, nonBlank))
	for i, field := range table.Fields {
		if slices.Contains(IgnoredInPlugin, field.Key) {
			table.Fields[i] = unread(field.Key, field.Doc)
		}
	}
	return table
}()

// IgnoredInPlugin are the keys that Claude Code takes from a project's subagent, and not from a plugin's.
var IgnoredInPlugin = []string{"permissionMode", "hooks"}

func claudeSubagent(name, description *Field) *Field {
	disallowed := joined(DisallowedToolsKey, "Tools that the subagent does not get. A pattern in parentheses is "+
		"ignored, so the whole tool is removed.", toolName(ClaudeTools))
	disallowed.Grants = true
	return document(ClaudeKeys, object("", "", name, description,
		limitingTools(joined(ToolsKey, "The only tools that the subagent gets. Letter case matters.", toolName(ClaudeTools))),
		disallowed,
		&Field{Key: ModelKey, Type: tree.String, Values: ClaudeModels, Open: true, Default: "the model of the conversation",
			Doc: "The model to use: a short name, or a full id, which Claude Code does not check."},
		joined(SkillsKey, "Skills whose whole text is put into the subagent's prompt.", naming(AgentSkillRef, str("", ""))),
		&Field{Key: "permissionMode", Type: tree.String, Grants: true, Default: "the mode of the conversation",
			Doc: "How the subagent asks for permission. It is ignored in a plugin.",
			Values: []Value{
				{"default", "Ask as usual."},
				{"acceptEdits", "Change files without asking."},
				{"auto", "Let Claude Code decide when to ask."},
				{"dontAsk", "Refuse anything that would need the user's permission."},
				{"plan", "Change nothing."},
				{"bypassPermissions", "Never ask."},
			}},
		&Field{Key: "memory", Type: tree.String, Grants: true, Default: "no memory",
			Doc: "Where the subagent keeps notes between sessions. This also gives it `Write` and `Edit`.",
			Values: []Value{
				{"user", "For this user, in every project."},
				{"project", "In the project, for everyone."},
				{"local", "In the project, for this user."},
			}},
		number("maxTurns", "The most turns that the subagent may take.", positiveWhole),
		Skill.At("effort"),
		&Field{Key: "isolation", Type: tree.String, Doc: "Where the subagent works.", Default: "the working folder",
			Values: []Value{{"worktree", "In a Git worktree of its own."}, {"remote", "On a remote machine."}}},
		&Field{Key: "color", Type: tree.String, Open: true, Doc: "The colour in which the subagent is shown.",
			Values: words("A colour.", "red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan")},
		HooksKey(AgentHooks, "Hooks that run while the subagent does. They are ignored in a plugin."),
	))
}

// CopilotSubagent describes the frontmatter of an agent in .github/agents.
var CopilotSubagent = document(CopilotKeys, object("", "",
	subagentName(false, nil, "the file's name, without `.agent.md`"),
	subagentDescription(true, nil),
	limitingTools(joined(ToolsKey, "The only tools that the subagent gets. Letter case does not matter, and the names "+
		"of Claude Code and VS Code work too.", toolName(CopilotTools))),
	&Field{Key: ModelKey, Type: tree.String | tree.List, Doc: "The model to use. If this is a list, the first model is used.",
		Default: "the model of the conversation"},
	strs(SkillsKey, "Skills whose whole text is put into the subagent's prompt.", AgentSkillRef),
	&Field{Key: UserInvocableKey, Type: tree.Bool, Doc: "Whether a user can choose the subagent.", Default: "true"},
	&Field{Key: DisableModelKey, Type: tree.Bool, Doc: "Hide the subagent from the model.", Default: "false"},
	&Field{Key: "infer", Type: tree.Bool, Doc: "Whether the model may start the subagent.", Default: "true"},
	&Field{Key: "mcp-servers", Type: tree.Map, Grants: true, Doc: "MCP servers that only this subagent uses, by name.",
		Each: object("", "", required(strs(ToolsKey, "The server's tools that may be used, or `[\"*\"]` for all.", NoRef)))},
	unread("target", "The editor for which the agent is meant."),
	unread("handoffs", "The agents that VS Code offers next."),
	unread("argument-hint", "The hint that VS Code shows in its chat box."),
))

var geminiName = &Form{`lower-case letters, digits, "_" and "-"`, matching(`^[a-z0-9_-]+$`), KebabName.Repair}

// GeminiSubagent describes the frontmatter of a local agent in .gemini/agents. It may have no other key.
var GeminiSubagent = document(GeminiKeys, &Field{Type: tree.Map, Closed: true, Fields: []*Field{
	subagentName(true, geminiName, ""),
	subagentDescription(true, nonEmpty),
	limitingTools(list(ToolsKey, "The only tools that the subagent gets: Gemini CLI's own, `mcp_SERVER_TOOL`, or `\"*\"`.",
		toolName(GeminiTools))),
	{Key: ModelKey, Type: tree.String, Open: true, Values: ClaudeModels[:1], Doc: "The id of the model to use.",
		Default: "the model of the conversation"},
	number("temperature", "How much the model's answers vary.", nil),
	number("max_turns", "The most turns that the subagent may take.", positiveWhole),
	number("timeout_mins", "The most minutes that the subagent may take.", positiveWhole),
	str("display_name", "The name that a user is shown."),
	{Key: "kind", Type: tree.String, Default: "local", Doc: "Where the subagent runs.",
		Values: []Value{{"local", "In Gemini CLI."}, {"remote", "On a server. Such an agent has other keys, which are not checked."}}},
	{Key: "mcp_servers", Type: tree.Map, Grants: true, Doc: "MCP servers that only this subagent uses, by name."},
}})

// OpenCodeActions are what a permission can be.
var OpenCodeActions = []Value{{"allow", "Run without asking."}, {"ask", "Ask each time."}, {"deny", "Never run."}}

var (
	openCodeColors = words("A colour of the theme.", "primary", "secondary", "accent", "success", "warning", "error", "info")
	isHexColor     = matching(`^#[0-9a-fA-F]{6}$`)
	openCodeColor  = &Form{
		Describe: `"#RRGGBB" in quotes, or one of ` + strings.Join(Names(openCodeColors), ", "),
		Accepts:  func(n *tree.Node) bool { return isHexColor(n) || slices.Contains(Names(openCodeColors), n.Str) },
	}
	openCodeModel = &Field{Key: ModelKey, Type: tree.String, Doc: "The model to use, as `provider/id`.",
		Default: "the model of the conversation"}
)

func openCodeSwitches() *Field {
	tools := object(ToolsKey, "Switches single tools off, by their lower-case names. The others stay on.")
	for _, tool := range OpenCodeTools {
		tools.Fields = append(tools.Fields, flag(tool.Name, tool.Doc))
	}
	tools.Each, tools.Grants, tools.Default = flag("", ""), true, "every tool"
	return tools
}

func openCodePermissions() *Field {
	action := func(key, doc string) *Field {
		byPattern := &Field{Type: tree.String, Values: OpenCodeActions}
		return &Field{Key: key, Doc: doc, Type: tree.String | tree.Map, Values: OpenCodeActions, Each: byPattern}
	}
	permission := object("permission", "Whether each tool runs without asking, asks first, or is refused. A tool's "+
		"value may also be a map from patterns to actions.")
	for _, tool := range OpenCodeTools {
		if tool.Name != "write" {
			permission.Fields = append(permission.Fields, action(tool.Name, tool.Doc))
		}
	}
	permission.Each, permission.Grants = action("", ""), true
	return permission
}

// OpenCodeSubagent describes the frontmatter of an agent in .opencode/agents.
var OpenCodeSubagent = document(OpenCodeKeys, object("", "",
	subagentName(false, nil, "the file's path below the folder of agents"),
	subagentDescription(false, nil),
	&Field{Key: "mode", Type: tree.String, Doc: "Who starts the agent.", Default: "all",
		Values: []Value{{"subagent", "The model, or a user with `@name`."}, {"primary", "A user, as the main agent."}, {"all", "Both."}}},
	openCodeModel,
	openCodePermissions(),
	openCodeSwitches(),
	number("temperature", "How much the model's answers vary.", nil),
	number("top_p", "The share of likely words from which the model chooses.", nil),
	number("steps", "The most steps that the agent may take.", positiveWhole),
	&Field{Key: "color", Type: tree.String, Form: openCodeColor, Values: openCodeColors, Open: true,
		Doc: "The colour in which the agent is shown."},
	&Field{Key: "hidden", Type: tree.Bool, Doc: "Leave the subagent out of the `@` menu.", Default: "false"},
	&Field{Key: "disable", Type: tree.Bool, Doc: "Switch the agent off.", Default: "false"},
))

// OpenCodeCommand describes the frontmatter of a command in .opencode/commands.
var OpenCodeCommand = document(OpenCodeKeys, object("", "",
	str("description", "What the command does, for the menu."),
	naming(SubagentRef, str(AgentKey, "The agent that runs the command.")),
	openCodeModel,
	&Field{Key: "subtask", Type: tree.Bool, Doc: "Run the command in a subagent, apart from the conversation.", Default: "false"},
	&Field{Key: "name", Type: tree.String, Doc: "What a user types after the slash.",
		Default: "the file's path below the folder of commands"},
))

// Command describes the frontmatter of a command in .claude/commands or in a plugin. It has the keys of a skill, and
// needs none of them.
var Command = document(ClaudeKeys|CommandKeys, object("", "", commandFields()...))

func commandFields() []*Field {
	fields := []*Field{
		{Key: "description", Type: tree.String, Doc: "What the command does, for the menu and for the model.",
			Default: "the start of the body, and in a plugin the model is not told of the command"},
		{Key: "name", Type: tree.String, Default: "the file's name",
			Doc: "The command's label in a plugin. In a project Claude Code ignores it, and Copilot CLI calls the command by it."},
	}
	for _, field := range Skill.Fields {
		if !field.Required && field.ReadBy(ClaudeKeys|CommandKeys|InvocationFlags) {
			fields = append(fields, field)
		}
	}
	return fields
}
